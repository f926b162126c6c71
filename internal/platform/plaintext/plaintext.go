// Package plaintext tidies what users type for others to read.
package plaintext

import (
	"strings"
	"unicode"
)

// maxMarks on one letter is more than any script needs. A taller stack would draw over other lines.
const maxMarks = 8

// Line makes text one line that cannot disturb the text around it. It is empty if none of it would be seen.
func Line(typed string) string {
	marks := 0
	text := strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			marks = 0
		case unicode.IsControl(r) || reordersText(r):
			return -1
		case unicode.In(r, unicode.Mn, unicode.Me):
			if marks++; marks > maxMarks {
				return -1
			}
		case visible(r):
			marks = 0
		}
		return r
	}, typed)), " ")
	if !strings.ContainsFunc(text, visible) {
		return ""
	}
	return text
}

// reordersText reports the embeddings, overrides and isolates, whose effect runs on past the message.
// The plain direction marks, which right-to-left keyboards type, have no such reach.
func reordersText(r rune) bool {
	return r >= '\u202A' && r <= '\u202E' || r >= '\u2066' && r <= '\u2069'
}

// blanks are the letters and symbols that are drawn as nothing: the empty braille cell, the object replacement
// character, two blank hieroglyphs and the null notehead.
const blanks = "\u2800\uFFFC\U00013441\U00013442\U0001D159"

func visible(r rune) bool {
	return !strings.ContainsRune(blanks, r) &&
		!unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Mn, unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point)
}
