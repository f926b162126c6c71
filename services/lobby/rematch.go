package lobby

import (
	"context"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// rematchHold is how long a rematch keeps seats for the players who have not answered.
const rematchHold = 2 * time.Minute

// Rematch seats the caller at the successor of a finished table.
func (s *Service) Rematch(ctx context.Context, request *lobbyv1.RematchRequest) (*lobbyv1.RematchResponse, error) {
	caller := auth.CallerOf(ctx)
	found, err := s.find(ctx, caller.UserID, request.TableId, "")
	if err != nil {
		return nil, err
	}
	if found.State == playing && found.hasPlayer(caller.UserID) {
		if found, err = s.reconcile(ctx, found); err != nil {
			return nil, err
		}
	}
	switch {
	case !found.hasPlayer(caller.UserID):
		return nil, errNotSeated
	case found.State != finished:
		return nil, refusal.GameNotOver.New("This table's game is not over; ask for a rematch when it is.")
	}
	if err := s.spend(ctx, openLimit, caller.UserID, 1); err != nil {
		return nil, err
	}
	t, err := s.seat(ctx, caller.UserID, func(tx *txn) (*table, error) {
		next, err := tx.successor(found.Id, caller)
		if err != nil {
			return nil, err
		}
		player := playerFor(caller, found.seatOf(caller.UserID))
		if next.at(player.Seat) != nil {
			player.Seat = anySeat
		}
		return next, next.join(player, s.store.now())
	})
	if err != nil {
		return nil, err
	}
	return &lobbyv1.RematchResponse{Table: t.view(caller.UserID), Seat: t.seatOf(caller.UserID)}, nil
}

// successor returns the table of a rematch. If there is none, or everybody has left it, it opens one
// with the same settings and bots, and invites the other players.
func (tx *txn) successor(oldID string, asker auth.Caller) (*table, error) {
	old, err := tx.table(oldID)
	if err != nil {
		return nil, err
	} else if old == nil {
		return nil, errNoSuchTable
	}
	if old.RematchId != "" {
		if next, err := tx.table(old.RematchId); err != nil || next != nil && next.live() {
			return next, err
		}
	}
	next, err := tx.newTable(old.Settings)
	if err != nil {
		return nil, err
	}
	for _, player := range old.Players {
		if player.UserId == "" {
			next.Players = append(next.Players, player)
		} else if old.hasPlayer(player.UserId) {
			// The asker's own invitation goes as they sit down.
			next.Invitations = append(next.Invitations, &storedv1.TableInvitation{
				UserId: player.UserId, Sender: personFor(asker), RematchOf: oldID, ExpireTime: tx.store.in(rematchHold),
			})
		}
	}
	old.RematchId = next.Id
	return next, tx.save(old)
}

func (t *table) keepsSeatFor(userID string) bool { return t.invitation(userID).GetRematchOf() != "" }

// spareSeats counts the free seats that are not kept for a rematch's players.
func (t *table) spareSeats() int {
	spare := tableSize - len(t.Players)
	for _, invitation := range t.Invitations {
		if invitation.RematchOf != "" {
			spare--
		}
	}
	return spare
}
