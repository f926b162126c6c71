// A bot that finds a game and always plays its lowest card. Usage: bot ADDRESS NAME PASSWORD
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: bot ADDRESS NAME PASSWORD")
	}
	ctx, c := context.Background(), must(client.Dial(os.Args[1]))
	must(c.RegisterOrLogin(ctx, os.Args[2], os.Args[3]))
	table := must(c.QuickMatch(ctx, &lobbyv1.QuickMatchRequest{FillWithBots: true}))
	result := must(c.Play(ctx, table.Id, client.Strategy{Play: lowest}))
	for _, s := range result.Standings {
		fmt.Printf("%d. %s: %d\n", s.Place, s.Seat, s.Total)
	}
}

func lowest(choices []*gamev1.Card) *gamev1.Card {
	return slices.MinFunc(choices, func(a, b *gamev1.Card) int { return int(a.Rank - b.Rank) })
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
