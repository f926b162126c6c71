package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/corazones-online/corazones/pkg/engine"
)

// shownPasses is how many of the best passes are weighed.
const shownPasses = 4

// Option is a move, and what its seat can expect of it by the end of the hand.
type Option struct {
	// Cards are the three of a pass, or the one of a play.
	Cards engine.Cards
	// Cost is the points that it gives up against the best move, and is never below zero.
	// Points that are given up to protect a place in the game are no cost.
	Cost float64
	// Noise is the standard error of Cost.
	Noise float64
	// Points is the seat's score. A moon counts as −13 for its shooter and 13 for each other
	// seat, which is the same gap of 26 as on the score sheet.
	Points float64
	// Place is where the seat can expect to finish the game, from 1 to 4.
	Place float64
	// Queen is the chance of taking her, and Hearts the number taken. Both leave out the seat's own moon.
	Queen, Hearts float64
	// Jack is the chance of taking the jack of diamonds, if it counts.
	Jack float64
	// Moon is the chance that the seat shoots the moon, and OtherMoon that another does.
	Moon, OtherMoon float64
}

// Weigh returns the seat's options as the expert sees them, whatever the bot's level: the best
// first, and the rest by cost. For a play they are all the legal cards. For a pass they are the few
// best, and also the given one if that is a legal pass. With no move to make there are none.
//
// The best is what the expert would choose with this seed and budget. The figures then come from
// up to twice as many new playouts, since those that chose it would flatter it.
func (b Bot) Weigh(v engine.View, pass engine.Cards) []Option {
	var options []Option
	switch {
	case v.Choices == 0:
		return nil
	case v.Phase == engine.Passing:
		s := passSearch(&v, b.random(&v))
		var moves []engine.Cards
		for _, move := range s.rank(passBudget * b.budget())[:shownPasses] {
			moves = append(moves, move.Cards)
		}
		if pass.Len() == 3 && pass&^v.Choices == 0 && !slices.Contains(moves, pass) {
			moves = append(moves, pass)
		}
		options = s.measure(&v, moves, b.budget()/2)
	case v.Phase == engine.Playing:
		s := playSearch(&v, b.random(&v))
		var moves []engine.Cards
		for _, move := range s.rank(b.budget()) {
			moves = append(moves, move.Cards)
		}
		for _, run := range s.measure(&v, moves, 2*b.budget()/max(len(moves), 8)) {
			options = append(options, eachCard(run)...)
		}
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(a.Cost, b.Cost) })
	return options
}

// eachCard gives the figures of a run of equal cards to each of them, the highest first.
func eachCard(run Option) (options []Option) {
	for rest := run.Cards; rest != 0; rest &^= run.Cards {
		run.Cards = 1 << rest.Highest()
		options = append(options, run)
	}
	return options
}

// measure tries every move in the same guesses. The first move is the best.
func (s *search) measure(v *engine.View, moves []engine.Cards, guesses int) []Option {
	guesses = max(guesses, 2)
	options := make([]Option, len(moves))
	pointsLost, prospectsLost := make([]sample, len(moves)), make([]sample, len(moves))
	for range guesses {
		s.guess()
		var best outcome
		for i, move := range moves {
			o := s.try(move)
			if i == 0 {
				best = o
			}
			options[i].count(v, o, 1/float64(guesses))
			pointsLost[i].add(o.points - best.points)
			prospectsLost[i].add((best.prospects() - o.prospects()) / pointWorth)
		}
	}
	for i, move := range moves {
		// The second is the larger, unless the move wins back in places some of what it loses in points.
		lost := pointsLost[i]
		if prospectsLost[i].mean() < lost.mean() {
			lost = prospectsLost[i]
		}
		options[i].Cards, options[i].Cost, options[i].Noise = move, max(lost.mean(), 0), lost.standardError()
	}
	return options
}

// count adds one playout, which is the given share of them all.
func (o *Option) count(v *engine.View, end outcome, share float64) {
	own := end.taken[v.Seat]
	o.Points += share * end.points
	o.Place += share * end.place
	if v.Rules.JackOfDiamonds && own&jack != 0 {
		o.Jack += share
	}
	switch _, shooter, moon := v.Rules.Score(end.taken); {
	case moon && shooter == v.Seat:
		o.Moon += share
	case moon:
		o.OtherMoon += share
	default:
		o.Queen += share * float64((own & queen).Len())
		o.Hearts += share * float64((own & engine.Hearts.Cards()).Len())
	}
}

type sample struct{ n, sum, squares float64 }

func (s *sample) add(x float64) { s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x }

func (s *sample) mean() float64 { return s.sum / s.n }

func (s *sample) standardError() float64 {
	return math.Sqrt(max(s.squares-s.sum*s.mean(), 0) / (s.n - 1) / s.n)
}
