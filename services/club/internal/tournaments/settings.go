package tournaments

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/formats"
	"github.com/corazones-online/corazones/services/club/internal/naming"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

const (
	defaultRounds, maxRounds = 3, 20
	defaultHands             = 4
	defaultBreak, maxBreak   = 30 * time.Second, 24 * time.Hour
	maxEntrants              = 2000
	maxNotice                = 366 * 24 * time.Hour
)

// zoneName keeps out the files beside the time zones that some systems have, such as localtime.
var zoneName = regexp.MustCompile(`^[A-Z][A-Za-z0-9_+/-]{0,63}$`)

var errWeeklyNeedsTime = refusal.BadStartTime.New("A weekly tournament needs a start_time.")

// readSettings checks what a request asks for, and fills in the defaults. rules are the request's or its club's.
func readSettings(request *tournamentv1.CreateTournamentRequest, rules *gamev1.Rules) (s store.Settings, err error) {
	s = store.Settings{Format: request.GetFormat(), AllowPrograms: request.GetAllowPrograms(), Weekly: request.GetWeekly()}
	switch s.Format {
	case formats.Knockout:
	case formats.Swiss, formats.Duplicate:
		if s.Rounds = cmp.Or(int(request.GetRounds()), defaultRounds); s.Rounds < 1 || s.Rounds > maxRounds {
			return s, refusal.BadRequest.New("Choose 1 to %d rounds, or leave rounds out for %d.", maxRounds, defaultRounds)
		}
	default:
		return s, refusal.BadRequest.New("Choose a format: FORMAT_SWISS, FORMAT_KNOCKOUT or FORMAT_DUPLICATE.")
	}
	if s.Name, err = naming.Read(request.GetName()); err != nil {
		return s, err
	}
	if s.Rules, err = convert.ReadRules(rules); err != nil {
		return s, err
	}
	s.Rules.HandCount = cmp.Or(s.Rules.HandCount, defaultHands)
	turnTime, err := convert.ReadTurnTime(request.GetTurnTime())
	if err != nil {
		return s, err
	}
	breakTime := cmp.Or(request.GetBreakTime(), durationpb.New(defaultBreak))
	if !breakTime.IsValid() || breakTime.AsDuration() < 0 || breakTime.AsDuration() > maxBreak {
		return s, refusal.BadRequest.New("Choose a break_time of up to a day, or leave it out for 30 seconds.")
	}
	s.TurnMillis, s.BreakMillis = turnTime.AsDuration().Milliseconds(), breakTime.AsDuration().Milliseconds()
	if s.MaxEntrants, err = readMaxEntrants(request.GetMaxEntrants(), s.Format); err != nil {
		return s, err
	}
	if s.TimeZone, err = readTimeZone(request.GetTimeZone()); err != nil {
		return s, err
	}
	if s.SeriesTime, err = readStartTime(request.GetStartTime()); err == nil && s.Weekly && s.SeriesTime == 0 {
		err = errWeeklyNeedsTime
	}
	return s, err
}

func readMaxEntrants(asked int32, kind tournamentv1.Format) (int, error) {
	most, least := cmp.Or(int(asked), maxEntrants), formats.Plan{Format: kind}.MinEntrants()
	if most < least || most > maxEntrants {
		return 0, refusal.BadRequest.New("A tournament of this format takes %d to %d entrants; choose max_entrants within that.", least, maxEntrants)
	}
	return most, nil
}

func readTimeZone(typed string) (string, error) {
	if name := cmp.Or(strings.TrimSpace(typed), "UTC"); zoneName.MatchString(name) && name != "Local" {
		if _, err := time.LoadLocation(name); err == nil {
			return name, nil
		}
	}
	return "", refusal.BadRequest.New("Name a time_zone such as Europe/Madrid, or leave it out for UTC.")
}

// readStartTime returns 0 if there is none.
func readStartTime(asked *timestamppb.Timestamp) (int64, error) {
	switch wait := time.Until(asked.AsTime()); {
	case asked == nil:
		return 0, nil
	case !asked.IsValid() || wait > maxNotice:
		return 0, refusal.BadStartTime.New("Choose a start_time within the next year.")
	case wait < 0:
		return 0, refusal.BadStartTime.New("That start_time has passed; choose a later one, or leave it out and start the tournament yourself.")
	}
	return asked.AsTime().UnixMilli(), nil
}
