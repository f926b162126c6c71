package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/corazones-online/corazones/internal/tools/verify"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// The flags are pointers so that an empty one, as from an unset shell variable, is not a check passed.
type verifyCommand struct {
	File       string  `arg:"" help:"A GetGame response as JSON, or - for standard input."`
	Commitment *string `placeholder:"HEX" help:"The commitment that you saw before the deal, as hex or base64."`
	Cut        *string `placeholder:"HEX" help:"The cut that you sent, as hex or base64."`
}

func (verifyCommand) Help() string {
	return "The exit status is 0 if the game holds, 1 if it does not, and 2 if the file or a flag cannot be read."
}

func (v verifyCommand) Run(c *console) error {
	var commitment, cut verify.Noted
	if v.Commitment != nil {
		if commitment = verify.ParseNoted(*v.Commitment, sha256.Size, sha256.Size); commitment == nil {
			return exitError{errors.New("--commitment must be whole: 64 hex digits, or 44 characters of base64"), usageStatus}
		}
	}
	if v.Cut != nil {
		if cut = verify.ParseNoted(*v.Cut, 1, engine.MaxCut); cut == nil {
			return exitError{fmt.Errorf("--cut must be 1 to %d bytes, as hex or base64", engine.MaxCut), usageStatus}
		}
	}
	game, err := v.read(c)
	if err != nil {
		return exitError{fmt.Errorf("cannot read %s: %w", v.File, err), usageStatus}
	}

	err = verify.Check(game)
	switch {
	case err != nil:
	case commitment != nil && !commitment.Is(game.GetCommitment()):
		err = fmt.Errorf("its commitment is %x, and you noted %x", game.GetCommitment(), commitment[0])
	case cut != nil && !slices.ContainsFunc(game.GetCuts(), cut.Is):
		err = errors.New("your cut is not one of its four")
	}
	if err != nil {
		return fmt.Errorf("the game does not hold: %w", err)
	}
	_, err = fmt.Fprint(c.out, describeVerified(game, commitment, cut))
	return err
}

func (v verifyCommand) read(c *console) (*ratingv1.Game, error) {
	if v.File == "-" {
		return verify.Read(c.in)
	}
	file, err := os.Open(v.File)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	return verify.Read(file)
}

// describeVerified says what has been shown of a game that holds, and what has not.
func describeVerified(game *ratingv1.Game, commitment, cut verify.Noted) string {
	var out strings.Builder
	fmt.Fprintln(&out, "The game holds: its deals follow from the seed and the cuts, every move is legal, and the scores add up.")
	switch hands := len(game.GetHands()); {
	case hands == 0:
		fmt.Fprintln(&out, "It ended before the first deal.")
	case game.GetReason() > gamev1.EndReason_END_REASON_FINISHED:
		fmt.Fprintf(&out, "It was cut short in hand %d.\n", hands)
	}
	for seat := range engine.Seat(4) {
		standing, name := game.GetStandings()[seat], ""
		if int(seat) < len(game.GetPlayers()) {
			name = verify.Printable(game.GetPlayers()[seat].GetName())
		}
		if standing.GetForfeited() {
			name += " (forfeited)"
		}
		fmt.Fprintf(&out, "  %-5v  place %d  %3d points  %.60s\n", seat, standing.GetPlace(), standing.GetTotal(), name)
	}
	if commitment != nil {
		fmt.Fprintln(&out, "The commitment is the one that you noted.")
	} else {
		fmt.Fprintln(&out, "To prove that the seed was fixed before the deal, add --commitment.")
	}
	if cut != nil {
		fmt.Fprintf(&out, "Your cut is %v's.\n", engine.Seat(slices.IndexFunc(game.GetCuts(), cut.Is)))
	} else {
		fmt.Fprintln(&out, "To prove that your cut went into the deals, add --cut.")
	}
	return out.String()
}
