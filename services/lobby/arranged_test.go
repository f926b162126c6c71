package lobby_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// organiser makes the calls that club makes.
type organiser struct {
	clusterv1.LobbyServiceClient
	t *testing.T
}

func organiserOf(t *testing.T, s *apptest.Server) organiser {
	return organiser{clusterv1.NewLobbyServiceClient(s.Operator(t, "lobby")), t}
}

func (s *simulation) organiser() organiser { return organiser{s.env.Lobby, s.t} }

// round is a game of a tournament for some people and easy bots.
func round(tournament string, number int32, people ...person) *clusterv1.SeatPlayersRequest {
	setup := &clusterv1.GameSetup{
		TableId: ids.New(), Rules: &gamev1.Rules{HandCount: 1}, Stakes: clusterv1.Stakes_STAKES_UNRATED, Strict: true,
		MissingPlayer: clusterv1.MissingPlayer_MISSING_PLAYER_IS_NOT_WAITED_FOR, ToldRoles: []string{"lobby"},
		Occasion: &gamev1.Occasion{TournamentId: ids.From(tournament), Round: number},
	}
	for _, p := range people {
		setup.Players = append(setup.Players, &gamev1.Player{UserId: p.ID, Name: p.Name})
	}
	for len(setup.Players) < 4 {
		setup.Players = append(setup.Players, &gamev1.Player{BotLevel: gamev1.BotLevel_BOT_LEVEL_EASY})
	}
	return &clusterv1.SeatPlayersRequest{Version: format.Latest, Setup: setup, Summon: true}
}

func (o organiser) trySeat(request *clusterv1.SeatPlayersRequest) (*clusterv1.SeatPlayersResponse, error) {
	return o.SeatPlayers(o.t.Context(), request)
}

// seat returns the table's id, and the names of those whom it seated.
func (o organiser) seat(request *clusterv1.SeatPlayersRequest) (tableID string, seated []string) {
	o.t.Helper()
	response, err := o.trySeat(request)
	require.NoError(o.t, err)
	return request.Setup.TableId, names(response.Players)
}

func (s *simulation) status(tableID string) *clusterv1.GameStatus {
	s.t.Helper()
	response, err := s.env.Table.GetGameStatus(s.t.Context(), &clusterv1.GetGameStatusRequest{TableId: tableID})
	require.NoError(s.t, err)
	return response.Status
}

func TestAnArrangedTableHasNoHostAndCostsNothingToLeave(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		screen, search := ann.watch(nil), bob.search(nil)
		request := round("cup", 1, ann, bob)
		id, seated := s.organiser().seat(request)
		require.Equal(t, []string{"ann", "bob", "Easy bot", "Easy bot"}, seated)
		screen.until(func() bool { return screen.OwnTable.Table.GetId() == id })
		found, err := search.table()
		require.NoError(t, err)
		require.Equal(t, id, found.Id)

		table := cat.table(id)
		require.True(t, proto.Equal(request.Setup.Occasion, table.Occasion))
		require.Equal(t, playing, table.State)
		require.False(t, table.Rated || table.TakesLatecomers)
		require.Empty(t, cat.listed())
		refused(t, refusal.TableFull)(cat.tryJoin(id, ""))
		refused(t, refusal.CannotGiveSeat)(cat.ask(id))
		refused(t, refusal.GameStarted)(ann.invite(cat))
		refused(t, refusal.NotHost)(ann.addBot(id))

		for range 2 {
			bob.ok(s.env.Lobby.UnseatPlayer(t.Context(), &clusterv1.UnseatPlayerRequest{TableId: id, UserId: bob.ID}))
			bob.ok(s.env.Lobby.UnseatPlayer(t.Context(), &clusterv1.UnseatPlayerRequest{TableId: id, UserId: cat.ID}))
			bob.ok(s.env.Lobby.UnseatPlayer(t.Context(), &clusterv1.UnseatPlayerRequest{TableId: ids.New(), UserId: ann.ID}))
		}
		require.Equal(t, []string{bob.ID}, s.status(id).LeftIds)
		s.cancelGame(id)
		table = ann.table(id)
		require.Empty(t, table.HostId)
		require.False(t, table.StartCancelled)
		refused(t, refusal.BadRequest)(ann.rematch(id))
		refused(t, refusal.NoSuchTable)(ann.tryJoin(id, ""))

		for number := range int32(2) {
			id, _ = s.organiser().seat(round("cup", 2+number, ann, bob))
			deal(id, ann, bob)
			bob.ok(bob.leave(id))
		}
		time.Sleep(time.Second)
		require.Nil(t, bob.search(nil).last.GetProgress().Penalty)
	})
}

func TestReplicasThatSeatTheSameTablesGiveTheSameAnswers(t *testing.T) {
	t.Parallel()
	a, b := replicas(t)
	people, organisers := crowd(t, 8, a, b), []organiser{organiserOf(t, a), organiserOf(t, b)}
	first, _ := organisers[0].seat(round("cup", 1, people[:4]...))
	waitingID := people[4].open(nil).Id
	people[5].join(waitingID, "")
	sitAndDeal(nil, people[6], people[7])
	requests := []*clusterv1.SeatPlayersRequest{
		round("cup", 2, people[0], people[1], people[4], people[6]), round("cup", 2, people[2], people[3], people[5], people[7]),
	}
	for _, request := range requests {
		request.Setup.Occasion.ClubId = ids.From("club")
	}
	answers := make([]*clusterv1.SeatPlayersResponse, 8)
	for _, err := range together(len(answers), func(i int) (err error) {
		answers[i], err = organisers[i/2%2].trySeat(requests[i%2])
		return err
	}) {
		require.NoError(t, err)
	}
	for i, answer := range answers {
		require.True(t, proto.Equal(answers[i%2], answer), "%v and %v", answers[i%2], answer)
	}
	for i, seated := range [][]person{{people[0], people[1], people[4]}, {people[2], people[3], people[5]}} {
		require.Equal(t, []string{seated[0].Name, seated[1].Name, seated[2].Name, "Medium bot"}, names(answers[i].Players))
		require.Len(t, answers[i].Code, ids.CodeLength)
		for _, p := range seated {
			require.Equal(t, answers[i].Code, p.table("").Code)
		}
	}
	refused(t, refusal.NoSuchTable)(people[4].get(waitingID, ""))
	require.Len(t, people[7].table(first).LeaverIds, 4)
}

func TestASecretTableExistsOnlyToItsPlayers(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		ann.befriend(cat)
		club, seed := organiserOf(t, s), bytes.Repeat([]byte("seed"), 8)
		for number, clubID := range []string{"", ids.From("club")} {
			request := round("cup", int32(number), ann, bob)
			request.Setup.Secrecy, request.Setup.Seed, request.Setup.Occasion.ClubId = clusterv1.Secrecy_SECRECY_SEALED, seed, clubID
			answer, err := club.trySeat(request)
			require.NoError(t, err)
			id := request.Setup.TableId
			ann.ok(ann.say(id, "I have the queen"))
			require.Contains(t, bob.heard(id), "I have the queen")
			found, err := club.FindTable(t.Context(), &clusterv1.FindTableRequest{TableId: id})
			require.NoError(t, err)
			for _, message := range []proto.Message{answer, found, ann.table(id), ann.watch(nil).View} {
				encoded, err := proto.Marshal(message)
				require.NoError(t, err)
				require.False(t, bytes.Contains(encoded, seed))
			}

			unknown := refused(t, refusal.NoSuchTable)
			for _, code := range []string{"", answer.Code, "22223333"} {
				unknown(cat.get(id, code))
				unknown(cat.get("", code))
				unknown(cat.tryJoin(id, code))
				unknown(cat.Lobby.AskForSeat(t.Context(), &lobbyv1.AskForSeatRequest{TableId: id, Code: code}))
				unknown(cat.Lobby.SendChat(t.Context(), &lobbyv1.SendChatRequest{TableId: id, Code: code, Text: "who has it?"}))
				unknown(cat.tryWatch(&lobbyv1.WatchLobbyRequest{TableId: id, Code: code}))
				unknown(club.CheckTable(t.Context(), &clusterv1.CheckTableRequest{TableId: id, UserId: cat.ID, Code: code}))
			}
			unknown(cat.leave(id))
			unknown(cat.rematch(id))
			unknown(cat.addBot(id))
			require.Nil(t, cat.watch(nil).Friends.Friends[0].Table)
			for reporter, quotes := range map[string]int{bob.ID: 1, cat.ID: 0} {
				evidence, err := club.GetRecentChat(t.Context(), &clusterv1.GetRecentChatRequest{ReporterId: reporter, UserId: ann.ID, TableId: id})
				require.NoError(t, err)
				require.Len(t, evidence.Messages, quotes)
				require.Equal(t, quotes > 0, evidence.TableId == id)
			}
		}
	})
}

func TestASetupThatCannotBePlayedSeatsNobody(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, _ := s.three()
		for _, spoil := range []func(*clusterv1.GameSetup){
			func(g *clusterv1.GameSetup) { g.Reset() },
			func(g *clusterv1.GameSetup) { g.Occasion.ClubId = "main" },
			func(g *clusterv1.GameSetup) { g.Players = g.Players[:3] },
			func(g *clusterv1.GameSetup) { g.Players[1] = g.Players[0] },
			func(g *clusterv1.GameSetup) { g.Players[3].BotLevel = 9 },
			func(g *clusterv1.GameSetup) { g.Rules.HandCount = 41 },
			func(g *clusterv1.GameSetup) { g.Stakes = clusterv1.Stakes_STAKES_RATED },
			func(g *clusterv1.GameSetup) { g.ToldRoles = []string{"rating"} },
			func(g *clusterv1.GameSetup) { g.Untimed = true },
			func(g *clusterv1.GameSetup) { g.Seed = []byte("short") },
		} {
			request := round("cup", 1, ann, bob)
			spoil(request.Setup)
			refused(t, refusal.BadRequest)(s.organiser().trySeat(request))
		}
		newer := round("cup", 1, ann, bob)
		newer.Version++
		_, err := s.organiser().trySeat(newer)
		require.ErrorContains(t, err, "needs a newer version")
		refused(t, refusal.NoSuchTable)(ann.get("", ""))
	})
}
