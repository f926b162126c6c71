//go:build examples

// Run by make examples-test, which first generates and builds what the bots need.
package examples_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

func TestTheThreeBotsFinishAGameAtOneTable(t *testing.T) {
	t.Parallel()
	playAtOneTable(t, "../bin/example-bot", ".")
}

func TestTheReleasedBotsStillFinishAGame(t *testing.T) {
	t.Parallel()
	const dir = "../bin/released-bots"
	for _, goBot := range []string{"as-built", "rebuilt"} {
		t.Run(goBot, func(t *testing.T) { playAtOneTable(t, dir+"/"+goBot, dir) })
	}
}

// playAtOneTable runs a Go bot, and the Python and TypeScript bots of a directory.
func playAtOneTable(t *testing.T, goBot, dir string) {
	server := apptest.Start(t, "--match-bot-wait=5m")
	ctx, cancel := context.WithTimeout(t.Context(), 3*apptest.Patience)
	defer cancel()
	apptest.Register(t, server.GRPC, "python") // so that one bot has to log in

	commands := map[string][]string{
		"gopher":     {goBot},
		"python":     {cmp.Or(os.Getenv("PYTHON"), "python3"), dir + "/python/bot.py"},
		"typescript": {"node", dir + "/typescript/dist/bot.js"},
	}
	printed := map[string]*strings.Builder{}
	bots, botsCtx := errgroup.WithContext(ctx)
	for name, command := range commands {
		bot := exec.CommandContext(botsCtx, command[0], append(command[1:], server.GRPC, name, apptest.Password)...)
		printed[name] = &strings.Builder{}
		bot.Stdout, bot.Stderr = printed[name], t.Output()
		bots.Go(bot.Run)
	}
	var want strings.Builder
	bots.Go(func() error { return playFourth(botsCtx, server.GRPC, &want) })
	require.NoError(t, bots.Wait())

	for name, standings := range printed {
		require.Equal(t, want.String(), standings.String(), name)
	}
}

// playFourth fills the table, and writes the standings as the bots should.
func playFourth(ctx context.Context, addr string, standings *strings.Builder) error {
	c, err := client.Dial(addr)
	if err != nil {
		return err
	}
	defer c.Close()
	if _, err := c.Register(ctx, "fourth", apptest.Password); err != nil {
		return err
	}
	table, err := c.QuickMatch(ctx, &lobbyv1.QuickMatchRequest{})
	if err != nil {
		return err
	}
	result, err := c.Play(ctx, table.GetId(), client.Strategy{})
	if err != nil {
		return err
	}
	for _, s := range result.GetStandings() {
		if s.GetForfeited() || !result.GetRated() {
			return fmt.Errorf("four people did not play the game out: %v", result)
		}
		fmt.Fprintf(standings, "%d. %s: %d\n", s.GetPlace(), s.GetSeat(), s.GetTotal())
	}
	return nil
}
