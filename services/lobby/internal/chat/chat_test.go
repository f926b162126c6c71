package chat

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/convert"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func TestACursorOutlivesItsMessage(t *testing.T) {
	var history []*lobbyv1.ChatMessage
	for i := range 3 {
		history = append(history, &lobbyv1.ChatMessage{Id: strconv.Itoa(i), SendTime: convert.Time(int64(i))})
	}
	unread, cursor := Cursor{}.Advance(history[:2])
	require.Len(t, unread, 2)
	unread, _ = cursor.Advance([]*lobbyv1.ChatMessage{history[0], history[2]})
	require.Equal(t, history[2:], unread)
}
