//go:build linux

package chaos

import (
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// ledger is what rating says once all the games are over.
type ledger struct {
	games   map[string]*ratingv1.Game   // by table
	ratings map[string]*ratingv1.Rating // by user
}

// checkRatings wants each game recorded as it ended, and each user's rating to be the end of an unbroken
// chain with one link for each of their rated games.
func checkRatings(verdicts []*verdict, l ledger) (violations []violation) {
	fail := func(broken invariant, format string, args ...any) {
		violations = append(violations, violation{broken, fmt.Sprintf(format, args...)})
	}
	chains := map[string][]*ratingv1.RatingChange{}
	for _, v := range verdicts {
		if len(v.userIDs) == 0 {
			continue
		}
		game := l.games[v.tableID]
		if got := describeResult(game); !slices.Contains(v.results, got) {
			fail(pointsAddUp, "table %s is recorded as %q, not %q", v.tableID, got, v.results)
		}
		changes := game.GetRatingChanges()
		if v.rated && len(changes) != 4 || !v.rated && len(changes) != 0 {
			fail(ratedOnce, "table %s changed %d ratings", v.tableID, len(changes))
		}
		for _, change := range changes {
			userID := v.userIDs[seatOf(change)]
			chains[userID] = append(chains[userID], change)
		}
	}
	for userID, final := range l.ratings {
		chain := chains[userID]
		slices.SortFunc(chain, func(a, b *ratingv1.RatingChange) int { return int(a.GetAfter().GetGames() - b.GetAfter().GetGames()) })
		for i, change := range chain {
			next := final
			if i+1 < len(chain) {
				next = chain[i+1].GetBefore()
			}
			if int(change.GetAfter().GetGames()) != i+1 || !proto.Equal(change.GetAfter(), next) {
				fail(ratedOnce, "user %s: rated game %d left %v, and next comes %v", userID, i+1, change.GetAfter(), next)
			}
		}
		if int(final.GetGames()) != len(chain) {
			fail(ratedOnce, "user %s has played %d rated games, and is rated on %d", userID, len(chain), final.GetGames())
		}
	}
	return violations
}
