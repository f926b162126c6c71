//go:build linux

package chaos

import (
	"fmt"
	"slices"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
)

// invariant is a promise that must hold whatever the faults.
type invariant string

const (
	movesOnce      invariant = "every acknowledged move is there once"
	legalLog       invariant = "the log is legal"
	pointsAddUp    invariant = "points add up"
	streamIsLog    invariant = "each stream is the log in order"
	cardsHidden    invariant = "nobody sees a hidden card"
	rewindIsTold   invariant = "a rewind is announced by a snapshot"
	oneSeat        invariant = "a player has one seat"
	ratedOnce      invariant = "a game changes ratings once"
	gamesFinish    invariant = "every game finishes"
	noTurnLost     invariant = "no fault costs a turn"
	refusalsAreDue invariant = "a fault shows only as UNAVAILABLE"
)

type violation struct {
	broken invariant
	detail string
}

// verdict is what the checker finds in a history, and the little that it keeps for checking ratings.
type verdict struct {
	tableID    string
	violations []violation
	// moves were made by people and are in the log. lost were acknowledged, then lost by a Redis failure.
	moves, lost int
	// rewound is set if a client saw entries that a Redis failure took back.
	rewound bool

	// results has the log's result, and any that clients saw before a rewind. A table that a Redis
	// failure took back before its game began has none.
	results []string
	rated   bool
	userIDs []string
}

func (v *verdict) fail(broken invariant, format string, args ...any) {
	v.violations = append(v.violations, violation{broken, "table " + v.tableID + ": " + fmt.Sprintf(format, args...)})
}

// check judges one table's history.
func check(h *history) *verdict {
	v := &verdict{tableID: h.tableID}
	steps, err := replay(h.log)
	if err != nil {
		v.fail(legalLog, "%v", err)
	}
	switch n := len(steps); {
	case n > 0 && steps[n-1].over:
		v.results = []string{steps[n-1].result()}
		for _, player := range steps[0].GetSetup().GetPlayers() {
			v.userIDs = append(v.userIDs, player.GetUserId())
		}
		v.rated = steps[0].target >= 50 && !slices.Contains(v.userIDs, "")
	case len(h.log) > 0 || !h.struck(h.life):
		v.fail(gamesFinish, "its log stops after %d entries", len(h.log))
	}
	v.checkMoves(h, steps)
	for _, viewer := range h.viewers {
		v.checkStream(h, steps, viewer)
	}
	v.checkSeats(h)
	return v
}

// checkMoves matches what the clients sent with the log, in both directions.
func (v *verdict) checkMoves(h *history, steps []*step) {
	sent := map[decision][]move{}
	for _, viewer := range h.viewers {
		for _, m := range viewer.moves {
			sent[m.decision] = append(sent[m.decision], m)
		}
	}
	logged := map[decision]*step{}
	for _, s := range steps {
		switch act := s.GetAct(); {
		case s.GetActor() == storedv1.Actor_ACTOR_CLOCK:
			v.fail(noTurnLost, "the clock moved for seat %d at %v", s.GetSeat(), s.time())
		case s.GetActor() == storedv1.Actor_ACTOR_BOT:
		case act == storedv1.Act_ACT_READY || act == storedv1.Act_ACT_PASS || act == storedv1.Act_ACT_PLAY:
			v.moves++
			logged[s.answers] = s
			if !slices.ContainsFunc(sent[s.answers], func(m move) bool { return m.refusal == nil && m.made(s) }) {
				v.fail(movesOnce, "entry %d, %v, is no move that was sent for its turn and accepted", sequence(s.cursor), s.LogEntry)
			}
		}
	}
	for decision, moves := range sent {
		lost := false
		for _, m := range moves {
			switch {
			case m.refusal != nil && !h.struck(h.life):
				v.fail(refusalsAreDue, "seat %d answered a prompt and got %v", m.seat, m.refusal)
			case m.refusal != nil || m.made(logged[decision]):
			case h.struck(m.span):
				lost = true
			default:
				v.fail(movesOnce, "seat %d's %v for entry %d was acknowledged at %v and lost", m.seat, m.cards, sequence(m.turn)+1, m.to)
			}
		}
		if lost {
			v.lost++
		}
	}
}

// made reports whether a step is this move. One that is younger than the acknowledgement is not: the
// move was lost, and then made again.
func (m move) made(s *step) bool {
	return s != nil && cards(s.GetCards()) == m.cards && string(s.GetCut()) == m.cut && !s.time().After(m.to)
}

func (v *verdict) checkSeats(h *history) {
	if len(h.log) == 0 {
		return
	}
	seats := slices.Clone(h.seats)
	for i := range seats {
		a := &seats[i]
		if a.to.IsZero() {
			a.to = h.log[len(h.log)-1].time()
		}
		for _, b := range seats[:i] {
			if a.userID == b.userID && a.tableID != b.tableID && a.overlaps(b.span) && !h.struck(span{h.life.from, a.to}) {
				v.fail(oneSeat, "user %s sat at %s and at %s", a.userID, a.tableID, b.tableID)
			}
		}
	}
}
