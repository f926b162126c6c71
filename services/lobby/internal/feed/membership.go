package feed

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/corazones-online/corazones/services/lobby/internal/rooms"
)

const (
	// membershipLife is how long a stream trusts that its user is in the club, in case club failed to say otherwise.
	membershipLife  = time.Minute
	membershipRetry = 5 * time.Second
)

// checkMembership ends the stream of somebody who is no longer in the room's club. While club is down it goes on.
func (w *watcher) checkMembership(ctx context.Context) error {
	_, err := w.rooms.Enter(ctx, w.UserID, w.RoomID)
	if errors.Is(err, rooms.ErrNoSuchRoom) {
		return err
	}
	wait := membershipLife - rand.N(membershipLife/4)
	if err != nil {
		wait = membershipRetry
	}
	w.membershipDue = time.After(wait)
	return nil
}
