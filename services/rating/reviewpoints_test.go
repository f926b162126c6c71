package rating

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/services/rating/internal/puzzles"
	"github.com/corazones-online/corazones/services/rating/internal/queue"
)

const north = gamev1.Seat_SEAT_NORTH

// shelf stores reviews that are made up, since a search cannot be told what to find.
type shelf struct {
	*Service
	t *testing.T
}

func eachShelf(t *testing.T, test func(*testing.T, shelf)) {
	t.Parallel()
	storetest.EachSQL(t, func(t *testing.T, db *sqlstore.DB) {
		require.NoError(t, db.Migrate(t.Context(), "rating", migrations))
		test(t, shelf{&Service{db: db}, t})
	})
}

func gameWith(userID string, endTime int64) *ratingv1.Game {
	return &ratingv1.Game{TableId: ids.New(), EndTime: &timestamppb.Timestamp{Seconds: endTime}, Players: []*gamev1.Player{{Seat: north, UserId: userID}}}
}

// reviewOf has a letter for each decision of each hand: g is good, i an inaccuracy that costs 1, m a mistake that
// costs 2, and b a bot's blunder. A hand that ends in a dash is unfinished.
func reviewOf(hands ...string) *ratingv1.Review {
	review := &ratingv1.Review{Seat: north}
	for h, letters := range hands {
		hand := &ratingv1.HandReview{HandNumber: int32(h + 1), Points: 0.0}
		review.Hands = append(review.Hands, hand)
		for play, letter := range letters {
			if cost := strings.IndexRune("gimb", letter); cost < 0 {
				hand.Unfinished = true
			} else {
				review.Decisions = append(review.Decisions, &ratingv1.Decision{
					HandNumber: hand.GetHandNumber(), PlayNumber: int32(play), Cost: float64(cost), Verdict: ratingv1.Verdict(cost + 1), ByBot: letter == 'b',
				})
			}
		}
	}
	return review
}

func (s shelf) keep(game *ratingv1.Game, hands ...string) {
	require.NoError(s.t, s.db.Transact(s.t.Context(), func(tx *sql.Tx) error { return insertGame(s.t.Context(), tx, game) }))
	require.NoError(s.t, s.storeReview(s.t.Context(), game, reviewOf(hands...)))
}

func (s shelf) points(viewer, userID string) (points []string) {
	history, err := s.reviewHistory(auth.WithCaller(s.t.Context(), auth.Caller{UserID: viewer}), userID)
	require.NoError(s.t, err)
	for _, p := range history {
		points = append(points, fmt.Sprintf("at %d, %.1f over %d", p.GetEndTime().GetSeconds(), p.GetCostPerHand(), p.GetHands()))
	}
	return points
}

func (s shelf) due(userID string, now time.Time) *ratingv1.ListPuzzlesResponse {
	list, err := puzzles.List(s.t.Context(), s.db, userID, now)
	require.NoError(s.t, err)
	return list
}

func TestEachPersonAnswersOnlyForTheirOwnDecisions(t *testing.T) {
	eachShelf(t, func(t *testing.T, s shelf) {
		game := gameWith("late", 1)
		game.Substitutions = []*gamev1.Substitution{
			{Player: &gamev1.Player{Seat: north, UserId: "leaver"}, Replaced: &gamev1.Player{Seat: north}, HandNumber: 2},
			{Player: game.GetPlayers()[0], Replaced: &gamev1.Player{Seat: north, UserId: "leaver"}, HandNumber: 5},
		}
		s.keep(game, "bbb", "mib", "ggg", "mbb", "gim", "m-")
		require.Equal(t, []string{"at 1, 1.5 over 2"}, s.points("", "leaver"))
		require.Equal(t, []string{"at 1, 3.0 over 1"}, s.points("", "late"))
		for userID, want := range map[string][]string{"leaver": {"2.0", "4.0"}, "late": {"5.2", "6.0"}, "": nil} {
			var got []string
			for _, p := range s.due(userID, time.Now()).GetPuzzles() {
				got = append(got, fmt.Sprint(p.GetHandNumber(), ".", p.GetPlayNumber()))
			}
			require.Equal(t, want, got, userID)
		}
		require.ErrorIs(t, s.storeReview(t.Context(), game, reviewOf("m")), errRepeat)

		// The sweep goes by rating_players, in which a game that is not finished puts nobody.
		swept, err := sqlstore.Strings(t.Context(), s.db, `SELECT user_id FROM rating_players ORDER BY user_id`)
		require.NoError(t, err)
		require.Equal(t, []string{"late", "leaver"}, swept)
		require.NoError(t, s.db.Transact(t.Context(), func(tx *sql.Tx) error { return erase(t.Context(), tx, "leaver") }))
		require.Empty(t, s.points("leaver", "leaver"))
		require.Zero(t, s.due("leaver", time.Now()).GetDueCount())
		require.Len(t, s.points("", "late"), 1)
	})
}

func TestAHistoryLeavesOutTheGamesThatItsReaderMayNotSee(t *testing.T) {
	eachShelf(t, func(t *testing.T, s shelf) {
		daily := func(userID string, endTime int64, date string) *ratingv1.Game {
			game := gameWith(userID, endTime)
			game.Occasion = &gamev1.Occasion{DailyDate: date}
			return game
		}
		private := gameWith("ana", 1)
		private.Private = true
		for _, game := range []*ratingv1.Game{daily("ana", 3, "2999-01-01"), private, daily("ana", 2, "2001-01-01")} {
			s.keep(game, "i")
		}
		all := []string{"at 1, 1.0 over 1", "at 2, 1.0 over 1", "at 3, 1.0 over 1"}
		require.Equal(t, all, s.points("ana", "ana"))
		require.Equal(t, all[1:2], s.points("ben", "ana"))
		s.keep(daily("ben", 4, "2999-01-01"), "g")
		require.Equal(t, all[1:], s.points("ben", "ana"))
	})
}

func TestOnlyTheLatestPointsAndPuzzlesAreKept(t *testing.T) {
	eachShelf(t, func(t *testing.T, s shelf) {
		oldest := gameWith("ana", 1)
		require.NoError(t, s.db.Transact(t.Context(), func(tx *sql.Tx) error {
			_, err := lockPlayer(t.Context(), tx, "ana")
			for i := int64(2); i < 2+historyLength && err == nil; i++ {
				err = addReviewPoint(t.Context(), tx, "ana", gameWith("ana", i), 0, 1)
			}
			return err
		}))
		s.keep(gameWith("ana", 500), strings.Repeat("m", 199))
		s.keep(oldest, "mmm")
		points := s.points("ana", "ana")
		require.Len(t, points, historyLength)
		require.Equal(t, "at 3, 0.0 over 1", points[0])
		list := s.due("ana", time.Now())
		require.Len(t, list.GetPuzzles(), 20)
		require.EqualValues(t, 200, list.GetDueCount())
		left, err := sqlstore.Strings(t.Context(), s.db, `SELECT table_id FROM rating_puzzles WHERE table_id = $1`, oldest.GetTableId())
		require.NoError(t, err)
		require.Len(t, left, 1)
	})
}

func TestAPuzzleComesBackUntilItIsAnsweredRightThreeTimesInARow(t *testing.T) {
	eachShelf(t, func(t *testing.T, s shelf) {
		s.keep(gameWith("ana", 1), "m")
		now := time.Now().Truncate(time.Millisecond).Add(time.Second)
		puzzle := s.due("ana", now).GetPuzzles()[0]
		answer := func(right bool) { require.NoError(t, puzzles.Answer(t.Context(), s.db, "ana", puzzle, right, now)) }
		for _, step := range []struct {
			right bool
			days  time.Duration
		}{{true, 3}, {false, 1}, {true, 3}, {true, 10}} {
			answer(step.right)
			answer(!step.right) // it is not due
			list := s.due("ana", now)
			require.Empty(t, list.GetPuzzles())
			require.Equal(t, step.days*24*time.Hour, list.GetNextTime().AsTime().Sub(now))
			now = list.GetNextTime().AsTime()
			require.Len(t, s.due("ana", now).GetPuzzles(), 1)
		}
		answer(true)
		require.Zero(t, s.due("ana", now.AddDate(9, 0, 0)).GetDueCount())
	})
}

func TestAReviewOfANewerFormatOrOfBadBytesIsRefused(t *testing.T) {
	eachShelf(t, func(t *testing.T, s shelf) {
		game := gameWith("ana", 1)
		s.keep(game, "m")
		spoil := func(column string, value any) error {
			_, err := s.db.ExecContext(t.Context(), `UPDATE rating_reviews SET `+column+` = $1`, value)
			require.NoError(t, err)
			_, err = s.storedReview(t.Context(), queue.Key{TableID: game.GetTableId(), Seat: north})
			return err
		}
		require.ErrorIs(t, spoil("review", []byte("no gzip")), sqlstore.ErrBadData)
		require.ErrorContains(t, spoil("format", format.Latest+1), "needs a newer version")
	})
}
