package ids

import (
	"crypto/rand"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	// CodeLength is the length of a private table's code, which is 39 random bits.
	CodeLength = 8
	// codeAlphabet leaves out what is misread: 0, O, 1, I, L and U.
	codeAlphabet = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
)

// NewCode returns a code that people can read out and type.
func NewCode() string {
	code := make([]byte, 0, CodeLength)
	for len(code) < CodeLength {
		var draw [1]byte
		rand.Read(draw[:])
		if i := int(draw[0] % 32); i < len(codeAlphabet) {
			code = append(code, codeAlphabet[i])
		}
	}
	return string(code)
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
