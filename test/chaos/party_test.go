//go:build linux

package chaos

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// stuckAfter is how long a game may go without an acknowledged move.
const stuckAfter = 3 * time.Minute

// party is people who play game after game together, with bots in any other seats, and an onlooker.
type party struct {
	*run
	people   []*client // the host first
	onlooker *client
	target   int32

	game   *history
	lastID string // of the table before
}

// play plays one game and returns its history, as far as it went.
func (p *party) play(ctx context.Context) (*history, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stuck := time.AfterFunc(stuckAfter, cancel)
	defer stuck.Stop()
	for _, c := range p.people {
		c.moved = func() { stuck.Reset(stuckAfter) }
	}
	h := &history{life: span{from: time.Now()}, viewers: []*viewer{{seat: spectator}}}
	for seat := range p.people {
		h.viewers = append(h.viewers, &viewer{seat: seat})
	}
	p.game = h
	err := p.sit(ctx)
	// A Redis failure can take back the end of a game. Its players then come back and finish it again.
	for over := false; err == nil && !over; {
		if err = p.attend(ctx); err == nil {
			h.log, err = p.readLog(ctx, h.tableID)
			steps, illegal := replay(h.log)
			over = illegal != nil || len(steps) == 0 || steps[len(steps)-1].over
		}
	}
	if err != nil {
		h.log, _ = p.readLog(context.WithoutCancel(ctx), h.tableID) // to show how far it got
	}
	h.life.to, h.failures, p.lastID = time.Now(), p.failuresSoFar(), h.tableID
	return h, err
}

func (p *party) sit(ctx context.Context) error {
	for _, c := range append([]*client{p.onlooker}, p.people...) {
		if err := c.refresh(ctx); err != nil {
			return fmt.Errorf("Refresh: %w", err)
		}
	}
	err := p.takeSeat(ctx, p.people[0], func(ctx context.Context, conn *grpc.ClientConn) error {
		opened, err := lobbyv1.NewLobbyServiceClient(conn).OpenTable(ctx, &lobbyv1.OpenTableRequest{Rules: &gamev1.Rules{TargetScore: p.target}})
		p.game.tableID = opened.GetTable().GetId()
		return err
	})
	if err != nil {
		return fmt.Errorf("OpenTable: %w", err)
	}
	// One guest asks for two seats at the same moment.
	guest, joined := p.people[1], make(chan error, 1)
	go func() { joined <- guest.call(ctx, p.filler(1)) }()
	if err := p.trySecondSeat(ctx, guest, func() {
		if <-joined == nil {
			p.game.seats = append(p.game.seats, tenure{span{from: time.Now()}, guest.userID, p.game.tableID})
		}
	}); err != nil {
		return err
	}
	return p.fill(ctx)
}

// fill takes the seats after the host's. It can be done again.
func (p *party) fill(ctx context.Context) error {
	for seat := 1; seat < 4; seat++ {
		var err error
		if seat < len(p.people) {
			err = p.takeSeat(ctx, p.people[seat], p.filler(seat))
		} else {
			err = p.people[0].insist(ctx, p.filler(seat))
		}
		// After a Redis failure the table may be gone, or its game over. The checker judges what follows.
		if err != nil && !p.failedSince(p.game.life.from) {
			return fmt.Errorf("filling seat %d: %w", seat, err)
		}
	}
	return nil
}

func (p *party) filler(seat int) func(context.Context, *grpc.ClientConn) error {
	tableID, at := p.game.tableID, gamev1.Seat_SEAT_NORTH+gamev1.Seat(seat)
	return func(ctx context.Context, conn *grpc.ClientConn) (err error) {
		if lobby := lobbyv1.NewLobbyServiceClient(conn); seat < len(p.people) {
			_, err = lobby.JoinTable(ctx, &lobbyv1.JoinTableRequest{TableId: tableID, Seat: at})
		} else {
			_, err = lobby.AddBot(ctx, &lobbyv1.AddBotRequest{TableId: tableID, Seat: at, Level: gamev1.BotLevel_BOT_LEVEL_EASY})
		}
		return err
	}
}

// takeSeat waits for the lobby to hear that the last game is over, and leaves any table that an
// unanswered request has opened.
func (p *party) takeSeat(ctx context.Context, c *client, request func(context.Context, *grpc.ClientConn) error) error {
	for {
		err := c.insist(ctx, request)
		if err == nil {
			p.game.seats = append(p.game.seats, tenure{span{from: time.Now()}, c.userID, p.game.tableID})
		}
		if !refusal.AlreadySeated.Matches(err) || !sleep(ctx, retryPause) {
			return err
		}
		if other := refusal.Info(err).GetMetadata()["table_id"]; other != p.lastID {
			if err := c.leave(ctx, other); err != nil {
				return err
			}
		}
	}
}

// trySecondSeat asks for a table of the client's own, and if that is granted notes it and leaves.
func (p *party) trySecondSeat(ctx context.Context, c *client, beforeLeaving func()) error {
	var tableID string
	err := c.call(ctx, func(ctx context.Context, conn *grpc.ClientConn) error {
		opened, err := lobbyv1.NewLobbyServiceClient(conn).OpenTable(ctx, &lobbyv1.OpenTableRequest{Unrated: true})
		tableID = opened.GetTable().GetId()
		return err
	})
	granted := time.Now()
	beforeLeaving()
	if passing(err) || refusal.AlreadySeated.Matches(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("OpenTable: %w", err)
	}
	p.game.seats = append(p.game.seats, tenure{span{granted, time.Now()}, c.userID, tableID})
	return c.leave(ctx, tableID)
}

func (c *client) leave(ctx context.Context, tableID string) error {
	err := c.insist(ctx, func(ctx context.Context, conn *grpc.ClientConn) error {
		_, err := lobbyv1.NewLobbyServiceClient(conn).LeaveTable(ctx, &lobbyv1.LeaveTableRequest{TableId: tableID})
		return err
	})
	if err == nil || refusal.NoSuchTable.Matches(err) {
		return nil
	}
	return fmt.Errorf("LeaveTable: %w", err)
}

// attend has everybody watch the table until their streams end.
func (p *party) attend(ctx context.Context) error {
	h := p.game
	group, ctx := errgroup.WithContext(ctx)
	for i, c := range append([]*client{p.onlooker}, p.people...) {
		group.Go(func() error {
			err := c.watch(ctx, h.tableID, h.viewers[i])
			if err == nil || refusal.NoSuchTable.Matches(err) && p.failedSince(h.life.from) {
				return nil
			}
			return fmt.Errorf("WatchTable: %w", err)
		})
	}
	group.Go(func() error {
		if p.awaitSteady(); p.failedSince(h.life.from) { // it may have taken seats back
			if err := p.fill(ctx); err != nil {
				return err
			}
		}
		return p.trySecondSeat(ctx, p.people[1], func() {})
	})
	return group.Wait()
}
