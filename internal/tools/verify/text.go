package verify

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxFile bounds the time. It is several times the longest game as PowerShell indents it, in UTF-16.
	maxFile = 32 << 20
	// maxText bounds the memory, since parsed JSON can take fifty times its size. It is about three times
	// the longest game without its indentation.
	maxText = 1 << 20
)

var errTooLong = fmt.Errorf("it is over %d MiB, or over %d MiB without its indentation, which no game is", maxFile>>20, maxText>>20)

// readText reads a file as UTF-8, and never holds more than maxText of it. Bytes of an unknown encoding can
// only be in names, which are not checked, and are replaced.
func readText(r io.Reader) ([]byte, error) {
	file := &io.LimitedReader{R: r, N: maxFile + 1}
	text, err := collapseBlanks(bufio.NewReader(toUTF8(bufio.NewReader(file))))
	if file.N == 0 {
		return nil, errTooLong
	}
	return bytes.ToValidUTF8(text, []byte(string(unicode.ReplacementChar))), err
}

// toUTF8 decodes UTF-16, with a byte order mark or without.
func toUTF8(r *bufio.Reader) io.Reader {
	start, _ := r.Peek(2) // the next read meets the same failure
	unmarked := encoding.UTF8
	switch bytes.IndexByte(start, 0) {
	case 0:
		unmarked = encoding.UTF16(encoding.BigEndian, encoding.IgnoreBOM)
	case 1:
		unmarked = encoding.UTF16(encoding.LittleEndian, encoding.IgnoreBOM)
	}
	return transform.NewReader(r, encoding.BOMOverride(unmarked.NewDecoder()))
}

// collapseBlanks keeps the first of each run of blanks outside JSON's strings. Lines keep their numbers.
func collapseBlanks(r io.ByteReader) (text []byte, err error) {
	var inString, escaped, afterBlank bool
	for len(text) <= maxText {
		b, err := r.ReadByte()
		if errors.Is(err, io.EOF) {
			return text, nil
		} else if err != nil {
			return nil, err
		}
		blank := !inString && (b == ' ' || b == '\t')
		if !blank || !afterBlank {
			text = append(text, b)
		}
		switch {
		case b == '\n' || b == '\r': // a header above the JSON may have a lone quote
			inString = false
		case b == '"' && !escaped:
			inString = !inString
		}
		escaped, afterBlank = b == '\\' && !escaped, blank
	}
	return nil, errTooLong
}
