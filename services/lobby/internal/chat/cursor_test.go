package chat

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func TestACursorOutlivesItsMessage(t *testing.T) {
	var history []*storedv1.ChatLine
	for i := range 3 {
		history = append(history, &storedv1.ChatLine{Message: &lobbyv1.ChatMessage{Id: strconv.Itoa(i), SendTime: convert.Time(int64(i))}})
	}
	unread, cursor := Cursor{}.Advance(history[:2])
	require.Len(t, unread, 2)
	unread, _ = cursor.Advance([]*storedv1.ChatLine{history[0], history[2]})
	require.Equal(t, history[2:], unread)
}
