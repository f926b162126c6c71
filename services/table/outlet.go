package table

import (
	"errors"
	"io"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const heartbeatAfter = 7 * time.Second

// outlet is the sending end of a watcher. Its goroutine spends its life waiting in run, so the work is in
// other functions, whose frames are gone by then: see rpc.Handler.
type outlet struct {
	watcher
	table  *table
	stream tablev1.TableService_WatchTableServer
	cursor string // of the last message sent; empty until the game starts
	spent  []delivery
}

func newOutlet(t *table, stream tablev1.TableService_WatchTableServer) *outlet {
	userID := auth.CallerOf(stream.Context()).UserID
	return &outlet{watcher: watcher{userID: userID, signal: make(chan struct{}, 1)}, table: t, stream: stream}
}

// begin joins the table, and brings the client to the present.
func (o *outlet) begin(request *tablev1.WatchTableRequest) error {
	o.code = request.GetCode()
	opening, err := o.table.open(o.stream.Context(), &o.watcher, parsePosition(request.GetCursor()))
	if err != nil {
		return err
	}
	for _, message := range opening {
		if err := o.send(message); err != nil {
			return err
		}
	}
	return nil
}

// run sends the queue as it fills, and heartbeats while it does not.
func (o *outlet) run() (end error) {
	ctx, silence := o.stream.Context(), time.NewTimer(heartbeatAfter)
	defer silence.Stop()
	for end == nil {
		if o.cursor == "" {
			silence.Reset(lobbyInterval)
		} else {
			silence.Reset(heartbeatAfter)
		}
		select {
		case <-ctx.Done():
			end = ctx.Err()
		case <-silence.C:
			end = o.beat()
		case <-o.signal:
			end = o.flush()
		}
	}
	if errors.Is(end, io.EOF) {
		return nil
	}
	return end
}

func (o *outlet) beat() error {
	if err := o.table.checkOpen(o.stream.Context(), &o.watcher); err != nil {
		return err
	}
	return o.send(heartbeat(o.cursor, o.table.now()))
}

// flush sends all that is queued, and returns the stream's end if it has come.
func (o *outlet) flush() (end error) {
	o.spent, end = o.table.take(&o.watcher, o.spent)
	for i, d := range o.spent {
		if i == 0 {
			time.Sleep(d.hold)
		}
		if err := o.send(d.message); err != nil {
			return err
		}
		if d.hold == 0 {
			o.table.service.metrics.delivered(d.committed, o.table.now())
		}
	}
	clear(o.spent)
	return end
}

func (o *outlet) send(message *tablev1.WatchTableResponse) error {
	o.cursor = message.GetCursor()
	return o.stream.Send(message)
}
