package chat

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func TestAReaderGetsEachMessageOnce(t *testing.T) {
	var reader Reader
	// Each letter is a message.
	read := func(letters, unheard string) (got string) {
		var history []*storedv1.ChatLine
		for id := range strings.SplitSeq(letters, "") {
			history = append(history, &storedv1.ChatLine{Message: &lobbyv1.ChatMessage{Id: id}})
		}
		for _, message := range reader.Read(history, func(line *storedv1.ChatLine) bool { return !strings.Contains(unheard, line.Message.Id) }) {
			got += message.Id
		}
		return got
	}
	require.Equal(t, "ab", read("ab", ""))
	require.Equal(t, "c", read("ac", ""), "the last one was removed, in the same millisecond as the others were said")
	require.Equal(t, "e", read("acde", "d"))
	require.Empty(t, read("acde", "d"))
	require.Equal(t, "df", read("cdef", ""))
	require.Empty(t, read("cdef", ""))
}
