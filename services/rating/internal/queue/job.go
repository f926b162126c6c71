package queue

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"sync/atomic"
	"time"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// Key names a review.
type Key struct {
	TableID string
	Seat    gamev1.Seat
}

// Work makes a review. It calls progress with 0 before its first move, and after each with the share that is done.
// progress returns when the work has a core for one more move, or the share is 1, or ctx has ended.
type Work func(ctx context.Context, progress func(done float64)) (*ratingv1.Review, error)

// Job is a review that is being made, for any number of callers.
type Job struct {
	key   Key
	hands int
	// Queue.mu guards these two.
	owner   string
	dueTime time.Time

	progress atomic.Uint64 // a float's bits
	ended    chan struct{}
	review   *ratingv1.Review
	err      error
}

// Progress returns the share of the work that is done.
func (j *Job) Progress() float64 { return math.Float64frombits(j.progress.Load()) }

// Ended is closed once the job has its result.
func (j *Job) Ended() <-chan struct{} { return j.ended }

// Result waits for the job to end. The review is shared, and must not be changed.
func (j *Job) Result() (*ratingv1.Review, error) {
	<-j.ended
	return j.review, j.err
}

func (q *Queue) run(job *Job, work Work) {
	var worked time.Duration
	var release func() time.Duration
	rest := func() {
		if release != nil {
			held := release()
			worked, release = worked+held, nil
			q.metrics.work.Add(held.Seconds())
		}
	}
	defer func() {
		// No call is on this goroutine's stack to keep a bug from ending the games in play.
		if cause := recover(); cause != nil {
			job.err = fmt.Errorf("the review of %s panicked: %v\n%s", job.key.TableID, cause, debug.Stack())
		} else if job.err != nil && q.ctx.Err() != nil {
			job.err = errStopped
		}
		rest()
		q.remove(job, worked)
		close(job.ended)
	}()
	job.review, job.err = work(q.ctx, func(done float64) {
		rest()
		job.progress.Store(math.Float64bits(done))
		if done < 1 {
			q.awaitTurn(job)
			release, _ = q.cores.take(q.ctx) // the work sees for itself that ctx has ended
		}
	})
}
