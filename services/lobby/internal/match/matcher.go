// Package match is quick match. Each search keeps a ticket in the queue (search.go), and one replica at a
// time sorts the queue into groups (group.go) and seats them (matcher.go). Those who are left over may
// complete a waiting table (complete.go).
package match

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const (
	// Interval is how often the queue is matched.
	Interval = 500 * time.Millisecond
	// A round considers those who have waited longest.
	matchBatch    = 1000
	matchesAtOnce = 4
	// never is a wait for bots that does not end.
	never = time.Duration(math.MaxInt64)
)

// errWithdrawn means that a member of a group stopped searching, or their table changed, before it was seated.
var errWithdrawn = errors.New("a ticket or a table was withdrawn")

// Matcher turns the queue into tables.
type Matcher struct {
	Store    *store.Store
	Account  clusterv1.AccountServiceClient
	Rating   clusterv1.RatingServiceClient
	Settings *storedv1.TableSettings // of every table that it opens or completes
	BotWait  time.Duration
}

// SeatGroups seats the groups that the queue holds. Their streams, or failing those the tables' checks,
// start the games.
func (m Matcher) SeatGroups(ctx context.Context) error {
	userIDs, err := m.Store.Queue.First(ctx, matchBatch)
	if len(userIDs) == 0 {
		return err
	}
	return m.Store.WithLease(ctx, "match", func() error {
		stored, err := m.Store.Queue.Tickets(ctx, userIDs)
		if err != nil {
			return err
		}
		queue := make([]ticket, len(stored))
		for i, t := range stored {
			queue[i] = ticket{t}
		}
		// Four searchers come before a waiting table, so that sitting at one is no way to jump the queue or to
		// draw a stranger from it. Either comes before bots.
		fours := formGroups(queue, m.Store.Now(), never)
		foursErr := m.seatAll(ctx, fours)
		queue, tablesErr := m.completeTables(ctx, without(queue, fours...))
		return errors.Join(foursErr, tablesErr, m.seatAll(ctx, formGroups(queue, m.Store.Now(), m.BotWait)))
	})
}

func (m Matcher) seatAll(ctx context.Context, groups [][]ticket) error {
	var work errgroup.Group
	work.SetLimit(matchesAtOnce)
	for _, group := range groups {
		work.Go(func() error { return m.seat(ctx, group) })
	}
	return work.Wait()
}

// seat opens a table for a group, in seats drawn by lot. Its first member is the host, and chooses the bots.
func (m Matcher) seat(ctx context.Context, group []ticket) error {
	_, err := m.Store.Tables.Update(ctx, func(tx *store.Tx) (t *seating.Table, err error) {
		t = tx.NewTable(m.Settings)
		for i, lot := range rand.Perm(seating.Seats) {
			switch seat := gamev1.Seat_SEAT_NORTH + gamev1.Seat(lot); {
			case i >= len(group):
				err = t.AddBot(t.HostId, group[0].BotLevel, seat, tx.Now())
			case tx.HasTicket(group[i].MatchTicket):
				err = t.Join(group[i].Person, seat, tx.Now())
			default:
				err = errWithdrawn
			}
			if err != nil {
				return nil, err
			}
		}
		return t, nil
	})
	if errors.Is(err, errWithdrawn) || errors.Is(err, store.ErrStopped) {
		return nil
	}
	return err
}
