//go:build linux

package chaos

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
)

// step is a game after one entry of its log.
type step struct {
	entry
	cursor string
	// answers is the decision that the entry made, if it is a move.
	answers decision
	// events is what each viewer must be told of the entry, in the words of describe.
	events [spectator + 1][]string

	seed   []byte
	target int
	cuts   [4][]byte
	ready  [4]bool
	hand   int
	totals [4]int
	over   bool

	held, passed, received, taken [4]cards
	passing                       bool
	played                        cards
	trick                         []cards
	next                          int    // the seat to play
	turn                          string // of the open decisions
}

// replay returns a step for each entry, as far as the log is legal.
func replay(log []entry) (steps []*step, err error) {
	var game step
	for i, e := range log {
		s := game
		s.entry, s.cursor, s.answers, s.events = e, cursor(i+1, e.token), decision{}, [spectator + 1][]string{}
		if err := s.apply(i == 0); err != nil {
			return steps, fmt.Errorf("entry %d, %v: %w", i+1, e.LogEntry, err)
		}
		game, steps = s, append(steps, &s)
	}
	return steps, nil
}

func (s *step) apply(first bool) error {
	seat, chosen := int(s.GetSeat()), cards(s.GetCards())
	switch act := s.GetAct(); {
	case first != (act == storedv1.Act_ACT_START):
		return errors.New("a log has one start, at its head")
	case s.over:
		return errors.New("the game is over")
	case first:
		s.seed, s.target = s.GetSeed(), cmp.Or(int(s.GetSetup().GetRules().GetTargetScore()), 50)
		s.turn = s.cursor
		for seat, player := range s.GetSetup().GetPlayers() {
			s.ready[seat] = player.GetUserId() == ""
		}
	case act == storedv1.Act_ACT_READY && !s.ready[seat]:
		s.answers, s.ready[seat], s.cuts[seat] = decision{seat: seat}, true, s.GetCut()
		s.tell("ready %d %x", seat, s.GetCut())
		if s.ready == [4]bool{true, true, true, true} {
			s.dealHand()
		}
	case act == storedv1.Act_ACT_PASS && s.passing && chosen.count() == 3 && chosen&^s.choices(seat) == 0:
		s.pass(seat, chosen)
	case act == storedv1.Act_ACT_PLAY && !s.passing && chosen.count() == 1 && chosen&s.choices(seat) != 0:
		s.play(seat, chosen)
	case act != storedv1.Act_ACT_WAIT && act != storedv1.Act_ACT_RESUME:
		return errors.New("the rules do not allow it, or no client asked for it")
	}
	return nil
}

func (s *step) choices(seat int) cards {
	switch {
	case seat == spectator:
	case s.passing && s.passed[seat] == 0:
		return s.held[seat]
	case !s.passing && seat == s.next:
		return legal(s.held[seat], s.played, s.trick)
	}
	return 0
}

// visible returns the cards that a viewer may be shown at this step.
func (s *step) visible(viewer int) cards {
	public := s.played
	if s.GetAct() == storedv1.Act_ACT_PLAY { // it may have ended the hand before
		public |= cards(s.GetCards())
	}
	if viewer == spectator {
		return public
	}
	return public | s.held[viewer] | s.passed[viewer]
}

func (s *step) dealHand() {
	s.hand++
	s.held, s.passing = deal(s.seed, s.cuts, s.hand), passDistance(s.hand) != 0
	s.passed, s.received, s.taken, s.played = [4]cards{}, [4]cards{}, [4]cards{}, 0
	s.tellEach(s.held, fmt.Sprint("dealt ", s.hand))
	s.open()
}

// open begins the passing or the play.
func (s *step) open() {
	s.turn, s.next = s.cursor, slices.IndexFunc(s.held[:], func(held cards) bool { return held&twoOfClubs != 0 })
}

func (s *step) pass(seat int, chosen cards) {
	s.answers, s.passed[seat] = decision{seat, s.turn}, chosen
	s.held[seat] &^= chosen
	var own [4]cards
	own[seat] = chosen
	s.tellEach(own, fmt.Sprint("passed ", seat))
	if slices.Contains(s.passed[:], 0) {
		return
	}
	for giver, passed := range s.passed {
		receiver := (giver + passDistance(s.hand)) % 4
		s.received[receiver] = passed
		s.held[receiver] |= passed
	}
	s.passing = false
	s.tellEach(s.received, "received")
	s.open()
}

func (s *step) play(seat int, card cards) {
	s.answers = decision{seat, s.turn}
	s.held[seat] &^= card
	s.played |= card
	s.turn, s.next, s.trick = s.cursor, (seat+1)%4, append(slices.Clip(s.trick), card)
	s.tell("played %d %v", seat, card)
	if len(s.trick) < 4 {
		return
	}
	won := s.trick[0] | s.trick[1] | s.trick[2] | s.trick[3]
	s.next, s.trick = (s.next+winner(s.trick))%4, nil
	s.taken[s.next] |= won
	s.tell("taken %d %d", s.next, won.points())
	if s.played.count() < 52 {
		return
	}
	points := score(s.taken)
	for seat := range points {
		s.totals[seat] += points[seat]
	}
	s.tell("scored %v %v", points, s.totals)
	if s.over = slices.Max(s.totals[:]) >= s.target; s.over {
		s.tell("ended %s", s.result())
	} else {
		s.dealHand()
	}
}

func (s *step) result() string {
	return fmt.Sprintf("END_REASON_FINISHED %v %v %x", s.totals, places(s.totals), s.seed)
}

func (s *step) tell(format string, args ...any) {
	event := fmt.Sprintf(format, args...)
	for viewer := range s.events {
		s.events[viewer] = append(s.events[viewer], event)
	}
}

// tellEach is tell for an event that shows each seat cards of its own.
func (s *step) tellEach(own [4]cards, event string) {
	for viewer, shown := range append(own[:], 0) {
		s.events[viewer] = append(s.events[viewer], event+" "+shown.String())
	}
}
