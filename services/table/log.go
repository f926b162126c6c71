package table

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
)

// logVersion is the first byte of every stored entry. Raise it when an older replica would replay an
// entry wrongly; a new field that it may ignore needs no new version.
const logVersion = 1

const (
	tokenSize    = 8
	positionSize = 4 + tokenSize
)

var (
	errUnreadable = errors.New("the game's log cannot be read")
	errNewerLog   = fmt.Errorf("%w: a newer version of corazones wrote it", errUnreadable)
)

// position is a place in a log: after so many entries, the last of which had this random token. A count
// alone would not do, because a Redis failover can rewind a log and let it grow again differently.
// The zero position is that of a game that has not started.
type position struct {
	entries uint32
	token   uint64
}

func (p position) append(b []byte) []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint32(b, p.entries), p.token)
}

func readPosition(b []byte) position {
	return position{binary.BigEndian.Uint32(b), binary.BigEndian.Uint64(b[4:])}
}

// String is the position as a cursor or a turn.
func (p position) String() string {
	if p.entries == 0 {
		return ""
	}
	return base64.RawURLEncoding.EncodeToString(p.append(make([]byte, 0, positionSize)))
}

// parsePosition reads a cursor or a turn. Anything else is the zero position, which matches no entry.
func parsePosition(text string) position {
	b, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || len(b) != positionSize {
		return position{}
	}
	return readPosition(b)
}

// entry is one element of a log. It is stored as the version, the token, and the message.
type entry struct {
	*storedv1.LogEntry
	token uint64
}

func (e entry) encode() ([]byte, error) {
	b := binary.BigEndian.AppendUint64(append(make([]byte, 0, 48), logVersion), e.token)
	return proto.MarshalOptions{}.MarshalAppend(b, e.LogEntry)
}

// tokenOf returns a stored entry's token, or zero if it is too short to have one.
func tokenOf(b []byte) uint64 {
	if len(b) < 1+tokenSize {
		return 0
	}
	return binary.BigEndian.Uint64(b[1:])
}

func decodeEntry(b []byte) (entry, error) {
	switch {
	case len(b) > 0 && b[0] > logVersion:
		return entry{}, errNewerLog
	case len(b) < 1+tokenSize || b[0] != logVersion:
		return entry{}, errUnreadable
	}
	e := entry{&storedv1.LogEntry{}, tokenOf(b)}
	if err := proto.Unmarshal(b[1+tokenSize:], e.LogEntry); err != nil {
		return entry{}, fmt.Errorf("%w: %w", errUnreadable, err)
	}
	return e, nil
}

// replay plays a log from its start, and shows each step to visit, which may be nil.
func replay(log []entry, visit func(*step)) (game, error) {
	g := &game{}
	for _, e := range log {
		s, err := g.replay(e)
		if err != nil {
			return game{}, err
		}
		if visit != nil {
			visit(s)
		}
		g = &s.game
	}
	return *g, nil
}

// replay applies a stored entry. A rule that it breaks is not wrapped, lest it reach a player as theirs.
func (g *game) replay(e entry) (*step, error) {
	s, err := g.next(e)
	if err != nil {
		return nil, fmt.Errorf("%w: entry %d: %s", errUnreadable, g.head.entries+1, err.Error())
	}
	return s, nil
}
