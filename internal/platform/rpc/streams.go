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
	open     map[string]map[*openStream]bool // by session
	byUser   map[string][]*openStream        // oldest first; only where they are limited, so each list is short
	draining bool
}

type openStream struct {
	Exchange
	caller auth.Caller
}

// NewStreams returns an empty set that allows each user perUser streams, or any number if that is zero.
func NewStreams(trust *auth.Trust, perUser int) *Streams {
	return &Streams{trust: trust, perUser: perUser, open: map[string]map[*openStream]bool{}, byUser: map[string][]*openStream{}}
}

// Track is the step that adds each stream to the set. It goes after Authenticate and Abortable.
func (s *Streams) Track(m Method) Handler {
	if !m.Streaming {
		return m.Serve
	}
	return func(ctx context.Context, x Exchange) error {
		stream := &openStream{x, auth.CallerOf(ctx)}
		if err := s.add(stream); err != nil {
			return err
		}
		defer s.remove(stream)
		return m.Serve(ctx, x)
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
	sessionID, userID := stream.caller.SessionID, stream.caller.UserID
	if s.open[sessionID] == nil {
		s.open[sessionID] = map[*openStream]bool{}
	}
	s.open[sessionID][stream] = true
	if userID == "" || s.perUser == 0 {
		return nil
	}
	streams := s.byUser[userID]
	if len(streams) >= s.perUser {
		streams[0].Abort(ErrTooManyStreams)
		streams = slices.Delete(streams, 0, 1)
	}
	s.byUser[userID] = append(streams, stream)
	return nil
}

func (s *Streams) remove(stream *openStream) {
	s.mu.Lock()
	defer s.mu.Unlock()
	sessionID, userID := stream.caller.SessionID, stream.caller.UserID
	if delete(s.open[sessionID], stream); len(s.open[sessionID]) == 0 {
		delete(s.open, sessionID)
	}
	s.byUser[userID] = slices.DeleteFunc(s.byUser[userID], func(o *openStream) bool { return o == stream })
	if len(s.byUser[userID]) == 0 {
		delete(s.byUser, userID)
	}
}

// of returns the streams of some sessions, or with none named, all streams.
func (s *Streams) of(sessionIDs ...string) (streams []*openStream) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(sessionIDs) == 0 {
		sessionIDs = slices.Collect(maps.Keys(s.open))
	}
	for _, id := range sessionIDs {
		streams = slices.AppendSeq(streams, maps.Keys(s.open[id]))
	}
	return streams
}

// Callers returns who opened each stream.
func (s *Streams) Callers() []auth.Caller {
	streams := s.of()
	callers := make([]auth.Caller, len(streams))
	for i, stream := range streams {
		callers[i] = stream.caller
	}
	return callers
}

// EndSessions ends the streams whose session is over, or was of another database. It looks only at the
// sessions that are named, if any are.
func (s *Streams) EndSessions(sessionIDs ...string) {
	for _, stream := range s.of(sessionIDs...) {
		if err := s.trust.Check(stream.caller); err != nil {
			stream.Abort(err)
		}
	}
}

// Drain refuses new streams and ends the open ones, one by one within the given time, so that their
// clients do not all come back at once.
func (s *Streams) Drain(within time.Duration) {
	s.mu.Lock()
	s.draining = true
	s.mu.Unlock()
	streams, start := s.of(), time.Now()
	for i, stream := range streams {
		pace := min(drainPace, within/time.Duration(len(streams)))
		time.Sleep(time.Until(start.Add(time.Duration(i) * pace)))
		stream.Abort(errDraining)
	}
}
