package rpc

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// drainPace is how fast streams are handed back, unless that would take longer than the drain may.
const drainPace = 2 * time.Millisecond

var errDraining = refusal.Draining.New("This server is stopping; open the stream again.")

// ErrTooManyStreams ends a user's oldest stream.
var ErrTooManyStreams = refusal.TooManyStreams.New("You opened too many streams, and this was the oldest; close some.")

// Streams knows a port's open streams, so that it can end them: when their session ends, when their user
// has too many, and when the process drains.
type Streams struct {
	trust   *auth.Trust
	perUser int

	mu       sync.Mutex
	open     map[*openStream]bool
	byUser   map[string][]*openStream // oldest first; only where they are limited, so each list is short
	draining bool
}

type openStream struct {
	caller   auth.Caller
	cancel   context.CancelCauseFunc
	exchange Exchange
}

// end stops the stream's handler, whether it waits for an event or for a client that has stopped reading.
func (o *openStream) end(cause error) {
	o.cancel(cause)
	o.exchange.Abort(cause)
}

// NewStreams returns an empty set that allows each user perUser streams, or any number if that is zero.
func NewStreams(trust *auth.Trust, perUser int) *Streams {
	return &Streams{trust: trust, perUser: perUser, open: map[*openStream]bool{}, byUser: map[string][]*openStream{}}
}

// Track is the step that adds each stream to the set. It goes after Authenticate.
func (s *Streams) Track(m Method) Handler {
	if !m.Streaming {
		return m.Serve
	}
	return func(parent context.Context, x Exchange) error {
		ctx, cancel := context.WithCancelCause(parent)
		defer cancel(nil)
		stream := &openStream{auth.CallerOf(parent), cancel, x}
		if err := s.add(stream); err != nil {
			return err
		}
		defer s.remove(stream)
		err := m.Serve(ctx, x)
		if ctx.Err() != nil && parent.Err() == nil {
			return context.Cause(ctx)
		}
		return err
	}
}

func (s *Streams) add(stream *openStream) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.draining {
		return errDraining
	}
	// The session may have ended since its token was checked, too early for EndSessions to see this stream.
	if err := s.trust.Check(stream.caller); err != nil {
		return err
	}
	s.open[stream] = true
	userID := stream.caller.UserID
	if userID == "" || s.perUser == 0 {
		return nil
	}
	streams := s.byUser[userID]
	if len(streams) >= s.perUser {
		streams[0].end(ErrTooManyStreams)
		streams = slices.Delete(streams, 0, 1)
	}
	s.byUser[userID] = append(streams, stream)
	return nil
}

func (s *Streams) remove(stream *openStream) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.open, stream)
	userID := stream.caller.UserID
	s.byUser[userID] = slices.DeleteFunc(s.byUser[userID], func(o *openStream) bool { return o == stream })
	if len(s.byUser[userID]) == 0 {
		delete(s.byUser, userID)
	}
}

func (s *Streams) all() []*openStream {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.open))
}

// Callers returns who opened each stream.
func (s *Streams) Callers() (callers []auth.Caller) {
	for _, stream := range s.all() {
		callers = append(callers, stream.caller)
	}
	return callers
}

// EndSessions ends the streams whose session is over, or was of another database.
func (s *Streams) EndSessions() {
	for _, stream := range s.all() {
		if err := s.trust.Check(stream.caller); err != nil {
			stream.end(err)
		}
	}
}

// Drain refuses new streams and ends the open ones, one by one within the given time, so that their
// clients do not all come back at once.
func (s *Streams) Drain(within time.Duration) {
	s.mu.Lock()
	s.draining = true
	s.mu.Unlock()
	streams, start := s.all(), time.Now()
	for i, stream := range streams {
		pace := min(drainPace, within/time.Duration(len(streams)))
		time.Sleep(time.Until(start.Add(time.Duration(i) * pace)))
		stream.end(errDraining)
	}
}
