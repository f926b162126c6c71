package chat

import (
	"github.com/rivo/uniseg"

	"github.com/corazones-online/corazones/internal/platform/plaintext"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

const (
	maxLength = 500
	// maxBytes has room for 500 of the longest emoji. It keeps a snapshot within a client's 4 MiB.
	maxBytes = 18 << 10
)

// clean makes a message one line that cannot disturb the text around it, or says BAD_CHAT.
func clean(typed string) (string, error) {
	text := plaintext.Line(typed)
	if text == "" {
		return "", refusal.BadChat.New("The message is empty; type something.")
	}
	if len(text) > maxBytes || uniseg.GraphemeClusterCount(text) > maxLength {
		return "", refusal.BadChat.New("The message is too long; keep it within %d characters.", maxLength)
	}
	return text, nil
}
