// Package verify checks a game's record with nothing but the rules engine: that its deals follow from the
// seed and the cuts, that every move was legal, and that the scores and standings follow from the moves.
// It also checks that a duplicate round's seed follows from its secret and its cuts.
package verify

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// Check returns the first thing that is wrong with a record, or nil if it holds.
func Check(record *ratingv1.Game) error {
	shuffle, err := shuffleOf(record)
	if err != nil {
		return err
	}
	rules := convert.EngineRules(record.GetRules())
	if rules.HandCount < 0 || rules.HandCount > engine.MaxHands {
		return fmt.Errorf("no game has %d hands", rules.HandCount)
	} else if rules.Validate() != nil {
		return fmt.Errorf("no game is played to %d points", rules.Target())
	}
	game := engine.NewGame(rules, shuffle)
	for i, hand := range record.GetHands() {
		if i > 0 {
			switch err := game.NextHand(); {
			case errors.Is(err, engine.ErrGameOver):
				return fmt.Errorf("the game was over after hand %d, but the record goes on", i)
			case err != nil:
				return fmt.Errorf("hand %d is not played out, but another follows it", i)
			}
		}
		if err := replay(&game, hand); err != nil {
			return fmt.Errorf("hand %d: %w", i+1, err)
		}
	}
	if err := checkEnd(&game, record); err != nil {
		return err
	}
	return checkStandings(&game, record.GetStandings())
}

func shuffleOf(record *ratingv1.Game) (engine.Shuffle, error) {
	if size := len(record.GetSeed()); size != len(engine.Seed{}) {
		return engine.Shuffle{}, fmt.Errorf("the seed has %d bytes, not %d", size, len(engine.Seed{}))
	}
	seed := engine.Seed(record.GetSeed())
	if hash := seed.Commitment(); !bytes.Equal(hash[:], record.GetCommitment()) {
		return engine.Shuffle{}, fmt.Errorf("the seed does not match the commitment: its SHA-256 is %x, and the commitment is \"%.40x\"",
			hash, record.GetCommitment())
	}
	if count := len(record.GetCuts()); count != 4 {
		return engine.Shuffle{}, fmt.Errorf("there are %d cuts, not 4", count)
	}
	for seat := range engine.Seat(4) {
		if size := len(record.GetCuts()[seat]); size > engine.MaxCut {
			return engine.Shuffle{}, fmt.Errorf("%v's cut has %d bytes, and a cut has at most %d", seat, size, engine.MaxCut)
		}
	}
	return engine.NewShuffle(seed, [4][]byte(record.GetCuts()))
}

// checkEnd holds a record to what it says of its end. Reasons newer than this program stop a game short.
func checkEnd(game *engine.Game, record *ratingv1.Game) error {
	reason := record.GetReason()
	stopped := reason != gamev1.EndReason_END_REASON_FINISHED && reason != gamev1.EndReason_END_REASON_UNSPECIFIED
	switch over := game.Phase() == engine.Over; {
	case over && stopped:
		return fmt.Errorf("the game was played to its end, but the record says %v", reason)
	case !over && !stopped && game.Phase() == engine.Scored && game.Rules().HandCount > 0:
		return fmt.Errorf("the record stops after hand %d of %d, and does not say that the game was cut short",
			game.HandNumber(), game.Rules().HandCount)
	case !over && !stopped && game.Phase() == engine.Scored:
		return fmt.Errorf("the record stops after hand %d, when nobody had reached %d, and does not say that the game was cut short",
			game.HandNumber(), game.Rules().Target())
	case !over && !stopped:
		return fmt.Errorf("the record stops in hand %d, and does not say that the game was cut short", game.HandNumber())
	case stopped && (record.GetRated() || record.GetPractice()):
		if reason != gamev1.EndReason_END_REASON_CUT_SHORT || !slices.ContainsFunc(record.GetStandings(), (*gamev1.Standing).GetForfeited) {
			return errors.New("the game stopped early and moved ratings, though it was not cut short after a forfeit")
		}
	}
	return nil
}

func checkStandings(game *engine.Game, standings []*gamev1.Standing) error {
	if !northToWest(standings) {
		return errors.New("the standings do not run from north to west")
	}
	var forfeited [4]bool
	for seat, standing := range standings {
		forfeited[seat] = standing.GetForfeited()
	}
	totals, places := game.Totals(), engine.Places(game.Totals(), forfeited)
	for seat := range engine.Seat(4) {
		switch standing := standings[seat]; {
		case int(standing.GetTotal()) != totals[seat]:
			return fmt.Errorf("the standings give %v %d points, but the hands add up to %d", seat, standing.GetTotal(), totals[seat])
		case int(standing.GetPlace()) != places[seat]:
			return fmt.Errorf("the standings put %v in place %d, but the totals make it %d", seat, standing.GetPlace(), places[seat])
		}
	}
	return nil
}

// northToWest reports whether a list has an entry for each seat, in order.
func northToWest[T interface{ GetSeat() gamev1.Seat }](list []T) bool {
	for i, entry := range list {
		if int(entry.GetSeat()) != i+1 {
			return false
		}
	}
	return len(list) == 4
}
