package account

import (
	"github.com/rivo/uniseg"

	"github.com/corazones-online/corazones/internal/platform/plaintext"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// bytesPerCharacter has room for any script, and for many emoji among the letters.
const bytesPerCharacter = 12

// readLine returns a request's text as one plain line, if that has from least to most characters.
func readLine(field, typed string, least, most int) (string, error) {
	text := plaintext.Line(typed)
	if length := uniseg.GraphemeClusterCount(text); length < least {
		return "", refusal.BadRequest.New("The %s is empty; type something.", field)
	} else if length > most || len(text) > most*bytesPerCharacter {
		return "", refusal.BadRequest.New("The %s is too long; keep it within %d characters.", field, most)
	}
	return text, nil
}
