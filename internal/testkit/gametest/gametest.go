// Package gametest makes the records of games, without a server.
package gametest

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// ToTheEnd is more moves than any game has.
const ToTheEnd = 1 << 20

// Play returns the record of a game of random moves, abandoned if it lasts longer than so many. A deal counts as one.
func Play(t testing.TB, number uint64, rules *gamev1.Rules, moves int) *ratingv1.Game {
	random := rand.New(rand.NewPCG(number, 0))
	seed, cuts := engine.Seed{byte(number), byte(number >> 8)}, [4][]byte{[]byte("north"), {}, {0, 1}, []byte("west")}
	shuffle, err := engine.NewShuffle(seed, cuts)
	require.NoError(t, err)
	commitment := seed.Commitment()
	record := &ratingv1.Game{Rules: rules, Seed: seed[:], Commitment: commitment[:], Cuts: cuts[:], Reason: gamev1.EndReason_END_REASON_ABANDONED}

	game := engine.NewGame(convert.EngineRules(rules), shuffle)
	var hand *gamev1.HandRecord
	for ; moves > 0 && game.Phase() != engine.Over; moves-- {
		if game.NextHand() == nil || hand == nil {
			hand = &gamev1.HandRecord{HandNumber: int32(game.HandNumber()), PassDirection: convert.Direction(game.Direction())}
			record.Hands = append(record.Hands, hand)
			continue
		}
		move(t, random, &game, hand)
	}
	if game.Phase() == engine.Over {
		record.Reason = gamev1.EndReason_END_REASON_FINISHED
	}
	for seat, place := range engine.Places(game.Totals(), [4]bool{}) {
		name := convert.Seat(engine.Seat(seat))
		record.Players = append(record.Players, &gamev1.Player{Seat: name, Name: []string{"ana", "José", "小林", "Zoë"}[seat]})
		record.Standings = append(record.Standings, &gamev1.Standing{Seat: name, Total: int32(game.Totals()[seat]), Place: int32(place)})
	}
	return record
}

func move(t testing.TB, random *rand.Rand, game *engine.Game, hand *gamev1.HandRecord) {
	pick := func(from engine.Cards) engine.Card { return from.Nth(random.IntN(from.Len())) }
	seat := engine.Seat(random.IntN(4))
	for game.Choices(seat) == 0 {
		seat = (seat + 1) % 4
	}
	if game.Phase() == engine.Passing {
		var cards engine.Cards
		for range 3 {
			cards |= engine.CardsOf(pick(game.Choices(seat) &^ cards))
		}
		require.NoError(t, game.Pass(seat, cards))
		hand.Passes = append(hand.Passes, &gamev1.Pass{Seat: convert.Seat(seat), Cards: convert.Cards(cards)})
		return
	}
	card := pick(game.Choices(seat))
	require.NoError(t, game.Play(seat, card))
	hand.Plays = append(hand.Plays, &gamev1.Play{Seat: convert.Seat(seat), Card: convert.Card(card)})
	if game.Phase() == engine.Playing {
		return
	}
	points, shooter, moon := game.Score()
	for seat := range engine.Seat(4) {
		hand.Scores = append(hand.Scores, &gamev1.Score{Seat: convert.Seat(seat), Points: int32(points[seat]), Total: int32(game.Totals()[seat])})
	}
	if moon {
		hand.MoonShooter = convert.Seat(shooter)
	}
}
