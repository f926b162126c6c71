package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// CheckRound returns what is wrong with the proof of a duplicate round's seed, or nil if it holds.
func CheckRound(round *tournamentv1.Round) error {
	if size := len(round.GetSecret()); size != len(engine.Seed{}) {
		return fmt.Errorf("the secret has %d bytes, not %d", size, len(engine.Seed{}))
	}
	secret := engine.Seed(round.GetSecret())
	if hash := secret.Commitment(); !bytes.Equal(hash[:], round.GetCommitment()) {
		return fmt.Errorf("the secret does not match the commitment: its SHA-256 is %x, and the commitment is \"%.40x\"", hash, round.GetCommitment())
	}
	seed, err := secret.Cut(round.GetCuts())
	if err == nil && !bytes.Equal(seed[:], round.GetSeed()) {
		err = fmt.Errorf("the seed does not follow from the secret and the cuts: they give %x, and the seed is \"%.40x\"", seed, round.GetSeed())
	}
	return err
}

// CheckGameOfRound returns why a game was not dealt as a round's games must be, or nil if it was.
func CheckGameOfRound(game *ratingv1.Game, round *tournamentv1.Round) error {
	switch occasion := game.GetOccasion(); {
	case occasion.GetTournamentId() == "" || occasion.GetTournamentId() != round.GetTournamentId():
		return errors.New("it is not of the round's tournament")
	case occasion.GetRound() != round.GetNumber():
		return fmt.Errorf("it is of round %d, and the proof is of round %d", occasion.GetRound(), round.GetNumber())
	case !bytes.Equal(game.GetSeed(), round.GetSeed()):
		return errors.New("its seed is not the round's")
	case HasCuts(game):
		return errors.New("it has a cut of its own, so its deals are not the round's")
	}
	return nil
}

// HasCuts reports whether any player's cut went into a game's shuffle.
func HasCuts(game *ratingv1.Game) bool {
	return slices.ContainsFunc(game.GetCuts(), func(cut []byte) bool { return len(cut) > 0 })
}

// parseRound refuses a round that has nothing to prove yet, which is no sign that it is false.
func parseRound(object json.RawMessage) (*tournamentv1.Round, error) {
	round := new(tournamentv1.Round)
	switch err := unmarshal(object, round, "round"); {
	case err != nil:
		return nil, err
	case len(round.GetSecret())+len(round.GetSeed()) > 0:
		return round, nil
	case len(round.GetCommitment()) == 0:
		return nil, errors.New("only a duplicate round has a seed to prove; check this round's games one by one")
	case round.GetEndTime() == nil:
		return nil, errors.New("the round is still sealed; save it again once its last table has ended")
	}
	return round, nil
}
