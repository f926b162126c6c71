package chat

import (
	"slices"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// Reader is one stream's place in a history. The last message that it had is not enough to mark that: a deleted
// or banned user's goes before older ones, and a spectator's may be heard after newer ones.
type Reader struct {
	// The ids of the messages that the history had when it was last read, and of those that were not heard.
	seen, withheld []string
}

// Read returns the messages that the reader hears and has not had, and keeps the rest for when it does hear them.
func (r *Reader) Read(history []*storedv1.ChatLine, hears func(*storedv1.ChatLine) bool) (messages []*lobbyv1.ChatMessage) {
	firstNew := len(history)
	for firstNew > 0 && !slices.Contains(r.seen, history[firstNew-1].Message.Id) {
		firstNew--
	}
	seen, withheld := r.seen[:0], []string(nil)
	for i, line := range history {
		seen = append(seen, line.Message.Id)
		switch {
		case i < firstNew && !slices.Contains(r.withheld, line.Message.Id):
		case hears(line):
			messages = append(messages, line.Message)
		default:
			withheld = append(withheld, line.Message.Id)
		}
	}
	r.seen, r.withheld = seen, withheld
	return messages
}
