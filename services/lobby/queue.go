package lobby

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	matchInterval = 500 * time.Millisecond
	// A round considers those who have waited longest.
	matchBatch    = 1000
	matchesAtOnce = 4
)

// errWithdrawn means that a member of a group stopped searching before it was seated.
var errWithdrawn = errors.New("a ticket was withdrawn")

// matchPlayers seats the groups that the queue holds. Their streams, or failing those the tables'
// checks, start the games.
func (s *Service) matchPlayers(ctx context.Context) error {
	userIDs, err := s.store.redis.ZRange(ctx, s.store.keys.queue(), 0, matchBatch-1).Result()
	if len(userIDs) == 0 {
		return err
	}
	return s.store.alone(ctx, "match", func() error {
		queue, err := s.store.tickets(ctx, userIDs)
		if err != nil {
			return err
		}
		var seating errgroup.Group
		seating.SetLimit(matchesAtOnce)
		for _, group := range match(queue, s.store.now(), s.botWait) {
			seating.Go(func() error {
				err := s.store.transact(ctx, func(tx *txn) error { return s.seatGroup(tx, group) })
				if errors.Is(err, errWithdrawn) || errors.Is(err, errStopped) {
					return nil
				}
				return err
			})
		}
		return seating.Wait()
	})
}

// seatGroup opens a standard table for a group, in seats drawn by lot.
func (s *Service) seatGroup(tx *txn, group []ticket) error {
	room, err := s.rooms.find("")
	if err != nil {
		return err
	}
	settings, err := readSettings(room.ID, &lobbyv1.OpenTableRequest{})
	if err != nil {
		return err
	}
	t, err := tx.newTable(settings)
	if err != nil {
		return err
	}
	for i, lot := range rand.Perm(tableSize) {
		seat := gamev1.Seat_SEAT_NORTH + gamev1.Seat(lot)
		player := newBot(group[0].BotLevel, seat)
		if i < len(group) {
			if stored, err := tx.get(s.store.keys.ticket(group[i].userID())); err != nil {
				return err
			} else if stored != group[i].stored {
				return errWithdrawn
			}
			player = &gamev1.Player{Seat: seat, UserId: group[i].userID(), Name: group[i].GetPerson().GetName()}
		}
		if err := t.sit(player, s.store.now()); err != nil {
			return err
		}
	}
	if err := tx.startIfFull(t); err != nil {
		return err
	}
	return tx.save(t)
}

// tickets reads those of some users' tickets that this version can, and takes the users whose tickets
// have expired out of the queue. If one has just come back, their next renewal returns them to it.
func (s *store) tickets(ctx context.Context, userIDs []string) (queue []ticket, err error) {
	values, err := s.getEach(ctx, s.keys.ticket, userIDs)
	var gone []any
	for i, value := range values {
		if t := (ticket{&storedv1.MatchTicket{}, value}); value == "" {
			gone = append(gone, userIDs[i])
		} else if decode(value, t.MatchTicket) == nil {
			queue = append(queue, t)
		}
	}
	if len(gone) > 0 {
		err = s.redis.ZRem(ctx, s.keys.queue(), gone...).Err()
	}
	return queue, err
}

// dropTicket ends a search, so that the user's next one starts afresh.
func (tx *txn) dropTicket(userID string) {
	tx.do("DEL", tx.store.keys.waited(userID))
	tx.do("DEL", tx.store.keys.ticket(userID))
	tx.do("ZREM", tx.store.keys.queue(), userID)
}
