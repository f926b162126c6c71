//go:build unix

package main

import (
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// The games of a duplicate tournament have a number of hands, and end without a seed.
func TestPlayEntersATournamentAndPlaysEachRound(t *testing.T) {
	t.Parallel()
	ctx, server := t.Context(), apptest.Start(t)
	ana := apptest.Register(t, server.GRPC, "ana")
	create := func(allowPrograms bool) string {
		made, err := ana.Tournament.CreateTournament(ctx, &tournamentv1.CreateTournamentRequest{
			Name: "Bots' cup", Format: tournamentv1.Format_FORMAT_DUPLICATE, Rounds: 2, Rules: &gamev1.Rules{HandCount: 1},
			BreakTime: durationpb.New(0), AllowPrograms: allowPrograms,
		})
		require.NoError(t, err)
		return made.GetTournament().GetId()
	}
	status, _, errOut := runPlay(t, server.GRPC, apptest.Program(t, server.GRPC, "unwanted"), "easy", "--tournament", create(false))
	require.Equal(t, 1, status)
	require.Contains(t, errOut, "that tournament takes no programs")

	id := create(true)
	var playing sync.WaitGroup
	t.Cleanup(playing.Wait)
	var robots [5]*apptest.Player
	var printed [len(robots)]string
	for i := range robots {
		robots[i], _ = apptest.Program(t, server.GRPC, fmt.Sprint("robot", i)).WithAPIToken(t, server.GRPC)
		playing.Go(func() {
			status, out, errOut := runPlay(t, server.GRPC, robots[i], "medium", "--tournament", "https://example.org/#/tournament/"+id)
			assert.Zero(t, status, errOut)
			printed[i] = out
		})
	}
	apptest.Eventually(t, func() error {
		found, err := ana.Tournament.GetTournament(ctx, &tournamentv1.GetTournamentRequest{TournamentId: id})
		if err == nil && int(found.GetTournament().GetEntrantCount()) < len(robots) {
			err = errors.New("not all have entered")
		}
		return err
	})
	_, err := ana.Tournament.StartTournament(ctx, &tournamentv1.StartTournamentRequest{TournamentId: id})
	require.NoError(t, err)
	playing.Wait()

	for i, robot := range robots {
		standings, err := robot.Tournament.ListStandings(ctx, &tournamentv1.ListStandingsRequest{TournamentId: id})
		require.NoError(t, err)
		require.EqualValues(t, 2, standings.GetOwn().GetRoundsPlayed())
		require.Regexp(t, fmt.Sprintf(`^(table \w+: place [1-4] with \d+ points \(.*\)\n){2}tournament %s: place %d of 5 with a score of [\d.]+\n$`,
			id, standings.GetOwn().GetPlace()), printed[i])
	}
}
