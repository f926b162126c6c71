package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"strings"
	"unicode"

	"google.golang.org/protobuf/encoding/protojson"

	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// jsonStart passes over the headers that curl -i and grpcurl -v print first.
var jsonStart = regexp.MustCompile(`(?:^|[\r\n])[ \t]*\{`)

// Read reads a GetGame response, or the game in it, as JSON. Its errors are safe to print.
func Read(r io.Reader) (*ratingv1.Game, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	game, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%.300s", Printable(err.Error()))
	}
	return game, nil
}

func parse(text []byte) (*ratingv1.Game, error) {
	object, err := firstObject(text)
	if err != nil {
		return nil, err
	}
	var outer struct{ Game, Message json.RawMessage }
	if err := json.Unmarshal(object, &outer); err != nil {
		return nil, err
	}
	game := new(ratingv1.Game)
	reader := protojson.UnmarshalOptions{DiscardUnknown: true}
	if outer.Game == nil {
		outer.Game, err = object, reader.Unmarshal(object, game)
	} else {
		response := new(ratingv1.GetGameResponse)
		err = reader.Unmarshal(object, response)
		game = response.GetGame()
	}
	switch {
	case err != nil && (bytes.Contains(object, []byte(`"@{`)) || bytes.Contains(object, []byte("System.Object[]"))):
		return nil, errors.New("its inner objects have been flattened; in PowerShell, save it again with ConvertTo-Json -Depth 10")
	case err != nil:
		return nil, fmt.Errorf("it is not a game: %w", err)
	case len(game.GetSeed())+len(game.GetHands())+len(game.GetStandings()) > 0:
		return game, checkTerms(outer.Game)
	case outer.Message != nil:
		return nil, fmt.Errorf("it holds no game, but the server's refusal %s", outer.Message)
	default:
		return nil, errors.New("it holds no game; save the response of GetGame as JSON")
	}
}

// checkTerms refuses a game with a rule or an ending that this program does not know. Any other unknown
// field can be passed over, but without these an honest game would not hold.
func checkTerms(game json.RawMessage) error {
	var terms struct {
		Rules  map[string]any `json:"rules"`
		Reason any            `json:"reason"`
	}
	err := json.Unmarshal(game, &terms)
	maps.DeleteFunc(terms.Rules, func(_ string, value any) bool { return value == false || value == 0.0 })
	if text, _ := json.Marshal(terms); err != nil || protojson.Unmarshal(text, new(ratingv1.Game)) != nil {
		return errors.New("its game has a house rule or an ending that this version does not know; try a newer corazones")
	}
	return nil
}

// firstObject returns the one JSON object in a text, without the lines around it.
func firstObject(text []byte) (json.RawMessage, error) {
	start := jsonStart.FindIndex(text)
	if start == nil {
		return nil, errors.New("it holds no JSON object; save the response of GetGame as JSON")
	}
	var object json.RawMessage
	offset := int64(start[0])
	decoder := json.NewDecoder(bytes.NewReader(text[offset:]))
	if err := decoder.Decode(&object); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line := 1 + bytes.Count(text[:offset+syntax.Offset-1], []byte("\n"))
			return nil, fmt.Errorf("line %d is not JSON: %w", line, err)
		}
		return nil, errors.New("its JSON is cut short; save it again")
	}
	// Nobody should think that a second game was checked too.
	if bytes.ContainsRune(text[offset+decoder.InputOffset():], '{') {
		return nil, errors.New("it holds more than one JSON object; keep one game in a file")
	}
	return object, nil
}

// Printable returns text from a record without what a terminal would obey instead of showing.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, text)
}
