package seating

import (
	"cmp"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

const (
	maxRatedTurnTime = time.Minute
	minRatedTarget   = 50
)

var botNames = map[gamev1.BotLevel]string{
	gamev1.BotLevel_BOT_LEVEL_EASY:   "Easy bot",
	gamev1.BotLevel_BOT_LEVEL_MEDIUM: "Medium bot",
	gamev1.BotLevel_BOT_LEVEL_EXPERT: "Expert bot",
}

// ReadSettings checks what a host asks for, and fills in the defaults.
func ReadSettings(roomID string, request *lobbyv1.OpenTableRequest) (*storedv1.TableSettings, error) {
	rules, err := convert.ReadRules(request.GetRules())
	if err != nil {
		return nil, err
	}
	turnTime, err := convert.ReadTurnTime(request.GetTurnTime())
	if err != nil {
		return nil, err
	}
	return &storedv1.TableSettings{
		RoomId: roomID, Rules: rules, TurnTime: turnTime, Unrated: request.GetUnrated(), Private: request.GetPrivate(),
		Untimed: request.GetUntimed(), AllowPrograms: request.GetAllowPrograms(), QuietSpectators: request.GetQuietSpectators(),
	}, nil
}

// StandardSettings returns the settings of a table in a room when its host asks for nothing.
func StandardSettings(roomID string) *storedv1.TableSettings {
	settings, _ := ReadSettings(roomID, nil) // the defaults are valid
	return settings
}

// rateable reports whether the settings allow a rating in a game with a clock. Who plays decides the rest.
func rateable(settings *storedv1.TableSettings) bool {
	return rateableRules(settings) && settings.GetTurnTime().AsDuration() <= maxRatedTurnTime
}

// rateableRules reports whether they do so if the turn time is left out of it.
func rateableRules(settings *storedv1.TableSettings) bool {
	rules := convert.EngineRules(settings.GetRules())
	return !settings.GetUnrated() && rules.Target() >= minRatedTarget && rules == engine.Rules{TargetScore: rules.TargetScore}
}

// ReadBotLevel checks the level that a request asks for, which is medium by default.
func ReadBotLevel(level gamev1.BotLevel) (gamev1.BotLevel, error) {
	level = cmp.Or(level, gamev1.BotLevel_BOT_LEVEL_MEDIUM)
	if botNames[level] == "" {
		return 0, refusal.BadRequest.New("Choose BOT_LEVEL_EASY, BOT_LEVEL_MEDIUM or BOT_LEVEL_EXPERT.")
	}
	return level, nil
}

// ErrBadSeat refuses a seat that no table has.
var ErrBadSeat = refusal.BadRequest.New("Choose SEAT_NORTH, SEAT_EAST, SEAT_SOUTH or SEAT_WEST.")

// CheckSeat accepts the four seats, and none.
func CheckSeat(seat gamev1.Seat) error {
	if _, ok := convert.EngineSeat(seat); !ok && seat != NoSeat {
		return ErrBadSeat
	}
	return nil
}
