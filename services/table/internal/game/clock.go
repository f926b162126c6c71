package game

import (
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// A clock may run out only while a seated person is connected. Nobody keeps a register of who is: a
// deadline is enforced by a replica that holds such a person's stream. punctual.go has the exception.
const (
	// deadlineGrace is how long after a deadline that replica has to act. If none does, nobody is there, and the
	// game waits.
	deadlineGrace = 5 * time.Second
	// newcomerDelay holds back a replica whose player connected during the turn. It would extend the deadline, and
	// a replica whose player was there throughout should enforce it first.
	newcomerDelay = time.Second
	abandonAfter  = 10 * time.Minute
	// lapseAfter is how long an untimed game waits for a move. Only a move starts it afresh, so that nobody can keep
	// a lost game open by looking at it.
	lapseAfter = 24 * time.Hour
	// BotLease is how long a bot's move is left to the replica that made it due, or claimed it.
	BotLease = time.Second
	// maxEntries stops a game that is kept alive only by coming and going. The longest game has about 2,300.
	maxEntries = 10_000
)

func (g *Game) waiting() bool { return !g.waitingSince.IsZero() }

// turnTime is the time allowed for the open decisions.
func (g *Game) turnTime() time.Duration {
	if ready := g.Setup.GetReadyTime(); !g.dealt && ready != nil {
		return ready.AsDuration()
	}
	return g.Setup.GetTurnTime().AsDuration()
}

// abandonTime is when the game ends unless a player comes back, or zero.
func (g *Game) abandonTime() time.Time {
	if g.waiting() {
		return g.waitingSince.Add(abandonAfter)
	}
	return g.lapseTime
}

// setClock starts, keeps or stops the clock after an entry.
func (s *Step) setClock() {
	now, act := time.UnixMilli(s.Entry.GetTime()), s.Entry.GetAct()
	switch {
	case s.Ended(), s.pause != nil:
		s.deadline, s.waitingSince, s.lapseTime = time.Time{}, time.Time{}, time.Time{}
	case !s.Setup.GetUntimed():
		s.setTurnClock(now, act)
	case s.Turn == s.Head, act == storedv1.Act_ACT_WAIT:
		s.lapseTime = now.Add(lapseAfter)
	}
}

func (s *Step) setTurnClock(now time.Time, act storedv1.Act) {
	move := act == storedv1.Act_ACT_READY || act == storedv1.Act_ACT_PASS || act == storedv1.Act_ACT_PLAY
	switch {
	case s.punctual():
		if act == storedv1.Act_ACT_RESUME && s.Entry.GetActor() == byPerson {
			s.renewedTurn = s.Turn
		}
	case act == storedv1.Act_ACT_RESUME, move && s.Entry.GetActor() == byPerson:
		s.waitingSince = time.Time{}
	case act == storedv1.Act_ACT_WAIT, !s.waiting() && s.count((*seat).inPerson) == 0:
		s.waitingSince = now
	}
	switch _, person := s.awaited(true); {
	case !person || s.waiting():
		s.deadline = time.Time{}
	case act == storedv1.Act_ACT_RESUME:
		s.deadline = time.UnixMilli(s.Entry.GetDeadline())
	case s.Turn == s.Head || s.deadline.IsZero():
		s.deadline = now.Add(s.turnTime())
	}
}

// BotMove returns the move that a bot should make at once, without its cards, or nil.
func (g *Game) BotMove() *storedv1.LogEntry {
	if at, ok := g.awaited(false); ok && g.Started() && !g.waiting() && g.pause == nil {
		return g.moveEntry(at, byBot)
	}
	return nil
}

// FallbackTime is when any replica should look at the game if nothing has happened by then.
func (g *Game) FallbackTime(now time.Time) time.Time {
	switch {
	case g.BotMove() != nil:
		return now.Add(BotLease)
	case g.pause != nil:
		return g.pause.end
	case !g.abandonTime().IsZero():
		return g.abandonTime()
	case g.punctual():
		return g.punctualFallback()
	}
	return g.deadline.Add(deadlineGrace)
}

// Alarm is when a replica should look at the game if it has had a seated person's stream since the given
// time. It is zero if there is no such time.
func (g *Game) Alarm(attended time.Time) time.Time {
	switch {
	case attended.IsZero():
		return time.Time{}
	case g.waiting():
		return g.waitingSince
	case g.punctual() && !g.mayRenewOnConnect():
		return g.deadline
	case !g.deadline.IsZero() && attended.Add(g.turnTime()).After(g.deadline):
		return g.deadline.Add(newcomerDelay)
	}
	return g.deadline
}

// Elapse returns what time has made due, if anything. attended is as for Alarm, and outage is when this replica
// last could not have taken a move. A move that it returns has no cards yet: a bot is to choose them.
func (g *Game) Elapse(now, attended, outage time.Time) *storedv1.LogEntry {
	switch {
	case !g.Started() || g.Ended():
		return nil
	case g.pause != nil:
		return g.pause.elapse(now)
	case g.punctual():
		return g.elapsePunctually(now, attended, outage)
	case attended.IsZero() || g.Setup.GetUntimed():
		return g.elapseUnattended(now)
	}
	fullTurn := attended.Add(g.turnTime())
	switch {
	case g.Head.Entries > maxEntries:
		return g.stopEntry(nobodyReturned, 0)
	case g.waiting():
		return resumeEntry(now.Add(g.turnTime()))
	case g.deadline.IsZero() || now.Before(g.Alarm(attended)):
		return nil
	case now.Sub(g.deadline) > deadlineGrace:
		return resumeEntry(now.Add(g.turnTime()))
	case fullTurn.After(now):
		return resumeEntry(fullTurn)
	case !g.dealt && g.Setup.GetMissingPlayer() == clusterv1.MissingPlayer_MISSING_PLAYER_CANCELS:
		return g.stopEntry(notReady, 0)
	}
	at, _ := g.awaited(true)
	return g.moveEntry(at, byClock)
}

func (g *Game) elapseUnattended(now time.Time) *storedv1.LogEntry {
	if g.BotMove() != nil {
		return nil
	}
	switch late := now.Sub(g.FallbackTime(now)); {
	case late < 0:
		return nil
	case !g.abandonTime().IsZero() && late <= deadlineGrace:
		return g.stopEntry(nobodyReturned, 0)
	}
	// A wait that is found overdue begins again: we were down, so its players could not have come back.
	return &storedv1.LogEntry{Act: storedv1.Act_ACT_WAIT}
}

// moveEntry is the move that the game awaits of a seat, without its cards.
func (g *Game) moveEntry(at engine.Seat, actor storedv1.Actor) *storedv1.LogEntry {
	act := storedv1.Act_ACT_PLAY
	if !g.dealt {
		act = storedv1.Act_ACT_READY
	} else if g.play.Phase() == engine.Passing {
		act = storedv1.Act_ACT_PASS
	}
	return &storedv1.LogEntry{Act: act, Seat: uint32(at), Actor: actor}
}

func resumeEntry(deadline time.Time) *storedv1.LogEntry {
	// Rounded up, so that whoever is attending now has seen all of the new clock.
	return &storedv1.LogEntry{Act: storedv1.Act_ACT_RESUME, Deadline: deadline.UnixMilli() + 1}
}
