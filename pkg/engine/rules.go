package engine

import "fmt"

const (
	defaultTarget = 50
	minTarget     = 25
	maxTarget     = 200

	// MaxHands ends a game in which negative scores keep everyone below the target.
	// A game without them reaches any target sooner.
	MaxHands = 40

	queenPoints = 13
	jackPoints  = -10
	moonPoints  = 26
)

// Rules are the house rules of a game. The zero value is the standard game.
type Rules struct {
	// TargetScore is the total that ends the game, from 25 to 200. Zero means 50.
	TargetScore int
	// QueenBreaksHearts lets hearts be led once the queen of spades has been played.
	QueenBreaksHearts bool
	// PointsOnFirstTrick lets a player without clubs discard any card on the first trick.
	PointsOnFirstTrick bool
	// JackOfDiamonds makes that card count −10 for whoever takes it.
	JackOfDiamonds bool
	// MoonSubtracts takes 26 from the shooter, in place of adding 26 to the others.
	MoonSubtracts bool
	// NoPassing makes every hand a hold hand.
	NoPassing bool
	// HandCount, from 1 to 40, makes the game that many hands, whatever the totals.
	// Zero leaves it to the target.
	HandCount int
}

// Validate returns an error if no game can be played by these rules.
func (r Rules) Validate() error {
	if t := r.Target(); t < minTarget || t > maxTarget {
		return fmt.Errorf("the target score is %d: choose one from %d to %d", t, minTarget, maxTarget)
	}
	if r.HandCount < 0 || r.HandCount > MaxHands {
		return fmt.Errorf("the hand count is %d: choose one from 1 to %d", r.HandCount, MaxHands)
	}
	return nil
}

// Target returns the total that ends the game.
func (r Rules) Target() int {
	if r.TargetScore == 0 {
		return defaultTarget
	}
	return r.TargetScore
}

// Points returns what the cards count for whoever takes them, short of a moon.
func (r Rules) Points(taken Cards) int {
	points := (taken & allHearts).Len()
	if taken.Has(QueenOfSpades) {
		points += queenPoints
	}
	if r.JackOfDiamonds && taken.Has(JackOfDiamonds) {
		points += jackPoints
	}
	return points
}

// Score returns each seat's score for a hand in which it took the given cards,
// and who shot the moon if anyone did.
func (r Rules) Score(taken [4]Cards) (points [4]int, moonShooter Seat, moon bool) {
	for s := range Seat(4) {
		points[s] = r.Points(taken[s])
		if taken[s]&PenaltyCards == PenaltyCards {
			moonShooter, moon = s, true
		}
	}
	if !moon {
		return points, North, false
	}
	points[moonShooter] -= 2 * moonPoints
	if !r.MoonSubtracts {
		for s := range points {
			points[s] += moonPoints
		}
	}
	return points, moonShooter, true
}

// Ends reports whether a game is over when the given hand has left these totals.
func (r Rules) Ends(handNumber int, totals [4]int) bool {
	if r.HandCount > 0 {
		return handNumber >= r.HandCount
	}
	return max(totals[0], totals[1], totals[2], totals[3]) >= r.Target() || handNumber >= MaxHands
}

func (r Rules) direction(handNumber int) Direction {
	if r.NoPassing {
		return Hold
	}
	return Direction((handNumber - 1) & 3)
}

// Places ranks the seats from 1, lowest total first. Equal totals share a place
// (1, 1, 3, 4). Seats that forfeited share the place behind all who stayed.
func Places(totals [4]int, forfeited [4]bool) [4]int {
	var places [4]int
	for s := range places {
		places[s] = 1
		for other := range places {
			if !forfeited[other] && (forfeited[s] || totals[other] < totals[s]) {
				places[s]++
			}
		}
	}
	return places
}
