package lobby_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/club"
)

// addClub starts the club role.
func (s *simulation) addClub() {
	env := s.env
	env.Metrics = s.clubs.registry
	service, err := club.New(s.t.Context(), env)
	require.NoError(s.t, err)
	s.clubs.run(service)
}

// found makes a club that plays one hand, and returns its id.
func (p person) found(members ...person) string {
	p.t.Helper()
	made, err := p.Club.CreateClub(p.t.Context(), &clubv1.CreateClubRequest{Name: "Thursdays", Rules: &gamev1.Rules{HandCount: 1}})
	require.NoError(p.t, err)
	for _, member := range members {
		p.ok(member.Club.JoinClub(p.t.Context(), &clubv1.JoinClubRequest{Code: made.Club.Code}))
	}
	return made.Club.Id
}

func (p person) quit(clubID string) {
	p.t.Helper()
	p.ok(p.Club.LeaveClub(p.t.Context(), &clubv1.LeaveClubRequest{ClubId: clubID}))
}

func (p person) sayIn(roomID, text string) (*lobbyv1.SendChatResponse, error) {
	return p.Lobby.SendChat(p.t.Context(), &lobbyv1.SendChatRequest{RoomId: roomID, Text: text})
}

func (p person) listedIn(roomID string) []*lobbyv1.Table {
	p.t.Helper()
	response, err := p.Lobby.ListTables(p.t.Context(), &lobbyv1.ListTablesRequest{RoomId: roomID})
	require.NoError(p.t, err)
	return response.Tables
}

func in(roomID string) *lobbyv1.WatchLobbyRequest { return &lobbyv1.WatchLobbyRequest{RoomId: roomID} }

// end reads the stream to its end.
func (s *screen) end() (err error) {
	for err == nil {
		_, err = s.stream.Recv()
	}
	return err
}

// shutOut checks that every call about a room is refused.
func (p person) shutOut(roomID string, reason refusal.Reason) {
	p.t.Helper()
	refused(p.t, reason)(p.Lobby.OpenTable(p.t.Context(), &lobbyv1.OpenTableRequest{RoomId: roomID}))
	refused(p.t, reason)(p.Lobby.ListTables(p.t.Context(), &lobbyv1.ListTablesRequest{RoomId: roomID}))
	refused(p.t, reason)(p.tryWatch(in(roomID)))
	refused(p.t, reason)(p.sayIn(roomID, "hello?"))
}

func TestAClubsRoomIsItsMembersAlone(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		ann.befriend(cat)
		clubID := ann.found(bob)
		screen := bob.watch(in(" " + strings.ToUpper(clubID)))
		ann.watch(in(clubID))
		ann.ok(ann.sayIn(clubID, "who plays?"))
		table := ann.open(&lobbyv1.OpenTableRequest{RoomId: clubID})
		require.True(t, table.Private)
		require.Equal(t, clubID, table.Occasion.GetClubId())
		require.EqualValues(t, 1, table.Rules.HandCount)
		screen.untilSaid("who plays?")
		screen.until(func() bool { return len(screen.Tables.Tables) == 1 && screen.People.Count == 2 })
		require.Equal(t, table.Code, screen.Tables.Tables[0].Code)
		bob.join("", bob.listedIn(clubID)[0].Code)

		cat.shutOut(clubID, refusal.NoSuchRoom)
		cat.shutOut(ids.New(), refusal.NoSuchRoom)
		refused(t, refusal.NoSuchTable)(cat.get(table.Id, ""))
		outside := cat.watch(nil)
		require.Equal(t, []string{"cat"}, names(outside.People.People))
		require.Empty(t, outside.Chat)
		require.Empty(t, outside.Tables.Tables)
		require.Nil(t, outside.Friends.Friends[0].Table)

		bob.ok(bob.leave(table.Id))
		hidden := bob.open(&lobbyv1.OpenTableRequest{RoomId: clubID, Private: true, Rules: &gamev1.Rules{}})
		require.Zero(t, hidden.Rules.HandCount)
		require.Equal(t, clubID, hidden.Occasion.GetClubId())
		require.Len(t, ann.listedIn(clubID), 1)

		ann.ok(ann.Club.RemoveMember(t.Context(), &clubv1.RemoveMemberRequest{ClubId: clubID, UserId: bob.ID}))
		apptest.Refused(t, screen.end(), refusal.NoSuchRoom)
		bob.shutOut(clubID, refusal.NoSuchRoom)
	})
}

func TestAClubsStreamOutlastsClubButNotItsMembership(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		s.addClub()
		ann, bob, cat := s.three()
		clubID := ann.found(bob, cat)
		stays, leaves, unheard := ann.watch(in(clubID)), bob.watch(in(clubID)), cat.watch(in(clubID))

		mend := s.cut(clusterv1.ClubService_CheckMember_FullMethodName)
		ann.shutOut(clubID, refusal.Unavailable)
		bob.quit(clubID)
		ann.ok(s.env.Lobby.NotifyRelations(t.Context(), &clusterv1.NotifyRelationsRequest{UserIds: []string{ann.ID}}))
		time.Sleep(time.Second)
		mend()
		mended := time.Now()
		apptest.Refused(t, leaves.end(), refusal.NoSuchRoom)
		require.LessOrEqual(t, time.Since(mended), 6*time.Second)

		s.cut(clusterv1.LobbyService_NotifyRelations_FullMethodName)
		cat.quit(clubID)
		left := time.Now()
		apptest.Refused(t, unheard.end(), refusal.NoSuchRoom)
		require.LessOrEqual(t, time.Since(left), time.Minute)
		ann.ok(ann.sayIn(clubID, "still here"))
		stays.untilSaid("still here")
	})
}

func TestAClubsStreamHasItsNewsWithinASecond(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		s.addClub()
		ann, bob := s.register("ann"), s.addLobby().register("bob")
		clubID := ann.found(bob)
		screen := ann.watch(in(clubID))
		soon := func(shows func() bool) {
			t.Helper()
			began := time.Now()
			screen.until(shows)
			require.Less(t, time.Since(began), 1500*time.Millisecond)
		}
		visit := bob.watch(in(clubID))
		soon(func() bool { return screen.People.Count == 2 })
		id := bob.open(&lobbyv1.OpenTableRequest{RoomId: clubID}).Id
		soon(func() bool { return screen.Tables.WaitingCount == 1 })
		bob.ok(bob.leave(id))
		soon(func() bool { return screen.Tables.WaitingCount == 0 })
		visit.hangUp()
		soon(func() bool { return screen.People.Count == 1 })
		bob.ok(s.env.Lobby.FreeSeat(t.Context(), &clusterv1.FreeSeatRequest{UserId: bob.ID, Deleted: true}))
		soon(func() bool { return slices.Contains(screen.DeletedUserIds, bob.ID) })
	})
}

func TestModerationReachesAClubsChat(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		s.addClub()
		ann, bob, cat := s.three()
		outsider, clubID := s.register("dan"), ann.found(bob, cat)
		bob.ok(bob.sayIn("", "in the open"))
		time.Sleep(time.Second)
		bob.ok(bob.sayIn(clubID, "rude"))
		cat.ok(cat.sayIn(clubID, "I am off"))
		cat.quit(clubID)
		bob.ok(bob.sayIn(clubID, "ruder"))
		require.Equal(t, []string{"in the open", "rude", "I am off", "ruder"}, s.evidence(ann, bob, ""))
		require.Equal(t, []string{"in the open", "rude", "I am off"}, s.evidence(cat, bob, ""))
		require.Equal(t, []string{"in the open"}, s.evidence(outsider, bob, ""))
		mend := s.cut(clusterv1.ClubService_CheckMember_FullMethodName)
		require.Equal(t, []string{"in the open"}, s.evidence(ann, bob, ""))
		mend()

		senders := func() (senders []string) {
			for _, notices := range []string{"renamed", "banned", "deleted"} { // they would correct the history as it is read
				ann.ok(s.env.Redis.Del(t.Context(), s.env.Redis.Key("{lobby}:"+notices)).Result())
			}
			time.Sleep(time.Second)
			for _, message := range ann.watch(in(clubID)).Chat {
				senders = append(senders, message.Sender.Name)
			}
			return senders
		}
		renamed := &lobbyv1.Person{UserId: bob.ID, Name: "robert"}
		bob.ok(s.env.Lobby.UpdateUser(t.Context(), &clusterv1.UpdateUserRequest{Person: renamed}))
		require.Equal(t, []string{"robert", "cat", "robert"}, senders())
		bob.ok(s.env.Lobby.UpdateUser(t.Context(), &clusterv1.UpdateUserRequest{Person: renamed, Banned: true}))
		require.Equal(t, []string{"cat"}, senders())
		cat.ok(s.env.Lobby.FreeSeat(t.Context(), &clusterv1.FreeSeatRequest{UserId: cat.ID, Deleted: true}))
		require.Empty(t, senders())
	})
}
