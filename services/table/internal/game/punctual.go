package game

import (
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
)

// punctual reports whether the game waits for nobody, because other tables wait for it. Its clock runs with nobody
// connected, and only an operator can stop it short of its finish.
func (g *Game) punctual() bool {
	return g.Setup.GetMissingPlayer() == clusterv1.MissingPlayer_MISSING_PLAYER_IS_NOT_WAITED_FOR
}

// mayRenewOnConnect reports whether somebody who has connected during a punctual game's turn gets a whole one. The
// fault may have been a gateway's, so they do; but only once, or they could hold the game up by coming and going.
func (g *Game) mayRenewOnConnect() bool { return g.dealt && g.renewedTurn != g.Turn }

// punctualFallback is when any replica may run the clock out. One with a player's stream goes first if it might
// renew the turn instead.
func (g *Game) punctualFallback() time.Time {
	if g.mayRenewOnConnect() {
		return g.deadline.Add(2 * newcomerDelay)
	}
	return g.deadline
}

// elapsePunctually is Elapse for a punctual game.
func (g *Game) elapsePunctually(now, attended, outage time.Time) *storedv1.LogEntry {
	due := g.punctualFallback()
	if !attended.IsZero() {
		due = g.Alarm(attended)
	}
	afterOutage := func(from time.Time) *storedv1.LogEntry {
		e := resumeEntry(from.Add(g.turnTime()))
		e.Actor = byClock
		return e
	}
	switch {
	case g.deadline.IsZero() || now.Before(due):
		return nil
	case now.Sub(due) > deadlineGrace:
		return afterOutage(now)
	case outage.Add(g.turnTime()).After(now):
		return afterOutage(outage)
	case g.mayRenewOnConnect() && attended.Add(g.turnTime()).After(now):
		return resumeEntry(attended.Add(g.turnTime()))
	}
	at, _ := g.awaited(true)
	return g.moveEntry(at, byClock)
}
