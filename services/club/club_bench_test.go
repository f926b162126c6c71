package club_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
)

func clubBench(b *testing.B, run func(*testing.B, *apptest.Server, *sqlstore.DB)) {
	for _, stores := range []string{"embedded", "real"} {
		b.Run(stores, func(b *testing.B) {
			var args []string
			if stores == "real" {
				args = apptest.RealStores(b)
			}
			server := apptest.Start(b, args...)
			run(b, server, clubDB(b, server))
		})
	}
}

// BenchmarkDailyPage reads the front page's call on a day of 100,000 results, as somebody with 20 friends and a year's streak.
func BenchmarkDailyPage(b *testing.B) {
	clubBench(b, func(b *testing.B, server *apptest.Server, db *sqlstore.DB) {
		const insert = `INSERT INTO club_daily_tries (user_id, day, table_id, guest, state, total, end_time, rankable, ranked) `
		today, reader := dailyToday(), apptest.Register(b, server.GRPC, "reader")
		for i := range 51 {
			p := apptest.Register(b, server.GRPC, fmt.Sprint("best", i))
			clubExec(b, db, insert+`VALUES ($1, $2, $1, FALSE, 2, 0, 1, TRUE, TRUE)`, p.ID, today)
			if i < 20 {
				require.NoError(b, clubErr(p.Account.AddFriend(b.Context(), &accountv1.AddFriendRequest{UserId: reader.ID})))
				require.NoError(b, clubErr(reader.Account.AddFriend(b.Context(), &accountv1.AddFriendRequest{UserId: p.ID})))
			}
		}
		clubExec(b, db, clubNumbers(100_000-52)+insert+`SELECT 'u' || n, CAST($1 AS BIGINT), 't' || n, FALSE, 2, 1 + n % 100, n, TRUE, TRUE FROM numbers`, today)
		clubExec(b, db, clubNumbers(365)+insert+`SELECT CAST($1 AS TEXT), CAST($2 AS BIGINT) + 1 - n, 'r' || n, FALSE, 2, 90, n, TRUE, TRUE FROM numbers`, reader.ID, today)
		clubExec(b, db, `INSERT INTO club_daily_totals (day, total, tries) SELECT day, total, COUNT(*) FROM club_daily_tries GROUP BY day, total`)
		clubAnalyze(b, server, db, "club_daily_tries")
		for b.Loop() {
			got := dailyGet(b, reader, "")
			require.Equal(b, []int{100_000, 50, 20, 365}, []int{int(got.ResultCount), len(got.Results), len(got.FriendResults), int(got.Streak)})
		}
	})
}

// BenchmarkSeason has a full club with 25,000 games in one season.
func BenchmarkSeason(b *testing.B) {
	clubBench(b, func(b *testing.B, server *apptest.Server, db *sqlstore.DB) {
		owner := apptest.Register(b, server.GRPC, "owner")
		club := clubOf(b, owner)
		clubExec(b, db, clubNumbers(100_000)+`INSERT INTO club_game_scores (table_id, user_id, club_id, end_time, half_points, wins, card_points)
			SELECT 't' || (n / 4), 'u' || (n % 2000), CAST($1 AS TEXT), n, n % 7, 0, n % 50 FROM numbers`, club.Id)
		season := seasonOf(b, owner, club, time.Unix(0, 0), time.Hour)
		clubAnalyze(b, server, db, "club_game_scores, club_season_scores")
		b.Run("page", func(b *testing.B) {
			for b.Loop() {
				page, err := owner.Club.ListSeasonStandings(b.Context(), &clubv1.ListSeasonStandingsRequest{SeasonId: season.Id})
				require.NoError(b, err)
				require.Len(b, page.Standings, 50)
			}
		})
		b.Run("recount", func(b *testing.B) {
			for b.Loop() {
				season.EndTime.Seconds++
				require.NoError(b, clubErr(owner.Club.UpdateSeason(b.Context(), &clubv1.UpdateSeasonRequest{SeasonId: season.Id, EndTime: season.EndTime})))
			}
		})
	})
}

// clubAnalyze does what PostgreSQL's autovacuum soon would. Nothing does it for SQLite.
func clubAnalyze(b *testing.B, server *apptest.Server, db *sqlstore.DB, tables string) {
	if server.Config.Database != "" {
		clubExec(b, db, `ANALYZE `+tables)
	}
}
