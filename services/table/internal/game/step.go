package game

import (
	"errors"
	"slices"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/pkg/engine"
)

// Entry is one element of a log.
type Entry struct {
	*storedv1.LogEntry
	Token uint64 // random, so that no other history of the game has the same position
}

// Step is one entry applied: the game after it, and the events that it caused.
type Step struct {
	Game
	From   Position
	Entry  Entry
	events []event
}

// Next applies an entry, or returns the rule that forbids it. People, bots, the clock and a replay all
// come through here.
func (g *Game) Next(e Entry) (*Step, error) {
	s := &Step{Game: *g, From: g.Head, Entry: e}
	s.Head = g.Head.After(e)
	if err := s.act(); err != nil {
		return nil, err
	}
	s.setClock()
	return s, nil
}

func (s *Step) act() error {
	e, at := s.Entry, engine.Seat(s.Entry.GetSeat())
	switch {
	case (e.GetAct() == storedv1.Act_ACT_START) != (s.From == Position{}) || e.GetSeat() >= uint32(len(allSeats)):
		return errors.New("the entry is out of place")
	case s.Ended() && !s.ChangesName():
		return engine.ErrGameOver
	case s.pause != nil && e.GetCards() != 0:
		return errPaused
	}
	switch e.GetAct() {
	case storedv1.Act_ACT_START:
		return s.start(e.GetSetup(), e.GetSeed())
	case storedv1.Act_ACT_READY:
		return s.ready(at)
	case storedv1.Act_ACT_PASS:
		return s.pass(at, engine.Cards(e.GetCards()))
	case storedv1.Act_ACT_PLAY:
		return s.playCard(at, engine.Cards(e.GetCards()))
	case storedv1.Act_ACT_LEAVE:
		s.leave(at)
	case storedv1.Act_ACT_HINT:
		s.hinted, s.stakesDropped = true, !e.GetKeepsStakes()
	case storedv1.Act_ACT_END:
		s.stop(at)
	case storedv1.Act_ACT_PAUSE:
		s.beginPause(at)
	case storedv1.Act_ACT_UNPAUSE:
		return s.endPause(at)
	case storedv1.Act_ACT_PROMISE_SEAT:
		s.promiseSeat(at, e.GetPlayer())
	case storedv1.Act_ACT_FORGET:
		s.forget(at)
	case storedv1.Act_ACT_RENAME:
		s.rename(at, e.GetPlayer())
	case storedv1.Act_ACT_WAIT, storedv1.Act_ACT_RESUME: // these touch only the clock
	default:
		return errors.New("a newer version of corazones wrote it")
	}
	return nil
}

func (s *Step) ready(at engine.Seat) error {
	p := &s.seats[at]
	if p.ready {
		if p.status != away {
			return engine.ErrNotYourTurn
		}
		s.comeBack(at)
		return nil
	}
	p.ready, p.cut = true, s.Entry.GetCut()
	s.emit(playerReady(at, p.cut))
	s.countMiss(at)
	if s.count(func(p *seat) bool { return p.ready }) < len(allSeats) {
		return nil
	}
	shuffle, err := engine.NewShuffle(s.seed, s.cuts())
	if err != nil {
		return err
	}
	s.dealt, s.play = true, engine.NewGame(convert.EngineRules(s.Setup.GetRules()), shuffle)
	s.beginHand()
	return nil
}

func (s *Step) beginHand() {
	s.Turn, s.botPlayed = s.Head, 0
	s.seatLatecomers()
	s.emit(handDealt(&s.play))
}

func (s *Step) pass(at engine.Seat, cards engine.Cards) error {
	if !s.dealt {
		return engine.ErrNotYourTurn
	}
	if err := s.play.Pass(at, cards); err != nil {
		return err
	}
	s.emit(cardsPassed(at, cards, s.Entry.GetActor() != byPerson))
	s.countMove(at, true)
	if s.play.Phase() == engine.Playing {
		s.Turn = s.Head
		s.emit(cardsReceived(&s.play))
	}
	return nil
}

func (s *Step) playCard(at engine.Seat, cards engine.Cards) error {
	if !s.dealt || cards.Len() != 1 {
		return engine.ErrNotYourTurn
	}
	wasBroken, hadChoice := s.play.SpectatorView().HeartsBroken, s.play.Choices(at).Len() > 1
	if err := s.play.Play(at, cards.Lowest()); err != nil {
		return err
	}
	view, forBot := s.play.SpectatorView(), s.Entry.GetActor() != byPerson
	s.Turn = s.Head
	if forBot {
		s.botPlayed |= cards
	}
	s.emit(cardPlayed(at, cards.Lowest(), forBot, view.HeartsBroken && !wasBroken))
	if len(view.Trick()) == 0 {
		_, taker, points := view.LastTrick()
		s.emit(trickTaken(taker, points))
	}
	s.countMove(at, hadChoice)
	if view.Phase == engine.Playing {
		return nil
	}
	scored := handScored(&s.play)
	s.sheet = append(slices.Clip(s.sheet), scored.public.GetHandScored())
	s.emit(scored)
	if view.Phase == engine.Over {
		s.end(finished, nil, s.forfeitsAtFinish())
		return nil
	}
	if err := s.play.NextHand(); err != nil {
		return err
	}
	s.beginHand()
	return nil
}

func (s *Step) emit(e event) { s.events = append(s.events, e) }
