package play

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/corazones-online/corazones/internal/platform/ids"
)

// Address names a table by its id, its code or both.
type Address struct{ ID, Code string }

// ParseAddress reads a table's id, a private table's code, or a link from the browser client.
func ParseAddress(text string) (Address, error) {
	a := Address{ID: text}
	if _, route, isLink := strings.Cut(text, "#/"); isLink {
		path, query, _ := strings.Cut(strings.TrimSpace(route), "?")
		values, _ := url.ParseQuery(query) // what it could read is enough
		_, a.ID, _ = strings.Cut(path, "/")
		a.Code = values.Get("code")
	} else if !ids.Valid(ids.Tidy(text)) {
		a = Address{Code: text}
	}
	a = Address{ID: ids.Tidy(a.ID), Code: ids.TidyCode(a.Code)}
	if a == (Address{}) || a.ID != "" && !ids.Valid(a.ID) || a.Code != "" && len(a.Code) != ids.CodeLength {
		return Address{}, fmt.Errorf("give a table's id, its code of %d characters, or its whole link in quotes", ids.CodeLength)
	}
	return a, nil
}

// ParseTournament reads a tournament's id, or its link from the browser client.
func ParseTournament(text string) (string, error) {
	if _, route, isLink := strings.Cut(text, "#/"); isLink {
		route, _, _ = strings.Cut(route, "?")
		_, route, _ = strings.Cut(route, "/")
		text, _, _ = strings.Cut(route, "/")
	}
	if id := ids.Tidy(text); ids.Valid(id) {
		return id, nil
	}
	return "", errors.New("give a tournament's id, or its whole link in quotes")
}

const maxTokenFile = 8 << 10

var tokenText = regexp.MustCompile(`^\s*"?([\w.~+/=-]{16,})"?\s*$`)

// ReadToken reads a token from a file as any editor or shell saves it. Its errors have neither the file's text
// nor its name, which may be the token itself by mistake.
func ReadToken(path string) (string, error) {
	text, err := readStart(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return "", fmt.Errorf("%w: give the name of a file that holds the token", failure.Err)
	} else if err != nil {
		return "", err
	}
	match := tokenText.FindSubmatch(text)
	if match == nil || len(text) > maxTokenFile {
		return "", errors.New("the file must hold a token and nothing else: save the token that CreateApiToken returned")
	}
	return string(match[1]), nil
}

func readStart(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxTokenFile+1))
}
