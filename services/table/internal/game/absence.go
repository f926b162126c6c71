package game

import (
	"slices"

	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

const missesUntilAway = 2

// countMove notes who made a seat's pass or play.
func (s *Step) countMove(at engine.Seat, hadChoice bool) {
	p := &s.seats[at]
	p.moves++
	if s.Entry.GetActor() == byPerson {
		s.leaveBehind()
	} else {
		p.botMoves++
	}
	if hadChoice {
		p.choices++
	}
	if s.Entry.GetWeakened() {
		p.weakChoices++
	}
	s.countMiss(at)
}

func (s *Step) countMiss(at engine.Seat) {
	switch p := &s.seats[at]; s.Entry.GetActor() {
	case byPerson:
		p.misses = 0
	case byClock:
		if p.misses++; p.misses == missesUntilAway || s.punctual() && !s.dealt {
			p.awayAt = s.Head
			s.setStatus(at, away)
		}
	}
}

// leaveBehind notes that somebody has gone on without those who are away. That tells their absence from an outage
// that cut everybody off.
func (s *Step) leaveBehind() {
	for at := range s.seats {
		s.seats[at].leftBehind = s.seats[at].status == away
	}
}

func (s *Step) comeBack(at engine.Seat) {
	s.seats[at].misses, s.seats[at].leftBehind = 0, false
	s.setStatus(at, present)
}

func (s *Step) leave(at engine.Seat) {
	p := &s.seats[at]
	if p.leftLast = !s.punctual() && p.inPerson() && s.count((*seat).inPerson) == 1; p.leftLast {
		s.leaveBehind()
	}
	p.shareAtLeaving = s.share(at)
	s.setStatus(at, forfeited)
	if s.stayers() == 0 && !s.punctual() { // only in a log of the first release, since Leave writes an end for the last person
		s.end(abandoned, nil, s.forfeitsAtFinish())
	}
}

// stayers counts the people who have not left.
func (g *Game) stayers() int {
	return g.count(func(p *seat) bool { return p.userID != "" && p.status != forfeited })
}

func (s *Step) setStatus(at engine.Seat, status tablev1.SeatStatus) {
	s.seats[at].status = status
	s.emit(seatChanged(at, status))
}

// IsTakeover reports whether the step handed a person's seat to a bot.
func (s *Step) IsTakeover() bool {
	return slices.ContainsFunc(s.events, func(e event) bool {
		return e.public.GetSeatChanged() != nil && e.public.GetSeatChanged().GetStatus() != present
	})
}
