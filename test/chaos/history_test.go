//go:build linux

package chaos

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// spectator follows the four seats, which count from north.
const spectator = 4

// history is what happened at one table.
type history struct {
	tableID string
	life    span
	viewers []*viewer
	seats   []tenure
	// log is the game as Redis had it in the end.
	log []entry
	// failures are the times in which Redis was made to lose writes.
	failures []span
}

// viewer is what one client saw of a table and sent to it, over all its connections.
type viewer struct {
	seat     int
	messages []*tablev1.WatchTableResponse
	moves    []move
}

// move is an answer to a prompt. It was retried until it succeeded or was refused.
type move struct {
	span
	decision
	cards   cards
	cut     string
	refusal error
}

// decision is a seat's part in a turn. The first Ready has no turn.
type decision struct {
	seat int
	turn string
}

// tenure is a time in which the lobby's answers gave a user a seat. With no end, it lasted to the game's.
type tenure struct {
	span
	userID, tableID string
}

type entry struct {
	*storedv1.LogEntry
	token uint64
}

func (e entry) time() time.Time { return time.UnixMilli(e.GetTime()) }

// cursor names the place after the nth entry of a log, as the server does.
func cursor(n int, token uint64) string {
	return base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint32(nil, uint32(n)), token))
}

// sequence returns a cursor's n, or zero.
func sequence(cursor string) int {
	if b, _ := base64.RawURLEncoding.DecodeString(cursor); len(b) >= 4 {
		return int(binary.BigEndian.Uint32(b))
	}
	return 0
}

type span struct{ from, to time.Time }

func (s span) overlaps(o span) bool { return s.from.Before(o.to) && o.from.Before(s.to) }

// struck reports whether Redis failed at some moment of a span.
func (h *history) struck(s span) bool { return slices.ContainsFunc(h.failures, s.overlaps) }
