package formats

import (
	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

// Game is all that scoring needs of one table's game.
type Game struct {
	// Table is who was to play, including anybody who was in another game, so that a bot had their seat.
	Table Table
	// Void is true if the game was lost or stopped, so that it has no Seats and no Hands.
	Void  bool
	Seats [seats]Outcome
	Hands [][seats]Holding
}

// Outcome is how a seat finished.
type Outcome struct {
	Total     int
	Forfeited bool
	// Absent is true if its entrant made no move.
	Absent bool
}

// Holding is what a seat made of one hand.
type Holding struct {
	Points int
	// Missed is true if a bot made over a third of its entrant's moves.
	Missed bool
}

// GameOf reads the result of a table's game. Without a result, or with that of an unfinished game, it is void.
func GameOf(table Table, result *clusterv1.GameResult) Game {
	game := Game{Table: table, Void: result.GetReason() != gamev1.EndReason_END_REASON_FINISHED}
	if game.Void {
		return game
	}
	for at, standing := range result.GetStandings() {
		game.Seats[at] = Outcome{
			Total: int(standing.GetTotal()), Forfeited: standing.GetForfeited(), Absent: table[at] != "",
		}
	}
	for _, hand := range result.GetHands() {
		var holdings [seats]Holding
		for at, score := range hand.GetScores() {
			moves, own := movesOf(hand, score.GetSeat())
			holdings[at] = Holding{Points: int(score.GetPoints()), Missed: table[at] != "" && 3*(moves-own) > moves}
			game.Seats[at].Absent = game.Seats[at].Absent && own == 0
		}
		game.Hands = append(game.Hands, holdings)
	}
	return game
}

// movesOf counts a seat's moves in a hand, and those of them that no bot made.
func movesOf(hand *gamev1.HandRecord, seat gamev1.Seat) (moves, own int) {
	count := func(at gamev1.Seat, byBot bool) {
		if at == seat {
			moves++
		}
		if at == seat && !byBot {
			own++
		}
	}
	for _, pass := range hand.GetPasses() {
		count(pass.GetSeat(), pass.GetByBot())
	}
	for _, play := range hand.GetPlays() {
		count(play.GetSeat(), play.GetByBot())
	}
	return moves, own
}
