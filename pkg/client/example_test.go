package client_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"
	"sync"

	"github.com/alecthomas/kong"

	"github.com/corazones-online/corazones/internal/app"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

// A bot logs in, finds a table and plays its game.
func Example() {
	address, stop := startServer()
	defer stop()

	ctx, c := context.Background(), must(client.Dial(address))
	defer c.Close()
	must(c.RegisterOrLogin(ctx, "ana", "correct horse"))
	table := must(c.QuickMatch(ctx, &lobbyv1.QuickMatchRequest{FillWithBots: true, BotLevel: gamev1.BotLevel_BOT_LEVEL_EASY}))
	result := must(c.Play(ctx, table.GetId(), client.Strategy{
		Play: func(choices []*gamev1.Card) *gamev1.Card { return choices[len(choices)-1] },
	}))
	fmt.Println(result.GetReason())
	// Output: END_REASON_FINISHED
}

// A program with a loop of its own watches the table and answers prompts when it likes.
func ExampleClient_WatchTable() {
	address, stop := startServer()
	defer stop()

	ctx, c := context.Background(), must(client.Dial(address))
	defer c.Close()
	must(c.Register(ctx, "ana", "correct horse"))
	table := must(c.QuickMatch(ctx, &lobbyv1.QuickMatchRequest{FillWithBots: true}))
	for message, err := range c.WatchTable(ctx, &tablev1.WatchTableRequest{TableId: table.GetId()}) {
		if err != nil {
			log.Panic(err)
		}
		switch prompt := message.GetPrompt(); prompt.GetAction() {
		case tablev1.Action_ACTION_READY:
			if err := c.Answer(ctx, table.GetId(), prompt); err != nil {
				log.Panic(err)
			}
		case tablev1.Action_ACTION_PASS:
			fmt.Println("pass three of", len(prompt.GetChoices()))
			return
		}
	}
	// Output: pass three of 13
}

// Two entrants play a tournament, and bots fill their table.
func ExampleClient_PlayTournament() {
	address, stop := startServer()
	defer stop()

	ctx, ana, ben := context.Background(), must(client.Dial(address)), must(client.Dial(address))
	defer ana.Close()
	defer ben.Close()
	must(ana.Register(ctx, "ana", "correct horse"))
	must(ben.Register(ctx, "ben", "correct horse"))
	id := must(ana.Tournament.CreateTournament(ctx, &tournamentv1.CreateTournamentRequest{
		Name: "Lunch", Format: tournamentv1.Format_FORMAT_SWISS, Rounds: 1, Rules: &gamev1.Rules{HandCount: 1},
	})).GetTournament().GetId()

	var playing sync.WaitGroup
	defer playing.Wait()
	playing.Go(func() { must(ben.PlayTournament(ctx, id, client.Strategy{})) })
	tournament := must(ana.PlayTournament(ctx, id, client.Strategy{
		Play: func(choices []*gamev1.Card) *gamev1.Card { return choices[len(choices)-1] },
		SeeTournament: func(message *tournamentv1.WatchTournamentResponse) {
			// Ana is the organiser too, and starts it once Ben is in.
			if t := message.GetTournament(); t.GetEntrantCount() == 2 && t.GetRound() == 0 {
				must(ana.Tournament.StartTournament(ctx, &tournamentv1.StartTournamentRequest{TournamentId: id}))
			}
		},
	}))
	standings := must(ana.Tournament.ListStandings(ctx, &tournamentv1.ListStandingsRequest{TournamentId: id}))
	fmt.Println(tournament.GetState(), standings.GetOwn().GetRoundsPlayed())
	// Output: TOURNAMENT_STATE_FINISHED 1
}

func ExampleReason() {
	address, stop := startServer()
	defer stop()

	c := must(client.Dial(address))
	defer c.Close()
	_, err := c.Register(context.Background(), "ana", "short")
	fmt.Println(client.Reason(err))
	// Output: WEAK_PASSWORD
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

// startServer does for an example, which has no testing.T, what apptest.Start does for a test.
func startServer() (address string, stop func()) {
	dir := must(os.MkdirTemp("", "corazones"))
	var config app.Config
	must(kong.Must(&config).Parse([]string{
		"--grpc-listen=127.0.0.1:0", "--http-listen=127.0.0.1:0", "--admin-listen=127.0.0.1:0",
		"--data-dir=" + dir, "--weak-password-hashes", "--match-bot-wait=1ms",
	}))
	ctx, cancel := context.WithCancel(context.Background())
	server, stopped := must(app.Open(ctx, config, slog.New(slog.DiscardHandler))), make(chan error)
	go func() { stopped <- server.Run(ctx) }()
	<-server.Ready()
	return server.Addrs().GRPC, func() {
		cancel()
		must(0, <-stopped)
		must(0, os.RemoveAll(dir))
	}
}
