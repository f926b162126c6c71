package game

import (
	"errors"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

const (
	// pauseAllowance is how long each player may pause a game, in all.
	pauseAllowance = 15 * time.Minute
	// leastPause is what the shortest pause costs, which bounds how often a player can stop the clock.
	leastPause = 30 * time.Second
	// resumeGrace is the least that is left of a turn after a pause, unless a whole turn is shorter.
	resumeGrace = 10 * time.Second
)

var errPaused = refusal.NotYourTurn.New("The game is paused; call Resume, or wait for a prompt.")

// pause is a pause that is going on.
type pause struct {
	by         engine.Seat
	start, end time.Time
	turnLeft   time.Duration // of the clock that it stopped
}

// pausable is false where strangers play for ratings, who have not agreed to wait for each other.
func (g *Game) pausable() bool {
	return (!g.rated() || g.Setup.GetCode() != "") && !g.Setup.GetUntimed() && !g.Setup.GetStrict()
}

func (p *seat) pauseLeft() time.Duration { return max(pauseAllowance-p.paused, 0) }

// Pause decides a seat's request to pause.
func (g *Game) Pause(at engine.Seat) (*storedv1.LogEntry, error) {
	switch {
	case g.Ended():
		return nil, engine.ErrGameOver
	case g.pause != nil:
		return nil, nil
	case g.Setup.GetUntimed():
		return nil, refusal.CannotPause.New("This game has no clock; it waits a day for your next move.")
	case g.Setup.GetStrict():
		return nil, refusal.CannotPause.New("This game cannot be paused, since other tables wait for it; play on.")
	case !g.pausable():
		return nil, refusal.CannotPause.New("A public rated game cannot be paused; play on, or choose a private or unrated table next time.")
	case !g.dealt:
		return nil, refusal.CannotPause.New("The game has not begun; pause it after the first deal.")
	case g.seats[at].pauseLeft() == 0:
		return nil, refusal.CannotPause.New("You have used your 15 minutes of pauses; ask another player to pause.")
	}
	return &storedv1.LogEntry{Act: storedv1.Act_ACT_PAUSE, Seat: uint32(at)}, nil
}

// Resume decides a seat's request to end a pause.
func (g *Game) Resume(at engine.Seat) (*storedv1.LogEntry, error) {
	if g.pause == nil {
		return nil, nil
	}
	return &storedv1.LogEntry{Act: storedv1.Act_ACT_UNPAUSE, Seat: uint32(at)}, nil
}

func (p *pause) elapse(now time.Time) *storedv1.LogEntry {
	if now.Before(p.end) {
		return nil
	}
	return &storedv1.LogEntry{Act: storedv1.Act_ACT_UNPAUSE, Actor: byClock}
}

func (s *Step) beginPause(at engine.Seat) {
	now := time.UnixMilli(s.Entry.GetTime())
	s.pause = &pause{by: at, start: now, end: now.Add(s.seats[at].pauseLeft()), turnLeft: s.turnTime()}
	if !s.deadline.IsZero() {
		s.pause.turnLeft = min(max(s.deadline.Sub(now), resumeGrace), s.turnTime())
	}
	s.emit(event{public: &tablev1.Event{Kind: &tablev1.Event_GamePaused{GamePaused: &tablev1.GamePaused{Seat: convert.Seat(at)}}}})
}

func (s *Step) endPause(at engine.Seat) error {
	if s.pause == nil {
		return errors.New("the game is not paused")
	}
	now, pauser := time.UnixMilli(s.Entry.GetTime()), &s.seats[s.pause.by]
	pauser.paused += max(now.Sub(s.pause.start), leastPause)
	resumed := &tablev1.GameResumed{PausedBy: convert.Seat(s.pause.by), PauseLeft: durationpb.New(pauser.pauseLeft())}
	if s.Entry.GetActor() == byPerson {
		resumed.Seat = convert.Seat(at)
	}
	s.deadline, s.pause = now.Add(s.pause.turnLeft), nil
	s.emit(event{public: &tablev1.Event{Kind: &tablev1.Event_GameResumed{GameResumed: resumed}}})
	return nil
}

func (p *pause) message() *tablev1.Pause {
	if p == nil {
		return nil
	}
	return &tablev1.Pause{Seat: convert.Seat(p.by), EndTime: timestamp(p.end)}
}
