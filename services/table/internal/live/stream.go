package live

import (
	"context"
	"errors"
	"io"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/aside"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

const (
	openTimeout    = 10 * time.Second
	heartbeatAfter = 7 * time.Second
	// checkInterval is how often a stream asks whether its table, which has no game yet, is still open.
	checkInterval = 2 * time.Second
)

// Viewer is the far end of a stream.
type Viewer struct {
	UserID string
	Send   func(*tablev1.WatchTableResponse) error
	// CheckTable fails unless the table is waiting for its game, and this viewer may know of it.
	CheckTable func(context.Context) error
}

// stream sends one viewer what the audience queues for them.
type stream struct {
	*shared
	table   *table
	viewer  Viewer
	watcher *watcher
	cursor  string // of the last message sent; empty until the game starts
}

// Watch streams a table until its game is over, or ctx ends.
func (all *Games) Watch(ctx context.Context, request *tablev1.WatchTableRequest, viewer Viewer) error {
	if !ids.Valid(request.GetTableId()) {
		return game.ErrNoSuchTable
	}
	c := all.cacheOf(request.GetTableId())
	t, release := c.use(request.GetTableId())
	defer release()
	c.subscribe()
	w := &watcher{userID: viewer.UserID, code: request.GetCode(), signal: make(chan struct{}, 1)}
	defer t.driver.setAlarm()
	defer t.audience.leave(w)

	s := &stream{shared: all.shared, table: t, viewer: viewer, watcher: w}
	opening, err := aside.Run(func() ([]*tablev1.WatchTableResponse, error) {
		return s.open(ctx, game.ParsePosition(request.GetCursor()))
	})
	if err != nil {
		return err
	}
	for _, message := range opening {
		if err := s.send(message); err != nil {
			return err
		}
	}
	if err := s.follow(ctx); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// open joins the audience, and returns the messages that bring the viewer from a cursor to the present.
func (s *stream) open(ctx context.Context, cursor game.Position) ([]*tablev1.WatchTableResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	// A game that was waiting for this player goes on first, so that their first prompt has its deadline.
	g, err := s.table.copy.change(ctx, func(g *game.Game) (*storedv1.LogEntry, error) { return g.Connect(s.viewer.UserID, s.store.Now()), nil })
	if err == nil && !g.Started() {
		err = s.viewer.CheckTable(ctx)
	}
	if err != nil {
		return nil, err
	}
	g = s.table.audience.join(s.watcher)
	s.table.driver.setAlarm()
	if !g.VisibleTo(s.watcher.userID, s.watcher.code) {
		return nil, game.ErrNoSuchTable
	}
	viewer := g.SeatOf(s.viewer.UserID)
	missed, err := s.missed(ctx, g, viewer, cursor)
	if len(missed) == 0 {
		return []*tablev1.WatchTableResponse{snapshot(g, viewer, s.store.Now())}, err
	}
	missed[len(missed)-1].Prompt = g.Prompt(viewer).Message()
	return missed, nil
}

// missed returns the updates after a cursor, or a heartbeat if there are none. It returns nothing if the game never
// was at the cursor, or if the viewer has taken their seat since: the cards that it held before are not theirs to see.
func (s *stream) missed(ctx context.Context, g *game.Game, viewer engine.Seat, cursor game.Position) (missed []*tablev1.WatchTableResponse, _ error) {
	if cursor == g.Head || !g.Started() {
		return []*tablev1.WatchTableResponse{heartbeat(g.Head.String(), s.store.Now())}, nil
	}
	if cursor.Entries == 0 || cursor.Entries >= g.Head.Entries {
		return nil, nil
	}
	log, err := s.store.Read(ctx, s.table.copy.tableID)
	if err != nil {
		return nil, err
	}
	seatedSince := false
	replayed, err := game.Replay(log[:min(len(log), int(g.Head.Entries))], func(step *game.Step) {
		if step.From == cursor || missed != nil {
			missed = append(missed, step.Update(viewer))
			seatedSince = seatedSince || step.Seats(s.viewer.UserID)
		}
	})
	if err != nil || replayed.Head != g.Head || seatedSince {
		return nil, err
	}
	return missed, nil
}

// follow sends the queue as it fills, and heartbeats while it does not. It returns what ended the stream.
func (s *stream) follow(ctx context.Context) (end error) {
	silence := time.NewTimer(heartbeatAfter)
	defer silence.Stop()
	for end == nil {
		if s.cursor == "" {
			silence.Reset(checkInterval)
		} else {
			silence.Reset(heartbeatAfter)
		}
		select {
		case <-ctx.Done():
			end = ctx.Err()
		case <-silence.C:
			end = s.sendHeartbeat(ctx)
		case <-s.watcher.signal:
			end = s.sendQueue()
		}
	}
	return end
}

// sendHeartbeat also ends the stream of a table that has closed without a game. A lobby that is down closes nothing.
func (s *stream) sendHeartbeat(ctx context.Context) error {
	if !s.table.copy.current().Started() {
		ctx, cancel := context.WithTimeout(ctx, checkInterval)
		defer cancel()
		if _, err := aside.Run(func() (any, error) { return nil, s.viewer.CheckTable(ctx) }); refusal.NoSuchTable.Matches(err) {
			return err
		}
	}
	return s.send(heartbeat(s.cursor, s.store.Now()))
}

// sendQueue sends all that is queued, and returns the stream's end if it has come.
func (s *stream) sendQueue() error {
	queue, end := s.table.audience.take(s.watcher)
	for _, d := range queue {
		if err := s.send(d.message); err != nil {
			return err
		}
		if !d.committed.IsZero() {
			s.metrics.delivery.Observe(s.store.Now().Sub(d.committed).Seconds())
		}
	}
	return end
}

func (s *stream) send(message *tablev1.WatchTableResponse) error {
	s.cursor = message.GetCursor()
	return s.viewer.Send(message)
}

func snapshot(g *game.Game, viewer engine.Seat, now time.Time) *tablev1.WatchTableResponse {
	return &tablev1.WatchTableResponse{
		Cursor:  g.Head.String(),
		Content: &tablev1.WatchTableResponse_Snapshot{Snapshot: g.Snapshot(viewer, now)},
		Prompt:  g.Prompt(viewer).Message(),
	}
}

func heartbeat(cursor string, now time.Time) *tablev1.WatchTableResponse {
	return &tablev1.WatchTableResponse{
		Cursor:  cursor,
		Content: &tablev1.WatchTableResponse_Heartbeat{Heartbeat: &tablev1.Heartbeat{ServerTime: timestamppb.New(now)}},
	}
}
