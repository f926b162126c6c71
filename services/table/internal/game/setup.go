package game

import (
	"errors"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/setup"
	"github.com/corazones-online/corazones/pkg/engine"
)

// Start returns the first entry of a game, with the setup in its lowest format, or what is wrong with the setup.
// The seed that table has drawn is used only if the setup has none.
func Start(submitted *clusterv1.GameSetup, drawn engine.Seed) (*storedv1.LogEntry, error) {
	seed := submitted.GetSeed()
	if len(seed) == 0 {
		seed = drawn[:]
	}
	if err := new(Step).start(submitted, seed); err != nil {
		return nil, err
	}
	return &storedv1.LogEntry{Act: storedv1.Act_ACT_START, Setup: setup.Compact(submitted), Seed: seed}, nil
}

func (s *Step) start(stored *clusterv1.GameSetup, seed []byte) error {
	if len(stored.GetPlayers()) != len(allSeats) || len(seed) != len(s.seed) || stored.GetTurnTime().AsDuration() <= 0 {
		return errors.New("a game needs four players, a seed of 32 bytes and a turn time")
	}
	s.Setup, s.seed, s.Turn = setup.Expand(stored), engine.Seed(seed), s.Head
	for _, at := range allSeats {
		player := stored.GetPlayers()[at]
		if player.GetSeat() != convert.Seat(at) {
			return errors.New("a game's players go north first")
		}
		s.seats[at] = seat{player: player, userID: player.GetUserId(), status: present, ready: player.GetUserId() == ""}
	}
	switch {
	case s.people() == 0:
		return errors.New("a game needs a person")
	case s.Setup.GetStakes() == 0 || s.Setup.GetMissingPlayer() == 0 || len(s.Setup.GetToldRoles()) == 0:
		return errors.New("a setup says its stakes, what happens to a missing player, and at least one role to tell")
	case s.rated() && s.people() != len(allSeats), (s.practice() || s.Setup.GetUntimed()) && s.people() != 1:
		return errors.New("a rated game needs four people, and a practice game or an untimed one only one")
	case s.punctual() && s.Setup.GetUntimed():
		return errors.New("a game that waits for nobody needs a clock")
	}
	return convert.EngineRules(stored.GetRules()).Validate()
}
