package table

import (
	"context"
	"errors"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/role"
)

const (
	// deliveryLease is how long a delivery is left to one replica, and so the pause between tries.
	deliveryLease = 3 * time.Second
	couriers      = 4
	outboxQueue   = 256

	// A refused result is tried again now and then, since a repair or a later version of rating may take it.
	retryRefused = time.Minute
	// keepInvalid is how long a result is kept that rating says can never be recorded. No other is dropped.
	keepInvalid = 7 * 24 * time.Hour
)

var errSetAside = errors.New("the result is set aside")

// outbox hands ended games to one other role until it confirms them. Lobby and rating have one each,
// so neither waits for the other. The truth is a schedule in Redis; the queue only saves a wait.
type outbox struct {
	schedule schedule
	queue    chan string
	deliver  func(context.Context, *game, *clusterv1.GameResult) error
}

type outboxes []*outbox

func (s *Service) newOutboxes() outboxes {
	return outboxes{
		{lobbyOutbox, make(chan string, outboxQueue), s.closeTable},
		{ratingOutbox, make(chan string, outboxQueue), s.recordGame},
	}
}

func (all outboxes) offer(tableID string) {
	for _, o := range all {
		o.offer(tableID)
	}
}

func (o *outbox) offer(tableID string) {
	select {
	case o.queue <- tableID:
	default: // it will be claimed when its lease ends
	}
}

func (s *Service) runOutbox(o *outbox) {
	s.work.start(func(ctx context.Context) {
		role.Every(ctx, s.env.Log, "claim ended games", time.Second, func(ctx context.Context) error {
			_, err := s.claimDue(ctx, o.schedule, deliveryLease, func() int { return cap(o.queue) - len(o.queue) }, o.offer)
			return err
		})
	})
	for range couriers {
		s.work.start(func(ctx context.Context) {
			for {
				select {
				case <-ctx.Done():
					return
				case tableID := <-o.queue:
					if err := s.deliver(ctx, o, tableID); err != nil && !errors.Is(err, errSetAside) {
						s.warn(ctx, "cannot hand over an ended game yet", tableID, err)
						pause(ctx, retryPause)
					}
				}
			}
		})
	}
}

func (s *Service) deliver(ctx context.Context, o *outbox, tableID string) error {
	ctx, cancel := context.WithTimeout(ctx, keepTimeout)
	defer cancel()
	p := s.partitionOf(tableID)
	log, err := p.readAll(ctx, tableID)
	if err != nil {
		return err
	}
	if len(log) > 0 {
		g, result, err := record(log)
		// A failover may have taken the ending back, and the outbox's entry with it.
		if err != nil || !g.ended() {
			return err
		}
		if err := o.deliver(ctx, &g, result); err != nil {
			return err
		}
	}
	return p.settle(ctx, o.schedule, tableID)
}

func (s *Service) closeTable(ctx context.Context, g *game, result *clusterv1.GameResult) error {
	_, err := s.env.Lobby.CloseTable(ctx, &clusterv1.CloseTableRequest{TableId: result.GetTableId(), LeaverIds: g.leavers()})
	return err
}

func (s *Service) recordGame(ctx context.Context, _ *game, result *clusterv1.GameResult) error {
	_, err := s.env.Rating.RecordGame(ctx, &clusterv1.RecordGameRequest{Result: result})
	code := status.Code(err)
	if code != codes.InvalidArgument && code != codes.Internal && code != codes.ResourceExhausted {
		return err
	}
	tableID, now := result.GetTableId(), s.env.Redis.Now()
	if code == codes.InvalidArgument && now.Sub(result.GetEndTime().AsTime()) > keepInvalid {
		s.env.Log.Error("rating has refused a result for a week, and it is dropped", "table", tableID, "error", err)
		return nil
	}
	s.refusals.Do(func() {
		s.env.Log.Error("rating refuses a result, and it is set aside", "table", tableID, "error", err)
	})
	if err := s.partitionOf(tableID).putAside(ctx, tableID, now.Add(retryRefused)); err != nil {
		return err
	}
	return errSetAside
}
