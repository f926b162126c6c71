package rooms

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxRooms = 100

var idPattern = regexp.MustCompile(`^[a-z0-9_-]{1,32}$`)

// Load reads a rooms file, or returns the default rooms if path is empty. Its error is one line.
func Load(path string) (List, error) {
	if path == "" {
		return defaultRooms, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("--rooms-file: %w", err)
	}
	list, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("--rooms-file %s: %w", path, err)
	}
	return list, nil
}

func parse(raw []byte) (List, error) {
	list, err := decode(raw)
	if err != nil {
		return nil, err
	}
	if len(list) == 0 || len(list) > maxRooms {
		return nil, fmt.Errorf("list 1 to %d rooms, not %d", maxRooms, len(list))
	}
	home := max(0, slices.IndexFunc(list, func(r Room) bool { return r.Default }))
	list[home].Default = true
	for i, r := range list {
		list[i].Name = cmp.Or(strings.TrimSpace(r.Name), r.ID)
		switch {
		case !idPattern.MatchString(r.ID):
			return nil, fmt.Errorf("room %d has the id %q; use 1 to 32 of a-z, 0-9, - and _", i+1, r.ID)
		case slices.ContainsFunc(list[:i], func(other Room) bool { return other.ID == r.ID }):
			return nil, fmt.Errorf("two rooms have the id %q", r.ID)
		case r.Default && i != home:
			return nil, fmt.Errorf("both %q and %q are the default; choose one", list[home].ID, r.ID)
		case r.MinRating < 0:
			return nil, fmt.Errorf("room %q has a negative min_rating", r.ID)
		case r.Default && r.MinRating > 0:
			return nil, fmt.Errorf("the default room %q cannot have a min_rating, since quick matches are played there", r.ID)
		}
	}
	return list, nil
}

func decode(raw []byte) (list List, err error) {
	// Windows editors and shells write a byte-order mark, or UTF-16.
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return nil, err
	}
	lineAt := func(offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
	if at := bytes.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 }); at >= 0 {
		return nil, fmt.Errorf("line %d is not UTF-8; save the file in that encoding", lineAt(at))
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&list)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", lineAt(int(syntax.Offset)-1), err)
	} else if err == nil && len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		err = errors.New("more follows the list")
	}
	if err != nil {
		return nil, fmt.Errorf(`write a JSON list such as [{"id": "main", "name": "Main room"}] (%w)`, err)
	}
	return list, nil
}
