package rating_test

import (
	"crypto/md5"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/services/rating"
)

// gamesOfARegular is the length of the histories that are read.
const gamesOfARegular = 200

// BenchmarkScale times whole calls, over gRPC and with names from account, on PostgreSQL. The two sizes
// take turns, so that whatever else the machine does slows both alike.
func BenchmarkScale(b *testing.B) {
	sizes := []int{100_000, 1_000_000}
	clubs := []*club{populatedClub(b, sizes[0]), populatedClub(b, sizes[1])}
	measure := func(name string, call func(b *testing.B, c *club, size int)) {
		b.Run(name, func(b *testing.B) {
			times := make([][]float64, len(sizes))
			for b.Loop() {
				for i, size := range sizes {
					start := time.Now()
					call(b, clubs[i], size)
					times[i] = append(times[i], time.Since(start).Seconds()*1000)
				}
			}
			for i, size := range sizes {
				slices.Sort(times[i])
				b.ReportMetric(times[i][b.N/2], fmt.Sprint("p50-ms/", size))
				b.ReportMetric(times[i][b.N*99/100], fmt.Sprint("p99-ms/", size))
			}
			b.ReportMetric(0, "ns/op")
		})
	}
	random := rand.New(rand.NewPCG(1, 2))
	measure("leaders", func(b *testing.B, c *club, _ int) {
		page, err := c.ListLeaders(c.as[0], &ratingv1.ListLeadersRequest{PageToken: rating.PageBelow(1000 + 1000*random.Float64())})
		require.NoError(b, err)
		require.Len(b, page.GetLeaders(), 50)
	})
	measure("rank", func(b *testing.B, c *club, size int) {
		own, err := c.GetRating(c.as[0], &ratingv1.GetRatingRequest{UserId: nthID(random.IntN(size))})
		require.NoError(b, err)
		require.Positive(b, own.GetRank())
	})
	measure("history", func(b *testing.B, c *club, size int) {
		page, err := c.ListGames(c.as[0], &ratingv1.ListGamesRequest{UserId: nthID(random.IntN(size / gamesOfARegular))})
		require.NoError(b, err)
		require.Len(b, page.GetGames(), 50)
		require.NotEmpty(b, page.GetGames()[49].GetPlayers()[3].GetName())
	})
}

// populatedClub starts a server on so many players, and one member who is on the leaderboard too.
func populatedClub(b *testing.B, size int) *club {
	database := storetest.DatabaseURL(b)
	apptest.Start(b, "--database="+database).Stop() // for its migrations
	db, err := sqlstore.OpenPostgres(b.Context(), database, 1)
	require.NoError(b, err)
	defer db.Close()
	populate(b, db, size)

	c := join(b, apptest.Start(b, "--database="+database), 1)
	c.record(rated(nthID(1), c.ids[0], nthID(2), nthID(3)))
	return c
}

// nthID returns a valid id for each number, as the SQL function nth_id does.
func nthID(n int) string {
	return strings.NewReplacer("0", "w", "1", "x", "8", "y", "9", "z").Replace(fmt.Sprintf("%.10x", md5.Sum(fmt.Append(nil, n))))
}

// populate writes so many players, all on the leaderboard, and as many games, which lack their hands.
func populate(b *testing.B, db *sqlstore.DB, size int) {
	exec := func(query string, args ...any) {
		_, err := db.ExecContext(b.Context(), query, args...)
		require.NoError(b, err)
	}
	// Every summary is this one, with other ids in the places of the marks.
	mark := nthID(-1)
	result, change := rated(mark, mark, mark, mark), &ratingv1.RatingChange{
		Before: &ratingv1.Rating{Value: 1500, Deviation: 200, Games: 9}, After: &ratingv1.Rating{Value: 1520, Deviation: 190, Games: 10},
	}
	hash := make([]byte, 32)
	summary, err := proto.Marshal(&ratingv1.Game{
		TableId: mark, Players: result.GetPlayers(), Standings: result.GetStandings(), Rated: true, EndTime: result.GetEndTime(),
		Seed: hash, Commitment: hash, Cuts: [][]byte{hash, hash, hash, hash}, RatingChanges: []*ratingv1.RatingChange{change, change, change, change},
	})
	require.NoError(b, err)
	var parts []any
	for part := range strings.SplitSeq(string(summary), mark) {
		parts = append(parts, []byte(part))
	}

	exec(`CREATE FUNCTION nth_id(n BIGINT) RETURNS TEXT IMMUTABLE RETURN translate(left(md5(n::TEXT), 20), '0189', 'wxyz')`)
	exec(`INSERT INTO users (id, username, name_key, password_hash, create_time)
		SELECT nth_id(n), 'player' || n, ('player' || n)::BYTEA, repeat('x', 97), 0 FROM generate_series(0, $1 - 1) n`, size)
	exec(`INSERT INTO rating_players (user_id, value, deviation, games, practice_value, practice_deviation, opponents, rated_time, listed)
		SELECT id, 1500 + 600 * (random() + random() + random() - 1.5), 150, 30, 1500, 500, 60, $1, TRUE FROM users`, time.Now().UnixMilli())
	exec(`CREATE TEMPORARY TABLE played AS SELECT n, nth_id(-n) id, nth_id(n % $2) north, nth_id($1 / 4 + n * 7 % ($1 / 4)) east,
		nth_id($1 / 2 + n * 11 % ($1 / 4)) south, nth_id($1 - 1 - n * 13 % ($1 / 4)) west FROM generate_series(1, $1::INT) n`, size, size/gamesOfARegular)
	exec(`INSERT INTO rating_games SELECT id, 1, $1::BYTEA || id::BYTEA || $2::BYTEA || north::BYTEA || $3::BYTEA || east::BYTEA ||
		$4::BYTEA || south::BYTEA || $5::BYTEA || west::BYTEA || $6::BYTEA, '' FROM played`, parts...)
	exec(`INSERT INTO rating_seats SELECT unnest(ARRAY[north, east, south, west]), n, id, FALSE FROM played`)
	exec(`VACUUM ANALYZE users, rating_players, rating_games, rating_seats`)
}
