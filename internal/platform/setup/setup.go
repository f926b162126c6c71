// Package setup carries a game's setup from the role that organises the game to table.
//
// An organiser states every part. Format 1 has no fields for some of them, and works them out from who plays.
// A setup that format 1 can say is sent and stored that way, so that a replica of the first release can play it.
package setup

import (
	"context"
	"slices"

	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
)

// Submit has table start a game, unless it has one already, and returns how that game stands. A replica that is
// too old for the setup fails the call, and the next try may reach another.
func Submit(ctx context.Context, table clusterv1.TableServiceClient, setup *clusterv1.GameSetup) (*clusterv1.GameStatus, error) {
	setup = Compact(setup)
	if version := format.Of(setup); version > 1 {
		submitted, err := table.SubmitSetup(ctx, &clusterv1.SubmitSetupRequest{Version: version, Setup: setup})
		return submitted.GetStatus(), err
	}
	started, err := table.StartGame(ctx, &clusterv1.StartGameRequest{Setup: setup})
	return started.GetStatus(), err
}

// Compact returns a setup without the parts that format 1 works out, if it would work them out the same.
// Otherwise it returns the setup as it is.
func Compact(setup *clusterv1.GameSetup) *clusterv1.GameSetup {
	compact := proto.CloneOf(setup)
	compact.Rateable = setup.GetStakes() != clusterv1.Stakes_STAKES_UNRATED
	compact.MissingPlayer, compact.Stakes, compact.ToldRoles = 0, 0, nil
	sorted := proto.CloneOf(setup)
	if slices.Sort(sorted.ToldRoles); proto.Equal(Expand(compact), sorted) {
		return compact
	}
	return setup
}

// Expand undoes Compact. It returns any other setup as it is.
func Expand(setup *clusterv1.GameSetup) *clusterv1.GameSetup {
	if setup == nil || setup.MissingPlayer != 0 || setup.Stakes != 0 || setup.ToldRoles != nil {
		return setup
	}
	people := 0
	for _, player := range setup.GetPlayers() {
		if player.GetUserId() != "" {
			people++
		}
	}
	full := proto.CloneOf(setup)
	full.Rateable, full.ToldRoles = false, []string{"lobby", "rating"}
	full.MissingPlayer, full.Stakes = clusterv1.MissingPlayer_MISSING_PLAYER_CANCELS, clusterv1.Stakes_STAKES_UNRATED
	if people == 1 {
		full.MissingPlayer = clusterv1.MissingPlayer_MISSING_PLAYER_IS_PLAYED_FOR
	}
	switch {
	case setup.Rateable && people == 4:
		full.Stakes = clusterv1.Stakes_STAKES_RATED
	case setup.Rateable && people == 1:
		full.Stakes = clusterv1.Stakes_STAKES_PRACTICE
	}
	return full
}
