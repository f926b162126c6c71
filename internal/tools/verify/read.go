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
	"google.golang.org/protobuf/proto"

	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

var errNoGame = errors.New("it holds no game; save the response of GetGame or GetRound as JSON")

// jsonStart passes over the headers that curl -i and grpcurl -v print first.
var jsonStart = regexp.MustCompile(`(?:^|[\r\n])[ \t]*\{`)

// Saved is what a player has saved: a game, or a round.
type Saved struct {
	Game  *ratingv1.Game
	Round *tournamentv1.Round
}

// ReadSaved reads a GetGame or GetRound response, or the game or round in it, as JSON. Its errors are safe to print.
func ReadSaved(r io.Reader) (Saved, error) {
	text, err := readText(r)
	if err != nil {
		return Saved{}, err
	}
	saved, err := parse(text)
	if err != nil {
		return Saved{}, fmt.Errorf("%.300s", Printable(err.Error()))
	}
	return saved, nil
}

// Read is ReadSaved for a file that must hold a game.
func Read(r io.Reader) (*ratingv1.Game, error) {
	saved, err := ReadSaved(r)
	if err == nil && saved.Game == nil {
		err = errNoGame
	}
	return saved.Game, err
}

func parse(text []byte) (saved Saved, _ error) {
	object, err := firstObject(text)
	if err != nil {
		return saved, err
	}
	var outer struct{ Game, Round, Number, Message json.RawMessage }
	switch err = json.Unmarshal(object, &outer); {
	case err != nil:
	case outer.Game == nil && outer.Round != nil:
		saved.Round, err = parseRound(outer.Round)
	case outer.Game == nil && outer.Number != nil:
		saved.Round, err = parseRound(object)
	default:
		saved.Game, err = parseGame(object, outer.Game, outer.Message)
	}
	return saved, err
}

// parseGame reads an object, given its fields "game" and "message" if it has them.
func parseGame(object, inner, refusal json.RawMessage) (game *ratingv1.Game, err error) {
	if inner == nil {
		game = new(ratingv1.Game)
		inner, err = object, unmarshal(object, game, "game")
	} else {
		response := new(ratingv1.GetGameResponse)
		err = unmarshal(object, response, "game")
		game = response.GetGame()
	}
	switch {
	case err != nil:
		return nil, err
	case len(game.GetSeed())+len(game.GetHands())+len(game.GetStandings()) > 0:
		return game, checkTerms(inner)
	case refusal != nil:
		return nil, fmt.Errorf("it holds no game, but the server's refusal %s", refusal)
	default:
		return nil, errNoGame
	}
}

func unmarshal(object json.RawMessage, message proto.Message, kind string) error {
	switch err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(object, message); {
	case err == nil:
		return nil
	case bytes.Contains(object, []byte(`"@{`)) || bytes.Contains(object, []byte("System.Object[]")):
		return errors.New("its inner objects have been flattened; in PowerShell, save it again with ConvertTo-Json -Depth 10")
	default:
		return fmt.Errorf("it is not a %s: %w", kind, err)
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
		return nil, errors.New("it holds no JSON object; save the response of GetGame or GetRound as JSON")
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
