package gamelog

import (
	"encoding/binary"
	"fmt"

	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

// An entry is stored as one byte for its format, its token, and its message.
const (
	tokenSize  = 8
	headerSize = 1 + tokenSize
)

func encode(e game.Entry) ([]byte, error) {
	header := binary.BigEndian.AppendUint64(append(make([]byte, 0, 48), byte(format.Of(e.LogEntry))), e.Token)
	return proto.MarshalOptions{}.MarshalAppend(header, e.LogEntry)
}

func decode(stored []byte) (game.Entry, error) {
	if len(stored) < headerSize || stored[0] == 0 {
		return game.Entry{}, game.ErrUnreadable
	}
	e := game.Entry{LogEntry: &storedv1.LogEntry{}, Token: tokenOf(stored)}
	err := format.Check(uint32(stored[0]))
	if err == nil {
		err = proto.Unmarshal(stored[headerSize:], e.LogEntry)
	}
	if err != nil {
		return game.Entry{}, fmt.Errorf("%w: %w", game.ErrUnreadable, err)
	}
	return e, nil
}

func decodeLog(tableID string, stored []string) (log []game.Entry, err error) {
	log = make([]game.Entry, len(stored))
	for i := range stored {
		if log[i], err = decode([]byte(stored[i])); err != nil {
			return nil, fmt.Errorf("table %s: %w", tableID, err)
		}
	}
	return log, nil
}

// tokenOf returns a stored entry's token, or zero if it is too short to have one.
func tokenOf(stored []byte) uint64 {
	if len(stored) < headerSize {
		return 0
	}
	return binary.BigEndian.Uint64(stored[1:])
}
