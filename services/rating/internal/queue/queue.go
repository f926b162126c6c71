// Package queue shares out a part of the cores among the reviews that are being made, and the moves that are tried.
//
// A core is taken for one move at a time. So a move that is tried waits for no whole review, and a short review
// goes ahead of a long one that has begun.
package queue

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

var errStopped = refusal.Draining.New("This server is stopping; ask again.")

// Queue is one replica's. An owner is a user's id, and the empty owner is all visitors together.
type Queue struct {
	cores   *cores
	trying  chan struct{} // the tries that have a core, or are next for one
	metrics metrics
	// ctx is the work's, which outlasts the call that asked for it.
	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu       sync.Mutex
	changed  *sync.Cond // the order of jobs, or ctx
	jobs     []*Job     // by dueTime
	tries    []string   // their owners
	handTime time.Duration
}

// New returns an empty queue for a process that has so many cores.
func New(processCores int, registry prometheus.Registerer) *Queue {
	q := &Queue{cores: newCores(processCores), metrics: newMetrics(registry), handTime: firstHandTime}
	q.trying, q.changed = make(chan struct{}, q.width()), sync.NewCond(&q.mu)
	q.ctx, q.stop = context.WithCancel(context.Background())
	return q
}

// width is how many cores may be in use at once.
func (q *Queue) width() int { return cap(q.cores.taken) }

// Run returns once ctx has ended, and all work has stopped.
func (q *Queue) Run(ctx context.Context) {
	<-ctx.Done()
	q.mu.Lock()
	q.stop()
	q.changed.Broadcast()
	q.mu.Unlock()
	q.workers.Wait()
}

// Join returns the job that is making a review, and starts work as that job if there is none. It refuses only a new one.
func (q *Queue) Join(key Key, owner string, hands int, work Work) (*Job, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ctx.Err() != nil {
		return nil, errStopped
	}
	defer q.reorder()
	dueTime := q.dueTime(owner, hands)
	if i := slices.IndexFunc(q.jobs, func(j *Job) bool { return j.key == key }); i >= 0 {
		// Nobody waits longer because somebody with a backlog asked first.
		if job := q.jobs[i]; dueTime.Before(job.dueTime) && count(q.jobs, owner) < ownerJobs {
			job.owner, job.dueTime = owner, dueTime
		}
		return q.jobs[i], nil
	}
	if err := q.admit(owner); err != nil {
		return nil, err
	}
	job := &Job{key: key, owner: owner, hands: hands, dueTime: dueTime, ended: make(chan struct{})}
	q.jobs = append(q.jobs, job)
	q.workers.Go(func() { q.run(job, work) })
	return job, nil
}

// reorder follows every change to the jobs.
func (q *Queue) reorder() {
	slices.SortStableFunc(q.jobs, func(a, b *Job) int { return a.dueTime.Compare(b.dueTime) })
	q.metrics.queued.Set(float64(len(q.jobs)))
	q.changed.Broadcast()
}

// awaitTurn waits until a job is among the first, or the queue has stopped.
func (q *Queue) awaitTurn(job *Job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for slices.Index(q.jobs, job) >= q.width() && q.ctx.Err() == nil {
		q.changed.Wait()
	}
}

// remove takes out a job that has ended, and learns from it how long a hand takes.
func (q *Queue) remove(job *Job, worked time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs = slices.DeleteFunc(q.jobs, func(j *Job) bool { return j == job })
	q.reorder()
	if job.err == nil && job.hands > 0 && worked > 0 {
		q.handTime += (worked/time.Duration(job.hands) - q.handTime) / 4
		q.metrics.made.Inc()
	}
}
