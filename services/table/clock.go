package table

import (
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// A clock may run out only while a seated person is connected. Nobody keeps a register of who is: a
// deadline is enforced by a replica that holds such a person's stream. If no replica has done so by the
// time it is overdue, nobody is there, and the game waits.
const (
	overdue = 5 * time.Second
	// courtesy lets a replica that saw the whole clock run act before one that saw only its end.
	courtesy     = time.Second
	abandonAfter = 10 * time.Minute
	// botLease is how long a bot's move is left to the replica that made it due, or claimed it.
	botLease = time.Second
	// maxEntries stops a game that is kept alive only by coming and going. The longest game has about 2,300.
	maxEntries = 10_000
)

func (g *game) waiting() bool           { return !g.waitingSince.IsZero() }
func (g *game) turnTime() time.Duration { return g.setup.GetTurnTime().AsDuration() }

// setClock starts, keeps or stops the clock after an entry.
func (s *step) setClock() {
	now, act := time.UnixMilli(s.entry.GetTime()), s.entry.GetAct()
	move := act == storedv1.Act_ACT_READY || act == storedv1.Act_ACT_PASS || act == storedv1.Act_ACT_PLAY
	switch {
	case s.ended(), act == storedv1.Act_ACT_RESUME, move && s.entry.GetActor() == byPerson:
		s.waitingSince = time.Time{}
	case act == storedv1.Act_ACT_WAIT, !s.waiting() && s.count((*seat).inPerson) == 0:
		s.waitingSince = now
	}
	switch _, person := s.awaited(true); {
	case !person || s.waiting():
		s.deadline = time.Time{}
	case act == storedv1.Act_ACT_RESUME:
		s.deadline = time.UnixMilli(s.entry.GetDeadline())
	case s.opened == s.head || s.deadline.IsZero():
		s.deadline = now.Add(s.turnTime())
	}
}

// botToMove returns a seat whose bot should move at once.
func (g *game) botToMove() (engine.Seat, bool) {
	if !g.started() || g.waiting() {
		return 0, false
	}
	return g.awaited(false)
}

// safetyNet is when any replica should look at the game if nothing has happened by then.
func (g *game) safetyNet(now time.Time) time.Time {
	if _, bot := g.botToMove(); bot {
		return now.Add(botLease)
	}
	if g.waiting() {
		return g.waitingSince.Add(abandonAfter)
	}
	return g.deadline.Add(overdue)
}

// alarm is when a replica should look at the game if it has had a seated person's stream since the given
// time. It is zero if there is no such time.
func (g *game) alarm(attended time.Time) time.Time {
	switch {
	case attended.IsZero():
		return time.Time{}
	case g.waiting():
		return g.waitingSince
	case !g.deadline.IsZero() && attended.Add(g.turnTime()).After(g.deadline):
		return g.deadline.Add(courtesy)
	}
	return g.deadline
}

// elapse returns what time has made due, if anything. attended is as for alarm. A move that it returns
// has no cards yet: a bot is to choose them.
func (g *game) elapse(now, attended time.Time) *storedv1.LogEntry {
	if !g.started() || g.ended() {
		return nil
	}
	if attended.IsZero() {
		return g.elapseUnattended(now)
	}
	fullTurn := attended.Add(g.turnTime())
	switch {
	case g.head.entries > maxEntries:
		return endEntry(gamev1.EndReason_END_REASON_ABANDONED)
	case g.waiting():
		return resumeEntry(now.Add(g.turnTime()))
	case g.deadline.IsZero() || now.Before(g.alarm(attended)):
		return nil
	case now.Sub(g.deadline) > overdue:
		return resumeEntry(now.Add(g.turnTime()))
	case fullTurn.After(now):
		return resumeEntry(fullTurn)
	case !g.dealt && g.people() > 1:
		return &storedv1.LogEntry{Act: storedv1.Act_ACT_END, Actor: byClock, Reason: gamev1.EndReason_END_REASON_CANCELLED}
	}
	at, _ := g.awaited(true)
	return g.moveEntry(at, byClock)
}

func (g *game) elapseUnattended(now time.Time) *storedv1.LogEntry {
	if _, bot := g.botToMove(); bot {
		return nil
	}
	switch late := now.Sub(g.safetyNet(now)); {
	case late < 0:
		return nil
	case g.waiting() && late <= overdue:
		return endEntry(gamev1.EndReason_END_REASON_ABANDONED)
	}
	// A wait that is found overdue begins again: we were down, so its players could not have come back.
	return &storedv1.LogEntry{Act: storedv1.Act_ACT_WAIT}
}

// moveEntry is the move that the game awaits of a seat, without its cards.
func (g *game) moveEntry(at engine.Seat, actor storedv1.Actor) *storedv1.LogEntry {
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

func endEntry(reason gamev1.EndReason) *storedv1.LogEntry {
	return &storedv1.LogEntry{Act: storedv1.Act_ACT_END, Reason: reason}
}
