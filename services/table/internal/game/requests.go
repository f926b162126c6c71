package game

import (
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// Why a request is refused, besides the rules of Hearts.
var (
	ErrNoSuchTable = refusal.NoSuchTable.New("There is no such table; list the tables, or ask for your own.")
	ErrStaleTurn   = refusal.StaleTurn.New("That decision is no longer open; answer the latest prompt.")
	errAway        = refusal.NotYourTurn.New("A bot is playing for you; call Ready to come back.")
	errNoHints     = refusal.NoHints.New("Hints are only for games with no other people; open a table with three bots.")
)

// Decision returns the entry that a request adds to a game, nil for none, or a refusal. It is asked again if the
// game turns out to have moved on.
type Decision func(*Game) (*storedv1.LogEntry, error)

// Ready decides a seat's Ready: for the first deal, or on coming back.
func (g *Game) Ready(at engine.Seat, cut []byte) *storedv1.LogEntry {
	switch {
	case !g.seats[at].ready:
		if len(g.Setup.GetSeed()) > 0 { // every table with this seed is to have the same deals
			cut = nil
		}
		return &storedv1.LogEntry{Act: storedv1.Act_ACT_READY, Seat: uint32(at), Cut: cut}
	case g.Prompt(at).action == tablev1.Action_ACTION_READY:
		return &storedv1.LogEntry{Act: storedv1.Act_ACT_READY, Seat: uint32(at)}
	}
	return nil
}

// Answer decides a seat's pass or play. An empty turn means whichever is open.
func (g *Game) Answer(at engine.Seat, turn string, act storedv1.Act, cards engine.Cards) (*storedv1.LogEntry, error) {
	switch {
	case turn != "" && (ParsePosition(turn) != g.Turn || !g.awaits(at)):
		return nil, ErrStaleTurn
	case !g.Ended() && g.seats[at].status == away:
		return nil, errAway
	}
	return &storedv1.LogEntry{Act: act, Seat: uint32(at), Cards: uint64(cards)}, nil
}

// Hint decides whether a seat may have a hint. The first one is logged.
func (g *Game) Hint(at engine.Seat) (*storedv1.LogEntry, error) {
	switch {
	case g.Setup.GetStrict():
		return nil, refusal.NoHints.New("This game is compared with other people's, so it gives no hints; open a table with three bots.")
	case g.people() > 1:
		return nil, errNoHints
	case g.Prompt(at).choices == 0:
		return nil, engine.ErrNotYourTurn
	case g.hinted:
		return nil, nil
	}
	return &storedv1.LogEntry{Act: storedv1.Act_ACT_HINT, Seat: uint32(at), KeepsStakes: true}, nil
}

// Connect decides what a user's new stream changes: a game that was waiting for them goes on.
func (g *Game) Connect(userID string, now time.Time) *storedv1.LogEntry {
	if !g.waiting() || !g.IsPlaying(userID) {
		return nil
	}
	return resumeEntry(now.Add(g.turnTime()))
}

// Leave hands a user's seat, if they have one, to a bot for good. The game stops if they are its last person and it
// is not punctual, or if it has not been dealt and needs all its players.
func (g *Game) Leave(userID string) *storedv1.LogEntry {
	switch at, promised := g.SeatOf(userID), g.seatPromisedTo(userID); {
	case promised != Spectator:
		return &storedv1.LogEntry{Act: storedv1.Act_ACT_PROMISE_SEAT, Seat: uint32(promised)}
	case at == Spectator:
		return nil
	case g.stayers() == 1 && !g.punctual(), !g.dealt && g.Setup.GetMissingPlayer() == clusterv1.MissingPlayer_MISSING_PLAYER_CANCELS:
		return g.stopEntry(somebodyLeft, at)
	default:
		return &storedv1.LogEntry{Act: storedv1.Act_ACT_LEAVE, Seat: uint32(at)}
	}
}

// Cancel ends the game on an operator's word.
func (g *Game) Cancel() *storedv1.LogEntry { return g.stopEntry(operator, 0) }
