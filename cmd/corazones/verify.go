package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/corazones-online/corazones/internal/tools/verify"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// The flags are pointers so that an empty one, as from an unset shell variable, is not a check passed.
type verifyCommand struct {
	File       string  `arg:"" help:"A GetGame or GetRound response as JSON, or - for standard input."`
	Round      *string `placeholder:"FILE" help:"The GetRound response of the duplicate round in which the game was played."`
	Commitment *string `placeholder:"HEX" help:"The commitment that you saw before the deal, as hex or base64."`
	Cut        *string `placeholder:"HEX" help:"The cut that you sent, as hex or base64."`
}

func (verifyCommand) Help() string {
	return "The exit status is 0 if the game or the round holds, 1 if it does not, and 2 if a file or a flag cannot be read."
}

// notes are what a player wrote down before the deal. Either may be nil.
type notes struct{ commitment, cut verify.Noted }

func (v verifyCommand) Run(c *console) error {
	noted, err := v.notes()
	if err != nil {
		return exitError{err, usageStatus}
	}
	saved, err := v.read(c)
	if err != nil {
		return exitError{err, usageStatus}
	}
	var out strings.Builder
	if saved.Game != nil {
		if err := checkGame(saved, noted); err != nil {
			return fmt.Errorf("the game does not hold: %w", err)
		}
		describeVerified(&out, saved.Game)
	}
	if saved.Round == nil {
		describeGameNotes(&out, saved.Game, noted)
	} else {
		if err := checkRound(saved, noted); err != nil {
			return fmt.Errorf("the round does not hold: %w", err)
		}
		describeRound(&out, saved, noted)
	}
	_, err = fmt.Fprint(c.out, out.String())
	return err
}

func (v verifyCommand) notes() (noted notes, _ error) {
	if v.Commitment != nil {
		if noted.commitment = verify.ParseNoted(*v.Commitment, sha256.Size, sha256.Size); noted.commitment == nil {
			return noted, errors.New("--commitment must be whole: 64 hex digits, or 44 characters of base64")
		}
	}
	if v.Cut != nil {
		if noted.cut = verify.ParseNoted(*v.Cut, 1, engine.MaxCut); noted.cut == nil {
			return noted, fmt.Errorf("--cut must be 1 to %d bytes, as hex or base64", engine.MaxCut)
		}
	}
	return noted, nil
}

// read returns a game, a round, or both.
func (v verifyCommand) read(c *console) (verify.Saved, error) {
	saved, err := readSaved(c, v.File)
	if err != nil || v.Round == nil {
		return saved, err
	}
	proof, err := readSaved(c, *v.Round)
	if err == nil && (saved.Game == nil || proof.Round == nil) {
		err = errors.New("give the game's file first, and the round's after --round")
	}
	return verify.Saved{Game: saved.Game, Round: proof.Round}, err
}

func readSaved(c *console, name string) (saved verify.Saved, err error) {
	in := c.in
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return saved, fmt.Errorf("cannot read %s: %w", name, errors.Unwrap(err))
		}
		defer file.Close()
		in = file
	}
	if saved, err = verify.ReadSaved(in); err != nil {
		err = fmt.Errorf("cannot read %s: %w", name, err)
	}
	return saved, err
}

// checkGame leaves the notes to the round, if there is one.
func checkGame(saved verify.Saved, noted notes) error {
	game, hint := saved.Game, ""
	if mayBeDuplicate(game) {
		hint = "; if it is of a duplicate round, add --round"
	}
	switch err := verify.Check(game); {
	case err != nil:
		return err
	case saved.Round != nil:
		return verify.CheckGameOfRound(game, saved.Round)
	case noted.commitment != nil && !noted.commitment.Is(game.GetCommitment()):
		return fmt.Errorf("its commitment is %x, and you noted %x%s", game.GetCommitment(), noted.commitment[0], hint)
	case noted.cut != nil && !slices.ContainsFunc(game.GetCuts(), noted.cut.Is):
		return fmt.Errorf("your cut is not one of its four%s", hint)
	}
	return nil
}

func mayBeDuplicate(game *ratingv1.Game) bool {
	return game.GetOccasion().GetTournamentId() != "" && !verify.HasCuts(game)
}

func checkRound(saved verify.Saved, noted notes) error {
	round := saved.Round
	switch err := verify.CheckRound(round); {
	case err != nil:
		return err
	case noted.commitment != nil && !noted.commitment.Is(round.GetCommitment()) && !noted.commitment.Is(saved.Game.GetCommitment()):
		return fmt.Errorf("its commitment is %x, and you noted %x", round.GetCommitment(), noted.commitment[0])
	case noted.cut != nil && !slices.ContainsFunc(round.GetCuts(), noted.cut.Is):
		return errors.New("your cut is not among its cuts, as it must be if you joined before it started")
	}
	return nil
}
