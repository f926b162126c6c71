package club_test

import (
	"slices"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// set changes the tournament's row, as the passing of time would, and makes its next step due.
func (f *tournamentFixture) set(columns string) {
	f.t.Helper()
	f.exec(`UPDATE club_tournaments SET due_time = $2, `+columns+` WHERE id = $1`, f.id, time.Now().UnixMilli())
}

func (f *tournamentFixture) exec(statement string, args ...any) {
	f.t.Helper()
	_, err := f.db.ExecContext(f.t.Context(), statement, args...)
	require.NoError(f.t, err)
}

func (f *tournamentFixture) skipBreak() {
	f.t.Helper()
	f.awaitBreak()
	f.set(`next_round_time = 1`)
}

func (f *tournamentFixture) checkGamesNow() {
	f.t.Helper()
	f.set(`lease_time = 0`)
}

// decide tells club of a result for a table of the latest round, three times at once. Whoever is not in totals made no
// move, and a bot takes 26. The real game is then cancelled, and its own result comes second.
func (f *tournamentFixture) decide(tableID string, totals map[*apptest.Player]int32) {
	f.t.Helper()
	tables := f.tables(f.organiser).GetTables()
	table := tables[slices.IndexFunc(tables, func(table *tournamentv1.RoundTable) bool { return table.GetTableId() == tableID })]
	hand := &gamev1.HandRecord{HandNumber: 1}
	result := &clusterv1.GameResult{
		TableId: tableID, Players: table.GetPlayers(), Reason: gamev1.EndReason_END_REASON_FINISHED, Hands: []*gamev1.HandRecord{hand},
		EndTime: timestamppb.Now(), Occasion: &gamev1.Occasion{TournamentId: f.id, ClubId: f.get(f.organiser).GetClubId()},
	}
	for _, player := range table.GetPlayers() {
		total, played := int32(26), false
		for p, points := range totals {
			if p.ID == player.GetUserId() {
				total, played = points, true
			}
		}
		result.Standings = append(result.Standings, &gamev1.Standing{Seat: player.GetSeat(), Total: total, Forfeited: !played && player.GetUserId() != ""})
		hand.Scores = append(hand.Scores, &gamev1.Score{Seat: player.GetSeat(), Points: total, Total: total})
		hand.Plays = append(hand.Plays, &gamev1.Play{Seat: player.GetSeat(), ByBot: !played})
	}
	var repeats errgroup.Group
	client := clusterv1.NewClubServiceClient(f.Operator(f.t, "club"))
	for range 3 {
		repeats.Go(func() error {
			_, err := client.CountResult(f.t.Context(), &clusterv1.CountResultRequest{Version: 2, Result: result})
			return err
		})
	}
	require.NoError(f.t, repeats.Wait())
	f.stopGame(tableID)
}

func (f *tournamentFixture) stopGame(tableID string) {
	f.t.Helper()
	_, err := clusterv1.NewTableServiceClient(f.Operator(f.t, "table")).CancelGame(f.t.Context(), &clusterv1.CancelGameRequest{TableId: tableID})
	require.NoError(f.t, err)
}

// decideRound waits for some entrants to be seated, and decides their tables. The earlier in the list, the fewer points.
func (f *tournamentFixture) decideRound(round int32, bestFirst ...*apptest.Player) {
	f.t.Helper()
	totals := map[*apptest.Player]int32{}
	for i, p := range bestFirst {
		totals[p] = int32(i)
	}
	for _, tableID := range slices.Compact(slices.Sorted(slices.Values(f.seats(round, bestFirst...)))) {
		f.decide(tableID, totals)
	}
}
