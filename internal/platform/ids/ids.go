// Package ids makes and recognises the ids of users, sessions and tables, and private tables' codes.
package ids

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"strings"
)

// Length is the length of every id: 100 random bits in lower-case base 32.
const Length = 20

// New returns an id that cannot be guessed.
func New() string {
	return strings.ToLower(rand.Text()[:Length])
}

// From returns the id that belongs to a text, the same each time. Whoever can guess the text can guess the id.
func From(text string) string {
	sum := sha256.Sum256([]byte(text))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:Length])
}

// Tidy undoes what typing and pasting do to an id.
func Tidy(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

// Valid reports whether New could have made s. A valid id is safe in a key, a query and a log.
func Valid(s string) bool {
	return len(s) == Length && !strings.ContainsFunc(s, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '2' || r > '7')
	})
}
