// Package game is a game's log as state, events and views. It has no clock and does no I/O: time and
// randomness come in with each entry.
package game

import (
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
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

	hinted        bool
	stakesDropped bool // by a hint of the first release

	deadline     time.Time // zero while no clock runs
	waitingSince time.Time // zero unless the game waits for somebody to come back
	renewedTurn  Position  // the last whose clock was set afresh because a player had connected
	lapseTime    time.Time // zero unless the game is untimed
	pause        *pause    // nil unless the game is paused
	missedReady  bool      // it was cancelled because a first Ready did not come

	seatChanges int32    // promises of a seat, made or taken back
	goneIDs     []string // leavers whose seats others have taken, and latecomers who left before taking theirs
}

type seat struct {
	player *gamev1.Player
	next   *gamev1.Player // the latecomer who takes the seat at the next deal
	userID string         // empty for a bot
	status tablev1.SeatStatus
	ready  bool
	cut    []byte
	awayAt Position

	misses          int // clocks run out in a row
	moves, botMoves int
	paused          time.Duration // by this player, so far

	choices, weakChoices int // a bot's moves that were not forced, and those that load cut its search short for

	shareAtLeaving float64 // of a whole game
	leftLast       bool    // they left when everybody else was away, so they forfeit only if somebody finishes the game
	leftBehind     bool    // they are away, and somebody else has gone on without them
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

// Players returns who has each seat now, north first.
func (g *Game) Players() (players []*gamev1.Player) {
	for at := range g.seats {
		players = append(players, g.seats[at].player)
	}
	return players
}

func (g *Game) rated() bool { return g.Setup.GetStakes() == clusterv1.Stakes_STAKES_RATED }

func (g *Game) practice() bool {
	return g.Setup.GetStakes() == clusterv1.Stakes_STAKES_PRACTICE && !g.stakesDropped
}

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
