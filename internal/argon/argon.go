// Package argon runs Argon2id in a child process of low priority.
//
// A hash takes a core for tens of milliseconds and leaves megabytes of garbage. In the server's own process a
// rush of them would keep the collector running, and Go has no way to make them wait for more urgent work.
package argon

import (
	"log/slog"
	"sync"
	"time"

	"golang.org/x/crypto/argon2"
)

const (
	// smallJob is the memory below which a hash is cheaper than the trip to the child.
	smallJob = 1 << 10
	// patience is how long the child may take over a hash before it is given up.
	patience = 5 * time.Second
	// rest is how long after that no other is started.
	rest = time.Minute
)

// Job is the arguments of one hash. Keep its fields: the program may be upgraded under a running server.
type Job struct {
	Password, Salt          []byte
	Passes, MemoryKiB, Size uint32
	Lanes                   uint8
}

func (j Job) sum() []byte {
	return argon2.IDKey(j.Password, j.Salt, j.Passes, j.MemoryKiB, j.Lanes, j.Size)
}

// Worker has the child, which it starts when first needed and again if it is lost.
type Worker struct {
	// Command runs a program that calls Serve. Without one, hashes are made in this process.
	Command []string
	Log     *slog.Logger

	mu     sync.Mutex
	child  *child
	failed time.Time
}

// Sum does a job. If the child cannot, this process does.
func (w *Worker) Sum(job Job) []byte {
	if len(w.Command) == 0 || job.MemoryKiB < smallJob {
		return job.sum()
	}
	if c := w.running(); c != nil {
		sum, err := c.sum(job)
		if err == nil {
			return sum
		}
		w.lose(c, err)
	}
	return job.sum()
}

// Close ends the child, if there is one.
func (w *Worker) Close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.child.end()
	w.child = nil
}

// running returns the child, or nil if there is to be none for now.
func (w *Worker) running() *child {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.child == nil && time.Since(w.failed) > rest {
		var err error
		if w.child, err = start(w.Command); err != nil {
			w.fail(err)
		}
	}
	return w.child
}

func (w *Worker) lose(c *child, cause error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.child == c {
		w.fail(cause)
	}
}

// fail gives the child up. The caller holds mu.
func (w *Worker) fail(cause error) {
	w.child.end()
	w.child, w.failed = nil, time.Now()
	w.Log.Warn("the process that hashes passwords failed, so for a minute a rush of logins may slow games", "error", cause)
}
