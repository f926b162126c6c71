package lobby_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func TestTheFourthSeatStartsTheGame(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		table := ann.open(nil)
		require.Equal(t, "main", table.RoomId)
		require.Equal(t, ann.ID, table.HostId)
		require.Equal(t, 30*time.Second, table.TurnTime.AsDuration())
		require.EqualValues(t, 50, table.Rules.TargetScore)

		refused(t, refusal.SeatTaken)(bob.Lobby.JoinTable(t.Context(), &lobbyv1.JoinTableRequest{TableId: table.Id, Seat: north}))
		joined, err := bob.Lobby.JoinTable(t.Context(), &lobbyv1.JoinTableRequest{TableId: " " + strings.ToUpper(table.Id), Seat: south})
		require.NoError(t, err)
		require.Equal(t, south, joined.Seat)
		require.True(t, joined.Table.Rated)
		refused(t, refusal.NotHost)(bob.addBot(table.Id))
		ann.ok(ann.addBot(table.Id))
		for range 2 {
			full, err := ann.Lobby.AddBot(t.Context(), &lobbyv1.AddBotRequest{TableId: table.Id, Seat: west, Level: gamev1.BotLevel_BOT_LEVEL_EASY})
			require.NoError(t, err)
			require.Equal(t, playing, full.Table.State)
			require.False(t, full.Table.Rated)
		}

		game, err := clusterv1.NewTableServiceClient(s.Operator(t, "table")).GetGameStatus(t.Context(), &clusterv1.GetGameStatusRequest{TableId: table.Id})
		require.NoError(t, err)
		require.Equal(t, []string{"ann", "Medium bot", "bob", "Easy bot"}, names(game.Status.Players))
		require.Equal(t, table.Id, bob.join(table.Id, "").Id)
		require.Equal(t, table.Id, bob.table("").Id)
		refused(t, refusal.TableFull)(cat.tryJoin(table.Id, ""))
		refused(t, refusal.TableFull)(ann.addBot(table.Id))
		_, err = bob.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
		apptest.Refused(t, err, refusal.AlreadySeated)
		require.Equal(t, table.Id, refusal.Info(err).Metadata["table_id"])

		cancelGame(t, s, table.Id)
		bob.join(ann.open(nil).Id, "")
		require.Equal(t, finished, cat.table(table.Id).State)
		require.Len(t, cat.listed(), 1)
	})
}

func TestWhichSettingsAreRated(t *testing.T) {
	t.Parallel()
	ann := register(t, apptest.Start(t), "ann")
	for request, rated := range map[*lobbyv1.OpenTableRequest]bool{
		{Private: true}:                                  true,
		{Rules: &gamev1.Rules{TargetScore: 100}}:         true,
		{TurnTime: durationpb.New(time.Minute)}:          true,
		{TurnTime: durationpb.New(61 * time.Second)}:     false,
		{Unrated: true}:                                  false,
		{Rules: &gamev1.Rules{TargetScore: 49}}:          false,
		{Rules: &gamev1.Rules{QueenBreaksHearts: true}}:  false,
		{Rules: &gamev1.Rules{PointsOnFirstTrick: true}}: false,
		{Rules: &gamev1.Rules{JackOfDiamonds: true}}:     false,
		{Rules: &gamev1.Rules{MoonSubtracts: true}}:      false,
		{Rules: &gamev1.Rules{NoPassing: true}}:          false,
	} {
		table := ann.open(request)
		require.Equal(t, rated, table.Rated, "%v", request)
		ann.ok(ann.leave(table.Id))
	}
}

func TestBadRequestsChangeNothing(t *testing.T) {
	t.Parallel()
	ann, ctx := register(t, apptest.Start(t), "ann"), t.Context()
	bad := refused(t, refusal.BadRequest)
	for _, request := range []*lobbyv1.OpenTableRequest{
		{Rules: &gamev1.Rules{TargetScore: 24}},
		{Rules: &gamev1.Rules{TargetScore: -50}},
		{TurnTime: durationpb.New(4 * time.Second)},
		{TurnTime: durationpb.New(301 * time.Second)},
		{TurnTime: &durationpb.Duration{Seconds: 30, Nanos: -1}},
	} {
		bad(ann.Lobby.OpenTable(ctx, request))
	}
	refused(t, refusal.NoSuchRoom)(ann.Lobby.OpenTable(ctx, &lobbyv1.OpenTableRequest{RoomId: "attic"}))
	refused(t, refusal.RatingTooLow)(ann.Lobby.OpenTable(ctx, &lobbyv1.OpenTableRequest{RoomId: "Experts"}))
	refused(t, refusal.NoSuchTable)(ann.get("", ""))

	table := ann.open(nil)
	bad(ann.tryJoin("", ""))
	bad(ann.leave(""))
	bad(ann.Lobby.JoinTable(ctx, &lobbyv1.JoinTableRequest{TableId: table.Id, Seat: 5}))
	bad(ann.Lobby.AddBot(ctx, &lobbyv1.AddBotRequest{TableId: table.Id, Seat: -1}))
	bad(ann.Lobby.AddBot(ctx, &lobbyv1.AddBotRequest{TableId: table.Id, Level: 9}))
	bad(ann.Lobby.RemovePlayer(ctx, &lobbyv1.RemovePlayerRequest{TableId: table.Id}))
	refused(t, refusal.BadPageToken)(ann.Lobby.ListTables(ctx, &lobbyv1.ListTablesRequest{PageToken: "?"}))
	for _, id := range []string{ids.New(), "a\x00b", "{x}", strings.Repeat("a", 5000)} {
		refused(t, refusal.NoSuchTable)(ann.tryJoin(id, ""))
		refused(t, refusal.NoSuchTable)(ann.leave(id))
		refused(t, refusal.NoSuchTable)(ann.addBot(id))
		refused(t, refusal.NoSuchTable)(ann.rematch(id))
	}
	require.Equal(t, []string{"ann"}, names(ann.table("").Players))
}

func TestDoubleClicksAndRaces(t *testing.T) {
	t.Parallel()
	a, b := replicas(t)
	people := crowd(t, 14, a, b)
	tabs := func(p person) []person { return []person{p.at(a), p.at(b), p.at(a), p.at(b)} }

	host := tabs(people[0])
	require.NoError(t, errors.Join(together(4, func(i int) error {
		_, err := host[i].Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
		return err
	})...))
	require.Len(t, people[0].listed(), 1)
	first, second := people[0].table("").Id, people[1].open(nil).Id

	// One person, two tables, two clicks on each.
	guest := tabs(people[2])
	errs := together(4, func(i int) error {
		_, err := guest[i].tryJoin([]string{first, second}[i/2], "")
		return err
	})
	won := slices.Index([]string{first, second}, people[2].table("").Id)
	for i, err := range errs {
		if i/2 == won {
			require.NoError(t, err)
		} else {
			apptest.Refused(t, err, refusal.AlreadySeated)
		}
	}
	require.NoError(t, errors.Join(together(4, func(i int) error {
		_, err := guest[i].leave([]string{first, second}[won])
		return err
	})...))

	// Twelve people, three seats.
	seated := []string{people[0].Name}
	for i, err := range together(12, func(i int) error {
		_, err := people[2+i].tryJoin(first, "")
		return err
	}) {
		if err == nil {
			seated = append(seated, people[2+i].Name)
		} else {
			apptest.Refused(t, err, refusal.TableFull)
			refused(t, refusal.NoSuchTable)(people[2+i].get("", ""))
		}
	}
	require.ElementsMatch(t, seated, names(people[0].table("").Players))
	require.Len(t, seated, 4)
}

func TestHostsAndLeavers(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		id := ann.open(nil).Id
		refused(t, refusal.NotSeated)(cat.leave(id))
		bob.join(id, "")
		remove := &lobbyv1.RemovePlayerRequest{TableId: id, Seat: east, UserId: bob.ID}
		refused(t, refusal.NotHost)(bob.Lobby.RemovePlayer(t.Context(), remove))
		ann.ok(ann.Lobby.RemovePlayer(t.Context(), remove))
		cat.join(id, "")
		ann.ok(ann.Lobby.RemovePlayer(t.Context(), remove))
		require.Equal(t, []string{"ann", "cat"}, names(ann.table(id).Players), "a retry spares the successor")

		refused(t, refusal.RemovedByHost)(bob.tryJoin(id, ""))
		refused(t, refusal.RemovedByHost)(bob.say(id, "let me in"))
		refused(t, refusal.NotHost)(cat.invite(bob))
		ann.ok(ann.invite(bob))
		bob.join(id, "")
		ann.ok(ann.leave(id))
		require.Equal(t, cat.ID, ann.table(id).HostId)

		cat.ok(cat.addBot(id))
		cat.ok(cat.addBot(id))
		deal(id, bob, cat)
		refused(t, refusal.GameStarted)(cat.Lobby.RemovePlayer(t.Context(), &lobbyv1.RemovePlayerRequest{TableId: id, Seat: south}))
		for range 2 {
			bob.ok(bob.leave(id))
		}
		require.Equal(t, []string{bob.ID}, cat.table("").LeaverIds)
		refused(t, refusal.TableFull)(bob.tryJoin(id, ""))

		// The old game's end must not free the seat that its leaver has taken since.
		next := bob.open(nil).Id
		cancelGame(t, s, id)
		refused(t, refusal.NoSuchTable)(cat.get("", ""))
		require.Equal(t, next, bob.table("").Id)

		bob.ok(bob.addBot(next))
		for range 2 {
			bob.ok(bob.leave(next))
		}
		refused(t, refusal.NoSuchTable)(ann.tryJoin(next, ""))
		require.Empty(t, ann.listed())
	})
}

func TestListTablesPages(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		people := crowd(t, 8, s)
		var want []string
		for _, p := range people[:3] {
			want = append(want, p.open(nil).Id, apptest.Sit(t, nil, register(t, s, p.Name+"2").Player))
		}
		people[6].open(&lobbyv1.OpenTableRequest{Private: true})
		people[7].open(&lobbyv1.OpenTableRequest{RoomId: "beginners"})
		for size := range int32(7) {
			var got []string
			var states []lobbyv1.TableState
			for request := (&lobbyv1.ListTablesRequest{PageSize: size}); ; {
				page, err := people[0].Lobby.ListTables(t.Context(), request)
				require.NoError(t, err)
				for _, table := range page.Tables {
					got, states = append(got, table.Id), append(states, table.State)
				}
				if request.PageToken = page.NextPageToken; page.NextPageToken == "" {
					break
				}
			}
			require.ElementsMatch(t, want, got)
			require.IsNonDecreasing(t, states)
		}
		rooms, err := people[0].Lobby.ListRooms(t.Context(), &lobbyv1.ListRoomsRequest{})
		require.NoError(t, err)
		require.Equal(t, []string{"Beginners", "Main room", "Experts"}, names(rooms.Rooms))
		require.EqualValues(t, 6, rooms.Rooms[1].TableCount)
	})
}

func TestStoppingNewGames(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, a *simulation) {
		b := a.addLobby()
		ann, bob, cat := b.register("ann"), b.register("bob"), b.register("cat")
		id := ann.open(nil).Id
		ann.ok(ann.addBot(id))
		operator := clusterv1.NewLobbyServiceClient(a.dial())
		ann.ok(operator.SetNewGames(t.Context(), &clusterv1.SetNewGamesRequest{Stopped: true}))

		stopped := refused(t, refusal.NewGamesStopped)
		stopped(cat.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{}))
		stopped(cat.search(nil).table())
		bob.join(id, "")
		stopped(cat.tryJoin(id, ""))
		stopped(ann.addBot(id))
		untilMetric(t, b, "corazones_new_games_stopped 1")
		untilMetric(t, b, `corazones_tables{state="waiting"} 1`)

		ann.ok(operator.SetNewGames(t.Context(), &clusterv1.SetNewGamesRequest{}))
		require.Equal(t, playing, cat.join(id, "").State)
		untilMetric(t, a, `corazones_tables{state="playing"} 1`)
	})
}
