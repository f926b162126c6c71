// Package chat decides what may be said, where and by whom, and what a stream has yet to show.
package chat

import (
	"context"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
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
	requestID string
	life      time.Duration // of the history that it joins
}

// NewDraft checks a request's text and id. ToRoom or ToTable must follow.
func NewDraft(sender *lobbyv1.Person, request *lobbyv1.SendChatRequest) (*Draft, error) {
	text, err := clean(request.Text)
	if err != nil {
		return nil, err
	}
	if len(request.RequestId) > maxRequestID {
		return nil, refusal.BadRequest.New("Keep request_id within %d bytes.", maxRequestID)
	}
	return &Draft{&lobbyv1.ChatMessage{Id: ids.New(), Sender: sender, Text: text}, request.RequestId, historyLife}, nil
}

// ToRoom addresses the message to a room.
func (d *Draft) ToRoom(roomID string) { d.message.RoomId = roomID }

// ToTable addresses the message to a table, unless its host has removed the sender.
func (d *Draft) ToTable(t *seating.Table) error {
	if t.Bars(d.message.Sender.UserId) {
		return seating.ErrBarred
	}
	if !t.Live() {
		d.life = store.EndedTableLife
	}
	d.message.TableId = t.Id
	return nil
}

// Send adds the message to its history and returns it, unless the sender's account is muted.
func (d *Draft) Send(ctx context.Context, chats store.Chats, sender *clusterv1.User) (*lobbyv1.ChatMessage, error) {
	if sender.MuteEndTime != nil {
		end := sender.MuteEndTime.AsTime().Format(time.RFC3339)
		return nil, refusal.Muted.New("An operator has muted you until %s.", end).With(map[string]string{"end_time": end})
	}
	d.message.SendTime = convert.Time(chats.Now().UnixMilli())
	return chats.Add(ctx, d.message, d.requestID, d.life)
}

// Cursor is the last message that a reader has had from one history.
type Cursor struct {
	id       string
	sendTime time.Time
}

// Advance returns the messages that follow the cursor, and the cursor at the end of them.
func (c Cursor) Advance(history []*lobbyv1.ChatMessage) ([]*lobbyv1.ChatMessage, Cursor) {
	if len(history) == 0 {
		return nil, Cursor{}
	}
	next := slices.IndexFunc(history, func(m *lobbyv1.ChatMessage) bool { return m.Id == c.id }) + 1
	if next == 0 { // the cursor's message has gone, which a deleted account's does before older ones
		for next < len(history) && history[next].SendTime.AsTime().Before(c.sendTime) {
			next++
		}
	}
	last := history[len(history)-1]
	return history[next:], Cursor{last.Id, last.SendTime.AsTime()}
}
