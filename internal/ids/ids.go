// Package ids makes and recognises the ids of users, sessions and tables.
package ids

import (
	"crypto/rand"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Length is the length of every id: 100 random bits in lower-case base 32.
const Length = 20

// New returns an id that cannot be guessed.
func New() string {
	return strings.ToLower(rand.Text()[:Length])
}

// Valid reports whether New could have made s. A valid id is safe in a key, a query and a log.
func Valid(s string) bool {
	return len(s) == Length && !strings.ContainsFunc(s, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '2' || r > '7')
	})
}

// TidyCode undoes what keyboards and messaging apps do to a private table's code.
func TidyCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFKC.String(typed))
}
