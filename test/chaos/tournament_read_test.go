//go:build linux

package chaos

import (
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	goclient "github.com/corazones-online/corazones/pkg/client"
)

// deliveryTime is how long a result that a Redis failure may have taken is waited for.
const deliveryTime = 15 * time.Second

// tournamentHistory is all that a finished tournament has left.
type tournamentHistory struct {
	*tournamentv1.Tournament
	userIDs   []string
	rounds    []roundHistory
	standings []*tournamentv1.Standing
}

type roundHistory struct {
	span
	tables []tableHistory
}

type tableHistory struct {
	// RoundTable is nil if every entrant was in another game.
	*tournamentv1.RoundTable
	// due has the entrant whom the draw gave each seat.
	due [4]string
	// record is nil if rating does not have the game that club counted.
	record *ratingv1.Game
}

func (c *circuit) readTournament(s *series, t *tournamentv1.Tournament) tournamentHistory {
	ctx, calls := c.t.Context(), s.organiser.Tournament
	standings, err := calls.ListStandings(ctx, &tournamentv1.ListStandingsRequest{TournamentId: t.GetId()})
	require.NoError(c.t, err)
	h := tournamentHistory{Tournament: t, userIDs: s.userIDs, standings: standings.GetStandings()}
	for number := int32(1); number <= t.GetRound(); number++ {
		found, err := calls.GetRound(ctx, &tournamentv1.GetRoundRequest{TournamentId: t.GetId(), Round: number})
		require.NoError(c.t, err)
		listed, err := calls.ListRoundTables(ctx, &tournamentv1.ListRoundTablesRequest{TournamentId: t.GetId(), Round: number})
		require.NoError(c.t, err)
		round := roundHistory{span: span{found.GetRound().GetStartTime().AsTime(), found.GetRound().GetEndTime().AsTime()}}
		for id, due := range c.readDraw(t.GetId(), number) {
			table := tableHistory{due: due}
			if i := slices.IndexFunc(listed.GetTables(), func(t *tournamentv1.RoundTable) bool { return t.GetTableId() == id }); i >= 0 {
				table.RoundTable = listed.GetTables()[i]
			}
			if table.finished() {
				table.record = c.readRecord(s.organiser, table.RoundTable, t.GetFormat() != duplicate && c.redisFailedNear(round.span))
			}
			round.tables = append(round.tables, table)
		}
		h.rounds = append(h.rounds, round)
	}
	return h
}

// readDraw reads SQL, since no call says whose seat a bot has taken.
func (c *circuit) readDraw(tournamentID string, round int32) map[string][4]string {
	ctx := c.t.Context()
	conn, err := pgx.Connect(ctx, c.postgres.Postgres.URL)
	require.NoError(c.t, err)
	defer conn.Close(ctx)
	rows, err := conn.Query(ctx, `SELECT id, north_id, east_id, south_id, west_id FROM club_round_tables WHERE tournament_id = $1 AND round = $2`,
		tournamentID, round)
	require.NoError(c.t, err)
	var id string
	var due [4]string
	draw := map[string][4]string{}
	_, err = pgx.ForEachRow(rows, []any{&id, &due[0], &due[1], &due[2], &due[3]}, func() error {
		draw[id] = due
		return nil
	})
	require.NoError(c.t, err)
	return draw
}

// readRecord returns rating's copy of a game, which must be the one that club counted. The exception is a Redis failure
// between the two deliveries of a result: it can take the second, or have the game end again in another way.
func (c *circuit) readRecord(reader *goclient.Client, table *tournamentv1.RoundTable, mayBeLost bool) (record *ratingv1.Game) {
	start := time.Now()
	apptest.Eventually(c.t, func() error {
		found, err := reader.Rating.GetGame(c.t.Context(), &ratingv1.GetGameRequest{TableId: table.GetTableId()})
		if record = found.GetGame(); mayBeLost && goclient.Reason(err) == "NO_SUCH_GAME" && time.Since(start) > deliveryTime {
			return nil
		}
		return err
	})
	if !slices.EqualFunc(record.GetStandings(), table.GetStandings(), func(a, b *gamev1.Standing) bool { return proto.Equal(a, b) }) {
		require.True(c.t, mayBeLost, "club has counted %v, and rating has %v", table, record.GetStandings())
		return nil
	}
	return record
}

// redisFailedNear allows for a game that a failure has put back in play, which runs out by the clock.
func (c *circuit) redisFailedNear(s span) bool {
	return slices.ContainsFunc(c.failuresSoFar(), span{s.from.Add(-2 * time.Minute), s.to.Add(deliveryTime)}.overlaps)
}
