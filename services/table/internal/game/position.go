package game

import (
	"encoding/base64"
	"encoding/binary"
)

// PositionSize is the length of a position in bytes.
const PositionSize = 4 + 8

// Position is a place in a log: after so many entries, the last of which had this random token. A count
// alone would not do, because a Redis failover can rewind a log and let it grow again differently.
// The zero position is that of a game that has not started.
type Position struct {
	Entries uint32
	Token   uint64
}

// After returns the position that an entry leads to.
func (p Position) After(e Entry) Position { return Position{p.Entries + 1, e.Token} }

// Append adds the position's bytes to b.
func (p Position) Append(b []byte) []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint32(b, p.Entries), p.Token)
}

// ReadPosition undoes Append.
func ReadPosition(b []byte) Position {
	return Position{binary.BigEndian.Uint32(b), binary.BigEndian.Uint64(b[4:])}
}

// String is the position as a cursor or a turn.
func (p Position) String() string {
	if p.Entries == 0 {
		return ""
	}
	return base64.RawURLEncoding.EncodeToString(p.Append(make([]byte, 0, PositionSize)))
}

// ParsePosition reads a cursor or a turn. Anything else is the zero position, which matches no entry.
func ParsePosition(text string) Position {
	b, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || len(b) != PositionSize {
		return Position{}
	}
	return ReadPosition(b)
}
