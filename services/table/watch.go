package table

import (
	"context"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

const (
	// lobbyInterval is how often a stream asks whether its table, which has no game yet, is still open.
	lobbyInterval = 2 * time.Second
	openTimeout   = 10 * time.Second
)

// WatchTable streams a table.
func (s *Service) WatchTable(request *tablev1.WatchTableRequest, stream tablev1.TableService_WatchTableServer) error {
	if !ids.Valid(request.GetTableId()) {
		return errNoSuchTable
	}
	t := s.use(request.GetTableId())
	defer t.release()
	s.subscribe(t.partition)
	o := newOutlet(t, stream)
	defer t.leave(&o.watcher)
	if err := o.begin(request); err != nil {
		return err
	}
	return o.run()
}

// open admits a watcher, and returns the messages that bring it from its cursor to the present.
func (t *table) open(ctx context.Context, w *watcher, cursor position) ([]*tablev1.WatchTableResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	// A game that was waiting for this player goes on first, so that their first prompt has its deadline.
	g, err := t.change(ctx, func(g *game) (*storedv1.LogEntry, error) {
		if at := g.seatOf(w.userID); g.waiting() && at != spectator && g.seats[at].inPerson() {
			return resumeEntry(t.now().Add(g.turnTime())), nil
		}
		return nil, nil
	})
	if err == nil && !g.started() {
		_, err = t.service.askLobby(ctx, t.id, w.userID, w.code)
	}
	if err != nil {
		return nil, err
	}
	if g = t.join(w); !g.started() {
		return []*tablev1.WatchTableResponse{heartbeat("", t.now())}, nil
	}
	if !g.visibleTo(w.userID, w.code) {
		return nil, errNoSuchTable
	}
	return t.resume(ctx, &g, g.seatOf(w.userID), cursor)
}

func (t *table) resume(ctx context.Context, g *game, viewer engine.Seat, cursor position) ([]*tablev1.WatchTableResponse, error) {
	var missed []*tablev1.WatchTableResponse
	if cursor == g.head {
		missed = append(missed, heartbeat(cursor.String(), t.now()))
	} else if cursor.entries > 0 && cursor.entries < g.head.entries {
		log, err := t.partition.readAll(ctx, t.id)
		if err != nil {
			return nil, err
		}
		replayed, err := replay(log[:min(len(log), int(g.head.entries))], func(s *step) {
			if s.from == cursor || missed != nil {
				missed = append(missed, s.update(viewer))
			}
		})
		if err != nil {
			return nil, err
		}
		if replayed.head != g.head {
			missed = nil
		}
	}
	if missed == nil {
		return []*tablev1.WatchTableResponse{snapshotMessage(g, viewer, t.now())}, nil
	}
	missed[len(missed)-1].Prompt = g.prompt(viewer).message()
	return missed, nil
}

// checkOpen ends the watch of a table that has no game and has closed. A lobby that is down closes nothing.
func (t *table) checkOpen(ctx context.Context, w *watcher) error {
	if g := t.current(); g.started() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, lobbyInterval)
	defer cancel()
	if _, err := t.service.askLobby(ctx, t.id, w.userID, w.code); refusal.NoSuchTable.Matches(err) {
		return err
	}
	return nil
}

func (s *Service) askLobby(ctx context.Context, tableID, userID, code string) (*clusterv1.CheckTableResponse, error) {
	return s.env.Lobby.CheckTable(ctx, &clusterv1.CheckTableRequest{TableId: tableID, UserId: userID, Code: code})
}

func snapshotMessage(g *game, viewer engine.Seat, now time.Time) *tablev1.WatchTableResponse {
	return &tablev1.WatchTableResponse{
		Cursor:  g.head.String(),
		Content: &tablev1.WatchTableResponse_Snapshot{Snapshot: g.snapshot(viewer, now)},
		Prompt:  g.prompt(viewer).message(),
	}
}

func heartbeat(cursor string, now time.Time) *tablev1.WatchTableResponse {
	return &tablev1.WatchTableResponse{
		Cursor:  cursor,
		Content: &tablev1.WatchTableResponse_Heartbeat{Heartbeat: &tablev1.Heartbeat{ServerTime: timestamppb.New(now)}},
	}
}
