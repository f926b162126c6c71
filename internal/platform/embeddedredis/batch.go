package embeddedredis

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// maxBatch bounds how many calls the first of them waits for.
	maxBatch = 64
	// Keys expire in steps, because miniredis counts time only when it is told how much has passed.
	expiryStep = time.Second
	// miniredis never forgets the name of a key, so it is loaded afresh after this many new ones.
	reloadAfter = 50_000
)

// call is a command, a script or a pipeline, and the caller who waits for it.
type call struct {
	run  func() error
	err  error
	lost bool // it was undone, and err says why
	done chan struct{}
}

func (r *Redis) work() {
	for tick, last := time.Tick(expiryStep), time.Now(); ; {
		select {
		case <-r.closing:
			return
		case now := <-tick:
			passed := now.Sub(last).Truncate(time.Millisecond)
			last = last.Add(passed)
			r.memory.FastForward(passed)
			r.disk.advance(passed)
			if r.disk.made-r.madeAtLoad > max(reloadAfter, len(r.disk.keys)) {
				r.load()
			}
		case first := <-r.calls:
			r.runBatch(first, maxBatch)
		}
	}
}

// runBatch runs a call and those that are waiting behind it, and answers them once their changes are saved.
func (r *Redis) runBatch(next *call, limit int) {
	var batch []*call
	for next != nil {
		if next.err = next.run(); r.effects.none() {
			close(next.done) // it saw only what is saved
			return
		}
		if batch, next = append(batch, next), nil; len(batch) < limit {
			select {
			case next = <-r.calls:
			default:
			}
		}
	}
	err := r.commit()
	for _, c := range batch {
		switch {
		case err != nil && len(batch) > 1:
			r.runBatch(c, 1) // a call that only reads need not fail with the others
			continue
		case err != nil:
			c.err, c.lost = err, true
		}
		close(c.done)
	}
}

// commit saves what has changed and then publishes, or else undoes the changes and publishes nothing.
func (r *Redis) commit() error {
	touched, messages := r.effects.take()
	changed := map[string]*value{}
	slices.Sort(touched)
	for _, name := range slices.Compact(touched) {
		if now := get(r.memory, name, r.disk.clock); !now.equal(r.disk.keys[name].content()) {
			changed[name] = now
		}
	}
	if err := r.disk.save(changed); err != nil {
		for name := range changed {
			r.disk.keys[name].content().put(r.memory, name, r.disk.clock)
		}
		return err
	}
	for _, m := range messages {
		r.memory.Publish(m.channel, m.payload)
	}
	return nil
}

// batching is the client's hook that hands each of its calls to the store's goroutine.
type batching struct{ store *Redis }

// inBatch marks the context of a running call, within which the client greets a new connection.
type inBatch struct{}

func (b batching) do(ctx context.Context, run func(context.Context) error, commands ...redis.Cmder) error {
	if ctx.Value(inBatch{}) != nil {
		return run(ctx)
	}
	// Once it has begun, a call runs to its end: what it changed must be known.
	running := context.WithValue(context.WithoutCancel(ctx), inBatch{}, true)
	c := &call{run: func() error { return run(running) }, done: make(chan struct{})}
	select {
	case b.store.calls <- c:
		<-c.done
	case <-b.store.closing:
		c.err, c.lost = redis.ErrClosed, true
	case <-ctx.Done():
		c.err, c.lost = ctx.Err(), true
	}
	if c.lost {
		for _, command := range commands {
			command.SetErr(c.err)
		}
	}
	return c.err
}

func (batching) DialHook(next redis.DialHook) redis.DialHook { return next }

func (b batching) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		return b.do(ctx, func(ctx context.Context) error { return next(ctx, command) }, command)
	}
}

func (b batching) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		return b.do(ctx, func(ctx context.Context) error { return next(ctx, commands) }, commands...)
	}
}
