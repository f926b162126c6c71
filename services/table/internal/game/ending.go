package game

import (
	"slices"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

const (
	finished  = gamev1.EndReason_END_REASON_FINISHED
	cancelled = gamev1.EndReason_END_REASON_CANCELLED
	abandoned = gamev1.EndReason_END_REASON_ABANDONED
	cutShort  = gamev1.EndReason_END_REASON_CUT_SHORT

	somebodyLeft   = gamev1.StopCause_STOP_CAUSE_LEFT
	notReady       = gamev1.StopCause_STOP_CAUSE_NOT_READY
	nobodyReturned = gamev1.StopCause_STOP_CAUSE_NOBODY_RETURNED
	operator       = gamev1.StopCause_STOP_CAUSE_OPERATOR

	// movesInHand is one seat's pass and plays.
	movesInHand = 14
)

// stopEntry ends a game before its finish. The seat is that of whoever leaves, if that is the cause.
func (g *Game) stopEntry(cause gamev1.StopCause, at engine.Seat) *storedv1.LogEntry {
	e := &storedv1.LogEntry{Act: storedv1.Act_ACT_END, Cause: cause, Seat: uint32(at), Reason: abandoned}
	switch forfeits := g.forfeitsAtStop(cause, at); {
	case (g.rated() || g.practice()) && slices.Contains(forfeits[:], true):
		e.Reason = cutShort
	case cause == notReady:
		e.Reason, e.Actor = cancelled, byClock
	case cause == operator, cause == somebodyLeft && !g.dealt:
		e.Reason = cancelled
	}
	return e
}

func (s *Step) stop(at engine.Seat) {
	s.missedReady = s.Entry.GetActor() == byClock
	cause := s.Entry.GetCause()
	if cause == gamev1.StopCause_STOP_CAUSE_UNSPECIFIED { // the first release wrote it
		s.end(s.Entry.GetReason(), nil, s.forfeitsAtFinish())
		return
	}
	stop, forfeits := &gamev1.Stop{Cause: cause}, s.forfeitsAtStop(cause, at)
	for _, other := range allSeats {
		if cause == somebodyLeft && other == at || cause == notReady && !s.seats[other].ready {
			stop.Seats = append(stop.Seats, convert.Seat(other))
		}
	}
	if cause == somebodyLeft && (forfeits[at] || !s.dealt) {
		s.seats[at].shareAtLeaving = s.share(at)
		s.setStatus(at, forfeited)
	}
	s.end(s.Entry.GetReason(), stop, forfeits)
}

func (s *Step) end(reason gamev1.EndReason, stop *gamev1.Stop, forfeits [4]bool) {
	s.Result, s.pause = s.gameEnded(reason, stop, forfeits), nil
	s.emit(ended(s.Result))
}

// movesRatings reports whether a game that ends for a reason moves the ratings that are at stake in it.
func movesRatings(reason gamev1.EndReason) bool { return reason == finished || reason == cutShort }

// overAThird reports whether a bot has made too many of a person's moves.
func (p *seat) overAThird() bool { return 3*p.botMoves > p.moves }

// forfeitsAtFinish says who forfeits a game that is played to its end.
func (g *Game) forfeitsAtFinish() (forfeits [4]bool) {
	for at, p := range g.seats {
		forfeits[at] = p.userID != "" && (p.status == forfeited || p.overAThird())
	}
	return forfeits
}

// forfeitsAtStop says who forfeits a game that stops now: those who had given it up before the last person went.
func (g *Game) forfeitsAtStop(cause gamev1.StopCause, leaver engine.Seat) (forfeits [4]bool) {
	for _, at := range allSeats {
		// The cases are in order: the first that fits decides.
		switch p := &g.seats[at]; {
		case p.userID == "" || !g.dealt:
		case g.practice():
			forfeits[at] = cause != operator
		case cause == operator && p.status == present:
		case p.overAThird() && p.botMoves > movesInHand: // a few early misses could still have been made up for
			forfeits[at] = true
		case p.status == forfeited:
			forfeits[at] = !p.leftLast
		case cause == nobodyReturned, cause == somebodyLeft && at == leaver:
			forfeits[at] = p.leftBehind
		}
	}
	return forfeits
}

// share is how much of a whole game a seat's person has played themselves, from 0 to 1. For a bot it is how many of
// its choices it has made at its full strength.
func (g *Game) share(at engine.Seat) float64 {
	switch p := &g.seats[at]; {
	case p.userID == "":
		return 1 - float64(p.weakChoices)/float64(max(p.choices, 1))
	case p.status == forfeited:
		return p.shareAtLeaving
	case p.moves == 0:
		return 0
	case g.Result.GetStop().GetCause() == nobodyReturned && !g.Result.GetStandings()[at].GetForfeited():
		return 0 // or closing the tab before the others leave would win against them
	default:
		return g.progress() * float64(p.moves-p.botMoves) / float64(p.moves)
	}
}

// progress is how far the game has got, from 0 to 1.
func (g *Game) progress() float64 {
	rules, totals := g.play.Rules(), g.play.Totals()
	if rules.HandCount > 0 {
		return float64(len(g.sheet)) / float64(rules.HandCount)
	}
	return min(max(float64(slices.Max(totals[:]))/float64(rules.Target()), 0), 1)
}
