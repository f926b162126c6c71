package feed

import (
	"context"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/convert"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// readAccount follows the viewer's own account, which can change under an open stream: they may be muted, or be
// a guest who registers and is to be in the room under their new name.
func (w *watcher) readAccount(ctx context.Context, update *lobbyv1.View) error {
	user := w.relations.users[w.UserID]
	if user == nil {
		return nil
	}
	if user.MuteEndTime != nil {
		update.MuteEndTime = replace(&w.shown.MuteEndTime, user.MuteEndTime)
	} else if w.shown.MuteEndTime != nil {
		update.MuteEndTime, w.shown.MuteEndTime = &timestamppb.Timestamp{}, nil // 1970 is past by any client's clock
	}
	visit := store.VisitOf(convert.Person(w.UserID, user), w.RoomID)
	if visit == w.Visit {
		return nil
	}
	w.presence.Depart(ctx, w.Visit)
	w.Visit = visit
	return w.presence.Arrive(ctx, visit)
}
