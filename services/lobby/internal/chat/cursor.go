package chat

import (
	"slices"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// Cursor is the last message that a reader has had from one history.
type Cursor struct {
	id       string
	sendTime time.Time
}

// Advance returns the messages that follow the cursor, and the cursor at the end of them.
func (c Cursor) Advance(history []*storedv1.ChatLine) ([]*storedv1.ChatLine, Cursor) {
	if len(history) == 0 {
		return nil, Cursor{}
	}
	next := slices.IndexFunc(history, func(line *storedv1.ChatLine) bool { return line.Message.Id == c.id }) + 1
	if next == 0 { // the cursor's message has gone, which a deleted or banned user's does before older ones
		for next < len(history) && history[next].Message.SendTime.AsTime().Before(c.sendTime) {
			next++
		}
	}
	last := history[len(history)-1].Message
	return history[next:], Cursor{last.Id, last.SendTime.AsTime()}
}

// Reader is one stream's place in a history, of which it may not hear everything at once.
type Reader struct {
	cursor   Cursor
	withheld []string // the ids of messages before the cursor that are still in the history
}

// Read returns the messages that the reader hears and has not had, and keeps the rest for when it does hear them.
func (r *Reader) Read(history []*storedv1.ChatLine, hears func(*storedv1.ChatLine) bool) (messages []*lobbyv1.ChatMessage) {
	fresh, cursor := r.cursor.Advance(history)
	var withheld []string
	for i, line := range history {
		switch {
		case i < len(history)-len(fresh) && !slices.Contains(r.withheld, line.Message.Id):
		case hears(line):
			messages = append(messages, line.Message)
		default:
			withheld = append(withheld, line.Message.Id)
		}
	}
	r.cursor, r.withheld = cursor, withheld
	return messages
}
