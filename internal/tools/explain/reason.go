package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// A chance is a sum of many small shares, so a certainty may be this far from 0 or 1.
const rounding = 1e-9

// cause is one figure of an option, and what it is worth in points.
type cause struct {
	figure func(*gamev1.Option) float64
	points float64
	// does completes "The king ...". It is empty for the hearts, which are no chance.
	does string
}

var causes = []cause{
	{(*gamev1.Option).GetQueenChance, 13, "takes the queen"},
	{(*gamev1.Option).GetOtherMoonChance, 13, "lets somebody else shoot the moon"},
	{(*gamev1.Option).GetMoonChance, -26, "shoots the moon"}, // it also wipes out the points that were taken
	{(*gamev1.Option).GetJackChance, -10, "wins the jack of diamonds"},
	{(*gamev1.Option).GetHearts, 1, ""},
}

// Reason says in one sentence why the best move of a decision was better than the one made. It gives the figure
// that accounts for most of the cost.
func Reason(d *ratingv1.Decision) string {
	option := func(cards []*gamev1.Card) *gamev1.Option {
		return d.GetOptions()[slices.IndexFunc(d.GetOptions(), func(o *gamev1.Option) bool { return setOf(o.GetCards()) == setOf(cards) })]
	}
	chosen, best := option(d.GetChosen()), option(d.GetBest())
	main := slices.MaxFunc(causes, func(a, b cause) int {
		return cmp.Compare(a.points*(a.figure(chosen)-a.figure(best)), b.points*(b.figure(chosen)-b.figure(best)))
	})
	made, better := subjects(setOf(d.GetChosen()), setOf(d.GetBest()))
	a, b := main.figure(chosen), main.figure(best)
	if main.points < 0 { // something to gain, so the move that gains it comes first
		made, better, a, b = better, made, b, a
	}
	if strings.HasSuffix(main.does, "the queen") && strings.Contains(made+better, "queen") {
		main.does += " of spades"
	}
	made = strings.ToUpper(made[:1]) + made[1:]
	if main.does == "" {
		return fmt.Sprintf("%s takes %.1f hearts on average; %s takes %.1f.", made, a, better, b)
	}
	// Tenths are easier to picture, if they tell the two apart and round neither to a certainty.
	scale := 10.0
	if tenths := func(chance float64) float64 { return math.Round(10 * chance) }; tenths(a) == tenths(b) ||
		slices.ContainsFunc([]float64{a, b}, func(chance float64) bool { return !certain(chance) && certain(tenths(chance)/10) }) {
		scale = 100
	}
	if certain(a) {
		return fmt.Sprintf("%s %s %s here; %s %s.", made, often(a, scale), main.does, better, doesSo(b, scale))
	}
	return fmt.Sprintf("%s %s %s here; %s %s.", made, main.does, often(a, scale), better, doesSo(b, scale))
}

func certain(chance float64) bool { return chance < rounding || chance > 1-rounding }

// often puts a chance in words, as so many times in scale.
func often(chance, scale float64) string {
	switch times := math.Round(chance * scale); {
	case chance < rounding:
		return "never"
	case chance > 1-rounding:
		return "always"
	case times == 0:
		return fmt.Sprintf("less than once in %.0f", scale)
	case times == scale:
		return fmt.Sprintf("more than %.0f times in %.0f", scale-1, scale)
	case times == 1:
		return fmt.Sprintf("once in %.0f", scale)
	default:
		return fmt.Sprintf("%.0f times in %.0f", times, scale)
	}
}

func doesSo(chance, scale float64) string {
	if certain(chance) {
		return often(chance, scale) + " does"
	}
	return "does " + often(chance, scale)
}
