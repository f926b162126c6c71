package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corazones-online/corazones/internal/tools/verify"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// describeVerified says what has been shown of a game that holds.
func describeVerified(out *strings.Builder, game *ratingv1.Game) {
	fmt.Fprintln(out, "The game holds: its deals follow from the seed and the cuts, every move is legal, and the scores add up.")
	switch hands := len(game.GetHands()); {
	case hands == 0:
		fmt.Fprintln(out, "It ended before the first deal.")
	case game.GetReason() > gamev1.EndReason_END_REASON_FINISHED:
		fmt.Fprintf(out, "It was cut short in hand %d.\n", hands)
	}
	for seat := range engine.Seat(4) {
		standing, name := game.GetStandings()[seat], ""
		if int(seat) < len(game.GetPlayers()) {
			name = verify.Printable(game.GetPlayers()[seat].GetName())
		}
		if standing.GetForfeited() {
			name += " (forfeited)"
		}
		fmt.Fprintf(out, "  %-5v  place %d  %3d points  %.60s\n", seat, standing.GetPlace(), standing.GetTotal(), name)
	}
}

// describeGameNotes says what the notes have added to that, and what has not been shown.
func describeGameNotes(out *strings.Builder, game *ratingv1.Game, noted notes) {
	if noted.commitment != nil {
		fmt.Fprintln(out, "The commitment is the one that you noted.")
	} else {
		fmt.Fprintln(out, "To prove that the seed was fixed before the deal, add --commitment.")
	}
	switch {
	case noted.cut != nil:
		fmt.Fprintf(out, "Your cut is %v's.\n", engine.Seat(slices.IndexFunc(game.GetCuts(), noted.cut.Is)))
	case game.GetOccasion().GetDailyDate() != "":
		fmt.Fprintln(out, "The daily deal takes no cuts, so nothing proves that the server did not choose its seed.")
	case mayBeDuplicate(game):
		fmt.Fprintln(out, "If it is of a duplicate round, add --round to prove that it had that round's deals.")
	default:
		fmt.Fprintln(out, "To prove that your cut went into the deals, add --cut.")
	}
}

// describeRound says what has been shown of a round that holds, and what has not.
func describeRound(out *strings.Builder, saved verify.Saved, noted notes) {
	fmt.Fprintf(out, "Round %d holds: its secret matches the commitment, and its seed follows from the secret and the cuts.\n", saved.Round.GetNumber())
	if saved.Game != nil {
		fmt.Fprintln(out, "The game was dealt from that seed alone.")
	}
	switch {
	case noted.commitment.Is(saved.Round.GetCommitment()):
		fmt.Fprintln(out, "The commitment is the one that you noted.")
	case noted.commitment != nil:
		fmt.Fprintln(out, "You noted the game's commitment. To prove that the secret was fixed before the cuts, give the round's.")
	default:
		fmt.Fprintln(out, "To prove that the secret was fixed before the cuts, add --commitment.")
	}
	if noted.cut != nil {
		fmt.Fprintln(out, "Your cut is among the round's.")
	} else {
		fmt.Fprintln(out, "To prove that your cut went into the deals, add --cut.")
	}
}
