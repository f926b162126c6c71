package lobby_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func forFour(clubID string, people ...person) *clusterv1.OpenClubTableRequest {
	request := &clusterv1.OpenClubTableRequest{TableId: ids.New(), Settings: &lobbyv1.OpenTableRequest{RoomId: clubID}}
	for _, p := range people {
		request.People = append(request.People, &lobbyv1.Person{UserId: p.ID, Name: p.Name})
	}
	return request
}

func TestAnOrganiserSeatsFourOrNobody(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		people, club := crowd(t, 4, s), organiserOf(t, s)
		ann, bob, dan := people[0], people[1], people[3]
		clubID, asideID, waitingID := ann.found(), sitAndDeal(untimed, bob), dan.open(nil).Id
		refused(t, refusal.BadRequest)(club.OpenClubTable(t.Context(), forFour(clubID, ann, bob, dan, dan)))
		refused(t, refusal.BadRequest)(club.OpenClubTable(t.Context(), forFour("main", people...)))
		request := forFour(clubID, people...)
		request.People[2].Program = true
		_, err := club.OpenClubTable(t.Context(), request)
		apptest.Refused(t, err, refusal.MemberBusy)
		require.Equal(t, map[string]string{"user_id": dan.ID}, refusal.Info(err).Metadata)
		refused(t, refusal.NoSuchTable)(ann.get("", ""))
		require.Equal(t, asideID, bob.table("").Id)

		dan.ok(dan.leave(waitingID))
		for range 2 {
			opened, err := club.OpenClubTable(t.Context(), request)
			require.NoError(t, err)
			require.Equal(t, names(request.People), names(opened.Table.Players))
			require.True(t, opened.Table.AllowPrograms)
			require.Equal(t, ann.listedIn(clubID)[0].Code, opened.Table.Code)
		}
		deal(request.TableId, people...)
		screen := bob.watch(nil)
		require.Equal(t, request.TableId, screen.OwnTable.Table.GetId())
		require.Equal(t, asideID, screen.SetAsideTable.Table.GetId())
	})
}

func TestWhoeverDidNotAskForASeatMayRefuseIt(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		s.addClub()
		ann, bob, cat := s.three()
		dan, clubID := s.register("dan"), ann.found()
		seat := func() string {
			request := forFour(clubID, ann, bob, cat, dan)
			ann.ok(s.env.Lobby.OpenClubTable(t.Context(), request))
			return request.TableId
		}
		penalised := func() bool {
			time.Sleep(time.Second)
			search := bob.search(nil)
			defer search.hangUp()
			require.NoError(t, search.err)
			return search.last.GetProgress().Penalty != nil
		}
		walkOut := func() {
			id := seat()
			deal(id, ann, bob, cat, dan)
			bob.ok(bob.leave(id))
			s.cancelGame(id)
		}
		walkOut() // the first is forgiven
		bob.ok(bob.leave(seat()))
		id := seat()
		neverReady := &clusterv1.GameStatus{Players: s.status(id).Players, Ended: true, NeverDealt: true} // as table says after five minutes
		bob.ok(s.env.Lobby.CloseTable(t.Context(), &clusterv1.CloseTableRequest{TableId: id, LeaverIds: []string{bob.ID}, Status: neverReady}))
		require.True(t, ann.table(id).StartCancelled)
		require.False(t, penalised())
		walkOut()
		require.True(t, penalised())
	})
}

func TestAClubsTableAndItsRematchAreTheClubs(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		s.addClub()
		ann, bob, _ := s.three()
		clubID := ann.found(bob)
		season, err := ann.Club.CreateSeason(t.Context(), &clubv1.CreateSeasonRequest{
			ClubId: clubID, Name: "Winter", StartTime: timestamppb.Now(), EndTime: timestamppb.New(time.Now().Add(time.Hour)),
		})
		require.NoError(t, err)
		id := apptest.Sit(t, &lobbyv1.OpenTableRequest{RoomId: clubID}, ann.Player, bob.Player)
		apptest.Finish(t, id, ann.Player, bob.Player)
		eventually(t, "club has the result", func() bool {
			page, err := ann.Club.ListSeasonStandings(t.Context(), &clubv1.ListSeasonStandingsRequest{SeasonId: season.Season.Id})
			require.NoError(t, err)
			return len(page.Standings) == 2
		})

		next, err := bob.rematch(id)
		require.NoError(t, err)
		require.Equal(t, clubID, next.Table.Occasion.GetClubId())
		require.Empty(t, ann.listedIn(clubID), "its free seat is held")
		ann.decline(next.Table.Id)
		require.Len(t, ann.listedIn(clubID), 1)

		bob.ok(bob.leave(next.Table.Id))
		bob.quit(clubID)
		next, err = bob.rematch(id)
		require.NoError(t, err)
		ann.decline(next.Table.Id)
		require.Empty(t, ann.listedIn(clubID), "an outsider puts no table on the list")
	})
}
