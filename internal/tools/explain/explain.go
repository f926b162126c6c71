// Package explain puts a seat's review in words, for a terminal.
package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/plaintext"
	"github.com/corazones-online/corazones/internal/tools/verify"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// shown is how many of the costliest decisions are explained.
const shown = 3

// Legend explains the columns of [Seat].
const Legend = "cards: the points that the hand could expect with the best play. play: what the decisions added.\n" +
	"luck: the rest, from how the cards lay and what the others did. A moon counts as -13 for its shooter and 13 for the others.\n" +
	"The figures are the seat's, whoever made its moves.\n"

// Seat describes a review of one of a game's seats.
func Seat(game *ratingv1.Game, review *ratingv1.Review) string {
	var out strings.Builder
	seat, _ := convert.EngineSeat(review.GetSeat())
	fmt.Fprint(&out, seat)
	if names := holders(game, review.GetSeat()); names != "" {
		fmt.Fprintf(&out, " (%s)", names)
	}
	if len(review.GetHands()) == 0 {
		return out.String() + " made no move.\n"
	}
	fmt.Fprintf(&out, " gave up %.1f points a hand.\n\n  hand  points   cards    play    luck\n", review.GetCostPerHand())
	for _, hand := range review.GetHands() {
		points, luck := "-", "-"
		if !hand.GetUnfinished() {
			points, luck = fmt.Sprintf("%.0f", hand.GetPoints()), fmt.Sprintf("%+.1f", hand.GetPoints()-hand.GetExpectedPoints()-hand.GetCost())
		}
		fmt.Fprintf(&out, "  %4d  %6s  %6.1f  %+6.1f  %6s\n", hand.GetHandNumber(), points, hand.GetExpectedPoints(), hand.GetCost(), luck)
	}
	fmt.Fprintln(&out)
	describeCostliest(&out, review)
	return out.String()
}

// holders names everybody who had a seat, in order.
func holders(game *ratingv1.Game, seat gamev1.Seat) (names string) {
	name := func(p *gamev1.Player) string {
		return fmt.Sprintf("%.60s", plaintext.Line(verify.Printable(p.GetName())))
	}
	for _, s := range game.GetSubstitutions() {
		if s.GetReplaced().GetSeat() == seat {
			names += fmt.Sprintf("%s, and from hand %d ", cmp.Or(name(s.GetReplaced()), "somebody"), s.GetHandNumber())
		}
	}
	if i := slices.IndexFunc(game.GetPlayers(), func(p *gamev1.Player) bool { return p.GetSeat() == seat }); i >= 0 {
		names += name(game.GetPlayers()[i])
	}
	return names
}

func describeCostliest(out *strings.Builder, review *ratingv1.Review) {
	faults := slices.DeleteFunc(slices.Clone(review.GetDecisions()), func(d *ratingv1.Decision) bool { return d.GetVerdict() == ratingv1.Verdict_VERDICT_GOOD })
	slices.SortStableFunc(faults, func(a, b *ratingv1.Decision) int { return cmp.Compare(b.GetCost(), a.GetCost()) })
	if len(faults) == 0 {
		fmt.Fprintln(out, "  No decision was clearly worse than the best.")
	}
	for _, d := range faults[:min(shown, len(faults))] {
		move := "the pass: passed"
		if d.GetPlayNumber() > 0 {
			move = fmt.Sprintf("trick %d: played", (d.GetPlayNumber()+3)/4)
		}
		verdict := strings.ToLower(strings.TrimPrefix(d.GetVerdict().String(), "VERDICT_"))
		if d.GetByBot() {
			verdict += ", by a bot"
		}
		fmt.Fprintf(out, "  Hand %d, %s %v, and %v was best. It cost %.1f (%s).\n    %s\n",
			d.GetHandNumber(), move, setOf(d.GetChosen()), setOf(d.GetBest()), d.GetCost(), verdict, Reason(d))
	}
}
