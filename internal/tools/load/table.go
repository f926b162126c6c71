package load

import (
	"context"
	"slices"
	"time"

	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

const (
	seats = 4
	// idlePace keeps a table's clock from running out while the others are being seated.
	idlePace = 10 * time.Second
	// failurePause keeps a table that fails from failing in a tight loop.
	failurePause = 250 * time.Millisecond
)

// table is four players who play one game after another, one move at a time.
type table struct {
	*run
	number  int
	players []*player // north first

	id          string // empty between games
	games       int    // that have ended
	watching    bool
	mayBeSeated bool // a failure may have left some of them in seats
}

// begin brings the table to where the counted time finds it.
func (t *table) begin(ctx context.Context) error {
	if err := t.prepare(ctx); err != nil {
		return err
	}
	for _, p := range t.players {
		p.settle()
	}
	if t.Churn {
		return t.headStart(ctx)
	}
	return nil
}

// play makes a move at each beat of the pace until the counted time ends.
func (t *table) play(ctx context.Context) {
	for !isClosed(t.started) && ctx.Err() == nil {
		select {
		case <-t.started:
		case <-ctx.Done():
		case <-time.After(idlePace):
			t.step(ctx)
		}
	}
	if ctx.Err() != nil {
		return
	}
	// Beats are fixed in advance, so a slow server is not offered less work. Each table has its own phase.
	due := t.start.Add(t.Pace * time.Duration(t.number) / time.Duration(t.Tables))
	for end := t.start.Add(t.Duration); due.Before(end) && t.pause(ctx, time.Until(due)); due = due.Add(t.Pace) {
		t.step(ctx)
	}
}

// pause waits, and reports whether the run goes on.
func (t *table) pause(ctx context.Context, wait time.Duration) bool {
	if wait > 0 {
		select {
		case <-time.After(wait):
		case <-t.ended:
		case <-ctx.Done():
		}
	}
	return !isClosed(t.ended) && ctx.Err() == nil
}

// step makes one move, or after a failure sees to it that the next step starts from fresh snapshots.
func (t *table) step(ctx context.Context) {
	err := t.prepare(ctx)
	if err == nil {
		err = t.move(ctx)
	}
	if err == nil && t.Churn {
		err = t.maybeChat(ctx)
	}
	if err == nil {
		return
	}
	if _, counted := status.FromError(err); !counted {
		t.meter.fail(err)
	}
	t.stopWatching()
	if refusal.NoSuchTable.Matches(err) || refusal.NotSeated.Matches(err) {
		t.id, t.mayBeSeated = "", true
	}
	t.pause(ctx, max(client.RetryAfter(err), failurePause))
}

// prepare does whatever must come before a pass or a play: sitting down, watching and getting ready.
func (t *table) prepare(ctx context.Context) (err error) {
	for err == nil {
		switch mover := t.mover(); {
		case t.id == "":
			err = t.sit(ctx)
		case !t.watching:
			err = t.watch(ctx)
		case t.players[0].over:
			err = t.finish(ctx)
		case mover < 0:
			t.id, t.mayBeSeated = "", true // with nobody to move, these are no longer the four who play here
			return errOutOfStep
		case t.players[mover].prompt.GetAction() == tablev1.Action_ACTION_READY:
			_, err = t.answer(ctx)
		default:
			return nil
		}
	}
	return err
}

func (t *table) mover() int {
	return slices.IndexFunc(t.players, func(p *player) bool { return p.prompt != nil })
}

func (t *table) move(ctx context.Context) error {
	counted := isClosed(t.started)
	took, err := t.answer(ctx)
	if err == nil && counted {
		t.meter.record(took)
	}
	return err
}

// answer answers the first open prompt, and returns how long it took until all four had seen that.
func (t *table) answer(ctx context.Context) (time.Duration, error) {
	mover, sent := t.mover(), time.Now()
	if err := t.players[mover].answer(ctx, t.id); err != nil {
		return 0, err
	}
	for i, p := range t.players {
		if err := p.see(seatAt(mover), i == mover, sent); err != nil {
			return 0, err
		}
	}
	return time.Since(sent), nil
}

func (t *table) sit(ctx context.Context) error {
	if err := t.each(func(p *player) error { return p.comeBack(ctx, t.Password) }); err != nil {
		return err
	}
	if t.mayBeSeated {
		if err := t.leave(ctx); err != nil {
			return err
		}
	}
	if err := t.each(func(p *player) error { return p.showRoom(ctx) }); err != nil {
		return err
	}
	t.mayBeSeated = true
	opened, err := t.players[0].Lobby.OpenTable(ctx, &lobbyv1.OpenTableRequest{
		TurnTime: durationpb.New(max(time.Minute, (seats+1)*t.Pace)), Private: t.Private, Unrated: t.Private, Rules: t.rules(),
	})
	if err != nil {
		return err
	}
	for i := 1; i < seats; i++ {
		request := &lobbyv1.JoinTableRequest{TableId: opened.GetTable().GetId(), Code: opened.GetTable().GetCode(), Seat: seatAt(i)}
		if _, err := t.players[i].Lobby.JoinTable(ctx, request); err != nil {
			return err
		}
	}
	t.id, t.mayBeSeated = opened.GetTable().GetId(), false
	return nil
}

func (t *table) watch(ctx context.Context) error {
	err := t.each(func(p *player) error { return p.showTable(ctx, t.id) })
	if err == nil {
		err = t.each(func(p *player) error { return p.watch(ctx, t.id) })
	}
	t.watching = err == nil
	return err
}

// finish follows a game that all four have seen end.
func (t *table) finish(ctx context.Context) error {
	t.stopWatching()
	ended := t.id
	t.id = ""
	t.games++
	if err := t.each(func(p *player) error { return p.showResult(ctx, ended) }); err != nil || !t.Churn {
		return err
	}
	return t.turnOver(ctx)
}

// each stops at the first player who fails.
func (t *table) each(do func(*player) error) error {
	for _, p := range t.players {
		if err := do(p); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) stopWatching() {
	t.watching = false
	for _, p := range t.players {
		if p.stop != nil {
			p.stop()
		}
	}
}

func (t *table) leave(ctx context.Context) error {
	t.stopWatching()
	return t.each(func(p *player) error { return p.leave(ctx) })
}

func seatAt(index int) gamev1.Seat { return gamev1.Seat_SEAT_NORTH + gamev1.Seat(index) }
