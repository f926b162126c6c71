// Package load plays many real games through the public API, and measures how the server keeps up.
package load

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/credentials"
)

const (
	// MaxPace leaves time for four passes within the longest turn.
	MaxPace = time.Minute
	// atOnce is how many tables are seated, or left, at a time.
	atOnce = 16
	// seatingTimeout is how long one table may take to get its first deal.
	seatingTimeout = time.Minute
	// grace is how long a move that was sent in the counted time may take after it.
	grace = 5 * time.Second
)

// The clients that the players can be.
const (
	AsProgram = "program"  // native gRPC, and only the table's stream
	AsBrowser = "browser"  // the browser client
	AsGRPCWeb = "grpc-web" // the browser client where WebSockets are blocked
)

// Plan says what load to make.
type Plan struct {
	As       string // empty means AsProgram
	Target   string
	Security credentials.TransportCredentials // of a program
	TLS      *tls.Config                      // of a browser, or nil
	Tables   int
	Pace     time.Duration // between moves at one table
	Duration time.Duration // of the counted time
	Prefix   string        // of the players' names
	Password string
	Private  bool // the tables are private and unrated
	Churn    bool // people also chat, finish games, go and come

	// Progress, if not nil, is given a line on how the run stands a few times a second.
	Progress func(string)
	// Seated, if not nil, is called once every table is ready to play. The counted time begins when it returns.
	Seated func()
}

func (p Plan) inBrowsers() bool { return p.As == AsBrowser || p.As == AsGRPCWeb }

// run is a plan being carried out.
type run struct {
	Plan
	tables []*table
	meter  meter

	loggedIn, seated atomic.Int64
	rateLimited      atomic.Int64 // nanoseconds that logins were told to wait

	start          time.Time // set before started is closed
	started, ended chan struct{}
}

// Run logs the players in, seats them, counts their moves, and has them leave. If ctx ends during the
// counted time, it reports on the part that there was. A report may come with a failure to leave.
func (p Plan) Run(ctx context.Context) (*Report, error) {
	r := &run{Plan: p, started: make(chan struct{}), ended: make(chan struct{})}
	defer r.showProgress()()
	defer r.closeConnections()
	if err := r.dial(); err != nil {
		return nil, err
	}
	if err := r.logIn(ctx); err != nil {
		return nil, err
	}
	report, err := r.play(ctx)
	return report, errors.Join(err, r.leave(context.WithoutCancel(ctx)))
}

func (r *run) play(ctx context.Context) (*Report, error) {
	// An interruption lets the moves under way finish, so that it is not counted as their failure.
	playing, stop := context.WithCancel(context.WithoutCancel(ctx))
	var tables sync.WaitGroup
	defer tables.Wait()
	defer stop()

	seating, failed := errgroup.WithContext(ctx)
	seating.SetLimit(atOnce)
	keepPlaying := context.AfterFunc(failed, func() {
		if r.seated.Load() < int64(r.Tables) {
			stop()
		}
	})
	defer keepPlaying()
	for _, t := range r.tables {
		seating.Go(func() error {
			defer time.AfterFunc(seatingTimeout, stop).Stop() // the client would reopen a stream for ever
			if err := t.begin(playing); err != nil {
				return r.explain(ctx, "seat the players", err)
			}
			r.seated.Add(1)
			tables.Go(func() { t.play(playing) })
			return nil
		})
	}
	if err := seating.Wait(); err != nil {
		return nil, err
	}

	// A collection stalls this process's players, which would pass for a slow server. This puts the next one off.
	runtime.GC()
	if r.Seated != nil {
		r.Seated()
	}
	r.start = time.Now()
	r.meter.counting.Store(true)
	close(r.started)
	select {
	case <-time.After(r.Duration):
	case <-ctx.Done():
	}
	close(r.ended)
	defer time.AfterFunc(grace, stop).Stop()
	tables.Wait()
	r.meter.counting.Store(false)
	return r.meter.report(r.start, time.Now()), nil
}

// leave gives up every seat. It stops at the first failure, since the next run frees what is left.
func (r *run) leave(ctx context.Context) error {
	leaving, ctx := errgroup.WithContext(ctx)
	leaving.SetLimit(atOnce)
	for _, t := range r.tables {
		leaving.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, 2*grace)
			defer cancel()
			return t.leave(ctx)
		})
	}
	if err := leaving.Wait(); err != nil {
		return fmt.Errorf("some players still have seats, which the next run will free: %s", describe(err))
	}
	return nil
}

// showProgress calls Progress until the function that it returns is called.
func (r *run) showProgress() (stop func()) {
	var showing sync.WaitGroup
	done := make(chan struct{})
	if r.Progress != nil {
		showing.Go(func() {
			for tick := time.Tick(250 * time.Millisecond); ; {
				r.Progress(r.progress())
				select {
				case <-tick:
				case <-done:
					return
				}
			}
		})
	}
	return func() {
		close(done)
		showing.Wait()
	}
}

func (r *run) progress() string {
	switch loggedIn := int(r.loggedIn.Load()); {
	case isClosed(r.ended):
		return "leaving the tables"
	case isClosed(r.started):
		report := r.meter.report(r.start, time.Now())
		return fmt.Sprintf("%v of %v: %.0f moves a second, p99 %.1f ms, %d errors",
			time.Since(r.start).Truncate(time.Second), r.Duration, report.MovesPerSecond, report.P99, report.Errors)
	case loggedIn < seats*r.Tables:
		return fmt.Sprintf("logging in: %d of %d players", loggedIn, seats*r.Tables)
	}
	return fmt.Sprintf("sitting down: %d of %d tables", r.seated.Load(), r.Tables)
}

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
