// Package spreadsheet writes CSV that a spreadsheet opens as it was meant.
package spreadsheet

import (
	"encoding/csv"
	"regexp"
	"strings"
)

// byteOrderMark tells Excel that a file is UTF-8.
const byteOrderMark = "\uFEFF"

// notText matches a name that a spreadsheet could take for a formula, a number, a truth value or a date.
var notText = regexp.MustCompile(`(?i)^(\PL|(true|false)$|` +
	`(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)[-. ]*\d)`)

// AsText puts an apostrophe before such a username. No username starts with one, so a program can take it off again.
func AsText(name string) string {
	if notText.MatchString(name) {
		return "'" + name
	}
	return name
}

// Heading returns the start of a file.
func Heading(columns ...string) string { return byteOrderMark + Lines(columns) }

// Lines returns a line for each record.
func Lines(records ...[]string) string {
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.UseCRLF = true
	_ = writer.WriteAll(records) // a Builder takes everything
	return text.String()
}
