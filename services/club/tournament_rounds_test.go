package club_test

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

func tournamentSwissRounds(f *tournamentFixture) {
	t, all := f.t, f.players(4)
	ana, bo, cy, late := all[0], all[1], all[2], all[3]
	f.create(&tournamentv1.CreateTournamentRequest{Rounds: 3}, ana, bo, cy)
	var starts errgroup.Group
	for range 3 {
		starts.Go(func() error { return f.start(f.organiser) })
	}
	require.NoError(t, starts.Wait())
	require.NoError(t, f.join(late))
	f.decide(f.seats(1, ana, bo, cy)[0], map[*apptest.Player]int32{ana: 3, bo: 3})
	require.Empty(t, f.get(late).GetOwnTableId())
	require.Equal(t, [][3]float64{{1, 2.5, 1}, {1, 2.5, 1}, {3, 0, 0}, {3, 0, 0}}, f.lines(all...))
	require.Equal(t, []int32{1, 1, 3, 3}, f.places())

	// Whoever withdraws sits a round out, and whoever misses a second is withdrawn.
	require.NoError(t, f.withdraw(bo))
	f.skipBreak()
	f.decide(f.seats(2, ana, cy, late)[0], map[*apptest.Player]int32{ana: 5, late: 1})
	require.Empty(t, f.get(bo).GetOwnTableId())
	require.Equal(t, tournamentv1.EntryState_ENTRY_STATE_WITHDRAWN, f.get(cy).GetOwnState())
	require.NoError(t, errors.Join(f.join(bo), f.join(cy)))
	require.Equal(t, [][3]float64{{1, 4.5, 2}, {3, 2.5, 1}, {4, 0, 0}, {2, 3, 1}}, f.lines(all...))

	f.skipBreak()
	table := f.seats(3, all...)[0]
	apptest.Refused(t, f.join(f.organiser), refusal.TournamentStarted)
	f.decide(table, map[*apptest.Player]int32{bo: 0, ana: 1, late: 2})
	require.Equal(t, tournamentv1.TournamentState_TOURNAMENT_STATE_FINISHED, f.awaitEnd().GetState())
	exported, err := cy.Tournament.ExportStandings(t.Context(), &tournamentv1.ExportStandingsRequest{TournamentId: f.id})
	require.NoError(t, err)
	require.Equal(t, fmt.Sprintf("\uFEFFplace,name,score,card_points,rounds_played,state,program\r\n"+
		"1,%s,6.5,9,3,active,false\r\n2,%s,5.5,3,2,active,false\r\n3,%s,4,3,2,active,false\r\n4,%s,0,0,0,active,false\r\n",
		ana.Name, bo.Name, late.Name, cy.Name), exported.GetCsv())

	require.Len(t, f.wins(bo, ana), 1)
	require.EqualValues(t, 3, f.wins(bo, ana)[0].GetPlayerCount())
	require.Empty(t, f.wins(ana, bo))
	require.Equal(t, []string{f.id}, tournamentList(t, cy, &tournamentv1.ListTournamentsRequest{Own: true, Finished: true}))
	apptest.Refused(t, f.remove(f.organiser, ana), refusal.TournamentOver)
	apptest.Refused(t, f.cancel(f.organiser), refusal.TournamentOver)
}

func (f *tournamentFixture) lines(players ...*apptest.Player) (lines [][3]float64) {
	f.t.Helper()
	for _, p := range players {
		lines = append(lines, f.line(p))
	}
	return lines
}

func (f *tournamentFixture) places() (places []int32) {
	f.t.Helper()
	for _, line := range f.standings() {
		places = append(places, line.GetPlace())
	}
	return places
}

// playFirstKnockoutRound starts a knockout of six. Of the tables 1, 4, 5 and 2, 3, 6, the first four seeds go on.
func (f *tournamentFixture) playFirstKnockoutRound() []*apptest.Player {
	all := f.players(6)
	f.create(&tournamentv1.CreateTournamentRequest{Format: tournamentKnockout, Rounds: 99}, all...)
	require.EqualValues(f.t, 2, f.get(f.organiser).GetRounds())
	require.NoError(f.t, f.start(f.organiser))
	f.decideRound(1, all...)
	return all
}

func tournamentKnockoutRounds(f *tournamentFixture) {
	t, all := f.t, f.playFirstKnockoutRound()
	apptest.Refused(t, f.join(f.organiser), refusal.TournamentStarted)
	require.NoError(t, errors.Join(f.withdraw(all[5]), f.join(all[5])))
	require.Equal(t, tournamentv1.EntryState_ENTRY_STATE_KNOCKED_OUT, f.get(all[5]).GetOwnState())
	f.skipBreak()
	f.seats(2, all[:4]...)
	require.Equal(t, []int32{1, 1, 1, 1, 5, 5}, f.places(), "a tie goes on over a page's end")
	f.decideRound(2, all[3], all[2], all[1], all[0])
	f.awaitEnd()
	require.Equal(t, [][3]float64{{4, 2, 2}, {3, 2, 2}, {2, 2, 2}, {1, 2, 2}, {5, 1, 1}, {5, 1, 1}}, f.lines(all...))
	require.Equal(t, []int32{1, 2, 3, 4, 5, 5}, f.places())
	require.Len(t, f.wins(all[0], all[3]), 1)
}

func tournamentWalkover(f *tournamentFixture) {
	t, all := f.t, f.playFirstKnockoutRound()
	f.awaitBreak()
	require.NoError(t, errors.Join(f.withdraw(all[0]), f.withdraw(all[1]), f.withdraw(all[2])))
	apptest.Refused(t, f.join(all[0]), refusal.TournamentStarted)
	f.skipBreak()
	require.EqualValues(t, 1, f.awaitEnd().GetRounds())
	require.Empty(t, f.wins(all[0], all[0]), "they won their table, but did not stay")
	require.Len(t, f.wins(all[0], all[3]), 1)
}

func tournamentEnding(f *tournamentFixture) {
	t, all := f.t, f.players(2)
	f.create(&tournamentv1.CreateTournamentRequest{Weekly: true, StartTime: timestamppb.New(time.Now().Add(time.Hour))}, all...)
	f.set(`start_time = 1`)
	table := f.seats(1, all...)[0]
	require.NoError(t, errors.Join(f.start(f.organiser), f.end(f.organiser)))
	running := f.get(f.organiser)
	require.Equal(t, []string{f.id, running.GetNextTournamentId()}, tournamentList(t, f.organiser, &tournamentv1.ListTournamentsRequest{Own: true}))
	require.False(t, running.GetTakesEntries())
	f.decide(table, map[*apptest.Player]int32{all[0]: 0})
	require.Equal(t, tournamentv1.TournamentState_TOURNAMENT_STATE_FINISHED, f.awaitEnd().GetState())
	require.Empty(t, f.wins(all[0], all[0]), "nobody played against them")

	f.id = running.GetNextTournamentId()
	require.NoError(t, errors.Join(f.join(all[0]), f.join(all[1]), f.start(f.organiser)))
	f.decideRound(1, all...)
	f.awaitBreak()
	require.NoError(t, errors.Join(f.end(f.organiser), f.end(f.organiser)))
	require.Len(t, f.wins(all[0], all[0]), 1)
	require.True(t, f.standings()[0].GetWon())

	// Only a moderator can take it back.
	apptest.Refused(t, f.cancel(f.organiser), refusal.TournamentOver)
	_, err := clusterv1.NewAccountServiceClient(f.Operator(t, "account")).SetModerator(t.Context(), &clusterv1.SetModeratorRequest{User: all[1].ID, Moderator: true})
	require.NoError(t, err)
	require.NoError(t, f.cancel(all[1]))
	require.Empty(t, f.wins(all[0], all[0]))
	require.False(t, f.standings()[0].GetWon())
}

func tournamentBusyEntrants(f *tournamentFixture) {
	t, all := f.t, f.players(4)
	apptest.Sit(t, &lobbyv1.OpenTableRequest{TurnTime: durationpb.New(5 * time.Minute)}, all[0], all[1])
	f.create(&tournamentv1.CreateTournamentRequest{BreakTime: durationpb.New(0)}, all[0], all[1])
	require.NoError(t, f.start(f.organiser))
	require.EqualValues(t, 2, f.awaitEnd().GetRound(), "both are withdrawn after two rounds")
	require.Empty(t, f.tables(all[0]).GetTables())

	f.create(&tournamentv1.CreateTournamentRequest{}, all[1:]...)
	_, err := clusterv1.NewAccountServiceClient(f.Operator(t, "account")).SetBan(t.Context(), &clusterv1.SetBanRequest{User: all[3].ID, Banned: true})
	require.NoError(t, err)
	require.NoError(t, f.start(f.organiser))
	f.seats(1, all[2])
	require.Empty(t, f.get(all[1]).GetOwnTableId())
	require.Nil(t, f.tables(all[1]).GetOwn())
	require.Len(t, f.standings(), 2, "the banned entrant is gone")
}

func tournamentRemovalAndCancellation(f *tournamentFixture) {
	t, all := f.t, f.players(3)
	f.create(&tournamentv1.CreateTournamentRequest{}, all...)
	require.NoError(t, f.start(f.organiser))
	table := f.seats(1, all...)[0]
	awaitGame := func(wanted func(*clusterv1.GameStatus) bool) {
		client := clusterv1.NewTableServiceClient(f.Operator(t, "table"))
		apptest.Eventually(t, func() error {
			game, err := client.GetGameStatus(t.Context(), &clusterv1.GetGameStatusRequest{TableId: table})
			if err == nil && !wanted(game.GetStatus()) {
				return errors.New(game.String())
			}
			return err
		})
	}
	require.NoError(t, f.remove(f.organiser, all[0]))
	require.Len(t, f.standings(), 2)
	require.Empty(t, f.get(all[0]).GetOwnTableId())
	awaitGame(func(game *clusterv1.GameStatus) bool {
		return slices.Contains(game.GetLeftIds(), all[0].ID) && !game.GetEnded()
	})

	// A replica that removed somebody died before it told lobby.
	f.exec(`UPDATE club_entrants SET state = 4 WHERE user_id = $1`, all[1].ID)
	f.checkGamesNow()
	awaitGame(func(game *clusterv1.GameStatus) bool { return slices.Contains(game.GetLeftIds(), all[1].ID) })

	require.NoError(t, f.cancel(f.organiser))
	awaitGame((*clusterv1.GameStatus).GetEnded)
	f.await(f.organiser, func(t *tournamentv1.Tournament) bool { return t.GetPlayingCount() == 0 })
	require.Equal(t, [3]float64{1, 0, 0}, f.line(all[2]), "a cancelled game gives nothing")
}

func tournamentLostGames(f *tournamentFixture) {
	t, all := f.t, f.players(2)
	f.create(&tournamentv1.CreateTournamentRequest{Rounds: 2}, all...)
	require.NoError(t, f.start(f.organiser))
	// Neither table nor lobby knows of the game that club now waits for.
	table := f.seats(1, all...)[0]
	f.exec(`UPDATE club_round_tables SET id = $2 WHERE id = $1`, table, ids.New())
	f.stopGame(table)
	f.checkGamesNow()
	f.awaitBreak()
	require.Equal(t, tournamentv1.GameState_GAME_STATE_VOID, f.tables(all[0]).GetOwn().GetState())
	require.Equal(t, [3]float64{1, 1.5, 0}, f.line(all[0]))

	// This game outlasts any that could be played.
	f.skipBreak()
	table = f.seats(2, all...)[0]
	f.exec(`UPDATE club_round_tables SET give_up_time = 1 WHERE id = $1`, table)
	f.checkGamesNow()
	f.awaitEnd()
	require.Equal(t, gamev1.EndReason_END_REASON_CANCELLED, all[0].Game(t, table).GetReason())
	require.Equal(t, [3]float64{1, 3, 0}, f.line(all[0]))
}
