// Package chat decides what may be said, where and by whom, and what a stream has yet to show.
package chat

import (
	"context"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const (
	// historyLife is how long a history outlasts its latest message, unless its table ends first.
	historyLife  = 24 * time.Hour
	maxRequestID = 64
)

// Draft is a message that has been checked and not yet sent.
type Draft struct {
	message   *lobbyv1.ChatMessage
	senderID  string
	requestID string
	table     *seating.Table // nil in a room
}

// NewDraft checks a request's text and id. ToRoom or ToTable must follow.
func NewDraft(senderID string, request *lobbyv1.SendChatRequest) (*Draft, error) {
	text, err := clean(request.Text)
	if err != nil {
		return nil, err
	}
	if len(request.RequestId) > maxRequestID {
		return nil, refusal.BadRequest.New("Keep request_id within %d bytes.", maxRequestID)
	}
	return &Draft{message: &lobbyv1.ChatMessage{Id: ids.New(), Text: text}, senderID: senderID, requestID: request.RequestId}, nil
}

// ToRoom addresses the message to a room.
func (d *Draft) ToRoom(roomID string) { d.message.RoomId = roomID }

// ToTable addresses the message to a table, unless its host has removed the sender.
func (d *Draft) ToTable(t *seating.Table) error {
	if t.Bars(d.senderID) {
		return seating.ErrBarred
	}
	d.table, d.message.TableId, d.message.BySpectator = t, t.Id, !plays(t, d.senderID)
	return nil
}

// Send adds the message to its history and returns it, if the sender may speak there. It goes by their account
// as it is now, since a token can be older than a ban, a new name or a guest's registering.
func (d *Draft) Send(ctx context.Context, chats store.Chats, sender *clusterv1.User) (*lobbyv1.ChatMessage, error) {
	if err := d.check(sender); err != nil {
		return nil, err
	}
	d.message.Sender, d.message.SendTime = convert.Person(d.senderID, sender), convert.Time(chats.Now().UnixMilli())
	line, life := &storedv1.ChatLine{Message: d.message}, historyLife
	switch {
	case sender.Guest:
		line.Audience = players
	case d.message.BySpectator && d.table.Live() && d.table.Settings.GetQuietSpectators():
		line.Audience = spectators
	}
	if d.table != nil && !d.table.Live() {
		life = store.EndedTableLife
	}
	return chats.Add(ctx, line, d.requestID, life)
}

func (d *Draft) check(sender *clusterv1.User) error {
	switch {
	case sender.Banned:
		return refusal.Banned.New("A moderator has banned this account.")
	case sender.Guest && (d.table == nil || d.message.BySpectator):
		return refusal.NotForGuests.New("A guest can chat only at their own table; register to chat here.")
	case sender.MuteEndTime != nil:
		end := sender.MuteEndTime.AsTime().Format(time.RFC3339)
		return refusal.Muted.New("A moderator has muted you until %s.", end).With(map[string]string{"end_time": end})
	}
	return nil
}
