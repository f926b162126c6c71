package queue

import (
	"slices"
	"time"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// docs/limits.md explains these. The totals are for each core that may be in use.
const (
	ownerJobs = 6
	// Past sharedJobs, only an owner who has none may add one. So it takes many accounts to fill the queue.
	sharedJobs = 16
	allJobs    = 32
)

const (
	// firstHandTime is the guess at a hand's work, until some has been measured.
	firstHandTime = 200 * time.Millisecond
	// owners is among how many a job expects to share the cores.
	owners        = 4
	shortestRetry = 100 * time.Millisecond
)

// admit refuses an owner for whom there is no room, and says when there will be if nobody else comes first.
func (q *Queue) admit(owner string) error {
	ending := 0
	for !q.hasRoom(q.jobs[ending:], owner) {
		ending++
	}
	if ending == 0 {
		return nil
	}
	wait := max(q.timeToEnd(q.jobs[:ending]), shortestRetry)
	if count(q.jobs, owner) >= ownerJobs {
		q.metrics.refused.WithLabelValues("review", "each").Inc()
		if owner == "" {
			return refusal.TooManyReviews.New("Visitors are waiting for %d reviews already; log in, or try again later.", ownerJobs).RetryAfter(wait)
		}
		return refusal.TooManyReviews.New("You are waiting for %d reviews already; let one finish.", ownerJobs).RetryAfter(wait)
	}
	q.metrics.refused.WithLabelValues("review", "total").Inc()
	return refusal.TooManyReviews.New("The server is busy with other reviews; try again later.").RetryAfter(wait)
}

func (q *Queue) hasRoom(jobs []*Job, owner string) bool {
	if own := count(jobs, owner); own > 0 {
		return own < ownerJobs && len(jobs) < sharedJobs*q.width()
	}
	return len(jobs) < allJobs*q.width()
}

func count(jobs []*Job, owner string) (n int) {
	for _, job := range jobs {
		if job.owner == owner {
			n++
		}
	}
	return n
}

// timeToEnd estimates how long the first jobs of the queue have left.
func (q *Queue) timeToEnd(jobs []*Job) time.Duration {
	var all, longest time.Duration
	for _, job := range jobs {
		left := time.Duration(float64(job.hands) * (1 - job.Progress()) * float64(q.handTime))
		all, longest = all+left, max(longest, left)
	}
	return max(q.cores.timeFor(all), longest)
}

// dueTime gives a new job its place: when it would end if it followed its owner's others, on that owner's part of the cores.
// Short reviews therefore go before long ones and before a backlog, but only for so long.
func (q *Queue) dueTime(owner string, hands int) time.Time {
	start := time.Now()
	for _, job := range slices.Backward(q.jobs) {
		if job.owner == owner {
			start = later(start, job.dueTime)
			break
		}
	}
	return start.Add(q.cores.timeFor(time.Duration(owners*q.width()*hands) * q.handTime))
}
