package queue

import (
	"context"
	"slices"
	"time"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// The most tries at once: an owner's, and for each core that may be in use.
const ownerTries, allTries = 2, 16

// Try calls judge on a core. Tries take turns with the moves of reviews, so neither kind can shut the other out.
func (q *Queue) Try(ctx context.Context, owner string, judge func()) error {
	if err := q.beginTry(owner); err != nil {
		return err
	}
	defer q.endTry(owner)
	select {
	case q.trying <- struct{}{}:
		defer func() { <-q.trying }()
	case <-ctx.Done():
		return ctx.Err()
	}
	release, err := q.cores.take(ctx)
	if err != nil {
		return err
	}
	defer func() { q.metrics.work.Add(release().Seconds()) }()
	judge()
	return nil
}

func (q *Queue) beginTry(owner string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	others := slices.DeleteFunc(slices.Clone(q.tries), func(o string) bool { return o == owner })
	var scope string
	ahead := 1 // the tries that must end before there is room
	switch {
	case len(q.tries)-len(others) >= ownerTries:
		scope, ahead = "each", 1+slices.Index(q.tries, owner)
	case len(q.tries) >= allTries*q.width():
		scope = "total"
	default:
		q.tries = append(q.tries, owner)
		return nil
	}
	q.metrics.refused.WithLabelValues("try", scope).Inc()
	// A try and the move of a review that follows it are about a fifth of a hand.
	wait := q.cores.timeFor(q.handTime / 5 * time.Duration(ahead))
	return refusal.TooManyReviews.New("Too many moves are being tried at once; try again in a moment.").RetryAfter(max(wait, shortestRetry))
}

func (q *Queue) endTry(owner string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(q.tries, owner)
	q.tries = slices.Delete(q.tries, i, i+1)
}
