// Package game is a game's log as state, events and views. It has no clock and does no I/O: time and
// randomness come in with each entry.
package game

import (
	"crypto/subtle"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

const (
	present   = tablev1.SeatStatus_SEAT_STATUS_PRESENT
	away      = tablev1.SeatStatus_SEAT_STATUS_AWAY
	forfeited = tablev1.SeatStatus_SEAT_STATUS_FORFEITED

	byPerson = storedv1.Actor_ACTOR_UNSPECIFIED
	byBot    = storedv1.Actor_ACTOR_BOT
	byClock  = storedv1.Actor_ACTOR_CLOCK

	// Spectator is the seat of a viewer who has none. The engine shows it no cards.
	Spectator = engine.Seat(len(allSeats))
)

var allSeats = [4]engine.Seat{engine.North, engine.East, engine.South, engine.West}

// Game is a log replayed. Once made it never changes, so it is safe to read without a lock. The zero Game is
// that of a table whose game has not started.
type Game struct {
	Head   Position             // where its log ends
	Turn   Position             // where the open decisions began
	Setup  *clusterv1.GameSetup // with every part stated
	Result *tablev1.GameEnded   // nil until it is over

	seed  engine.Seed
	seats [4]seat

	dealt     bool
	play      engine.Game
	botPlayed engine.Cards // in this hand
	sheet     []*tablev1.HandScored
	hinted    bool

	deadline     time.Time // zero while no clock runs
	waitingSince time.Time // zero unless the game waits for somebody to come back
	missedReady  bool      // it was cancelled because a first Ready did not come
}

type seat struct {
	userID string // empty for a bot
	status tablev1.SeatStatus
	ready  bool
	cut    []byte
	awayAt Position

	misses          int // clocks run out in a row
	moves, botMoves int
}

// inPerson reports whether a person makes the seat's moves.
func (s *seat) inPerson() bool { return s.userID != "" && s.status == present }

// Started reports whether the table has a game.
func (g *Game) Started() bool { return g.Setup != nil }

// Ended reports whether the game is over, for any reason.
func (g *Game) Ended() bool { return g.Result != nil }

// SeatOf returns a user's seat. Whoever has left is a Spectator like any other.
func (g *Game) SeatOf(userID string) engine.Seat {
	for _, at := range allSeats {
		if p := &g.seats[at]; p.userID != "" && p.userID == userID && p.status != forfeited {
			return at
		}
	}
	return Spectator
}

// IsPlaying reports whether a user has a seat and makes its moves, so is neither away nor gone.
func (g *Game) IsPlaying(userID string) bool {
	at := g.SeatOf(userID)
	return at != Spectator && g.seats[at].inPerson()
}

// VisibleTo reports whether a user, who gave this code, may know of the game.
func (g *Game) VisibleTo(userID, code string) bool {
	return g.Setup.GetCode() == "" || g.SeatOf(userID) != Spectator ||
		subtle.ConstantTimeCompare([]byte(ids.TidyCode(code)), []byte(g.Setup.GetCode())) == 1
}

func (g *Game) rated() bool { return g.Setup.GetStakes() == clusterv1.Stakes_STAKES_RATED }
func (g *Game) people() int { return g.count(func(p *seat) bool { return p.userID != "" }) }

func (g *Game) count(is func(*seat) bool) (n int) {
	for at := range g.seats {
		if is(&g.seats[at]) {
			n++
		}
	}
	return n
}

func (g *Game) cuts() (cuts [4][]byte) {
	for at, p := range g.seats {
		cuts[at] = p.cut
	}
	return cuts
}

// awaits reports whether the game cannot go on until a seat acts.
func (g *Game) awaits(at engine.Seat) bool {
	if !g.dealt {
		return !g.Ended() && !g.seats[at].ready
	}
	return !g.Ended() && g.play.Choices(at) != 0
}

// awaited returns the first seat that has to act and is played by a person, or by a bot.
func (g *Game) awaited(inPerson bool) (engine.Seat, bool) {
	for _, at := range allSeats {
		if g.seats[at].inPerson() == inPerson && g.awaits(at) {
			return at, true
		}
	}
	return 0, false
}
