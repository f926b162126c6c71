package verify_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/testkit/gametest"
	"github.com/corazones-online/corazones/internal/tools/verify"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

func TestHonestGamesHoldUnderEveryHouseRule(t *testing.T) {
	t.Parallel()
	moons := 0
	for n := range uint64(128) {
		game := gametest.Play(t, n, &gamev1.Rules{
			QueenBreaksHearts: n&1 != 0, PointsOnFirstTrick: n&2 != 0, JackOfDiamonds: n&4 != 0,
			MoonSubtracts: n&8 != 0, NoPassing: n&16 != 0, TargetScore: []int32{0, 25, 100, 200}[n>>5],
		}, gametest.ToTheEnd)
		require.NoError(t, verify.Check(game))
		if i := slices.IndexFunc(game.GetHands(), func(h *gamev1.HandRecord) bool { return h.GetMoonShooter() != 0 }); i >= 0 {
			moons++
			game.Hands[i].MoonShooter = 0
			require.ErrorContains(t, verify.Check(game), "shot the moon, and the record does not say so")
		}
	}
	require.Positive(t, moons)
}

func TestAGameOfSoManyHandsHoldsAtThatLengthOnly(t *testing.T) {
	t.Parallel()
	game := gametest.Play(t, 1, &gamev1.Rules{HandCount: 8, TargetScore: 25}, gametest.ToTheEnd)
	require.Len(t, game.GetHands(), 8)
	require.NoError(t, verify.Check(game))
	for count, want := range map[int32]string{7: "over after hand 7", 9: "stops after hand 8 of 9", 41: "no game has 41 hands", 0: "the record goes on"} {
		game.Rules.HandCount = count
		require.ErrorContains(t, verify.Check(game), want)
	}
}

func TestAGameMayBeCutShortAnywhereIfItSaysSo(t *testing.T) {
	t.Parallel()
	for moves := range 2*(1+4+52) + 3 {
		game := gametest.Play(t, 1, &gamev1.Rules{TargetScore: 100}, moves)
		require.NoError(t, verify.Check(game), "after %d moves", moves)
		game.Reason = gamev1.EndReason_END_REASON_FINISHED
		require.ErrorContains(t, verify.Check(game), "does not say that the game was cut short", "after %d moves", moves)
	}
}

func TestAnyOneChangedCardIsFound(t *testing.T) {
	t.Parallel()
	game := gametest.Play(t, 2, nil, gametest.ToTheEnd)
	var cards []**gamev1.Card
	for _, pass := range game.GetHands()[1].GetPasses() {
		cards = append(cards, &pass.Cards[0], &pass.Cards[1], &pass.Cards[2])
	}
	for _, play := range game.GetHands()[1].GetPlays() {
		cards = append(cards, &play.Card)
	}
	for _, card := range cards {
		was := *card
		for other := range engine.Deck.All() {
			if *card = convert.Card(other); *card != was {
				require.ErrorContains(t, verify.Check(game), "hand 2: ", "%v for %v", other, was)
			}
		}
		*card = was
	}
	require.NoError(t, verify.Check(game))
}

func TestEachFaultIsNamed(t *testing.T) {
	t.Parallel()
	honest := gametest.Play(t, 3, &gamev1.Rules{TargetScore: 100}, gametest.ToTheEnd)
	type game = *ratingv1.Game
	for want, spoil := range map[string]func(game){
		`seed does not match the commitment`:       func(g game) { g.Seed[31]++ },
		`the commitment is ""`:                     func(g game) { g.Commitment = nil },
		`seed has 0 bytes`:                         func(g game) { g.Seed = nil },
		`there are 3 cuts`:                         func(g game) { g.Cuts = g.Cuts[:3] },
		`east's cut has 33 bytes`:                  func(g game) { g.Cuts[1] = make([]byte, 33) },
		`hand 1: .* the seed and the cuts deal`:    func(g game) { g.Cuts[1] = []byte{0} },
		`no game is played to 7 points`:            func(g game) { g.Rules.TargetScore = 7 },
		`game was over after hand \d, but`:         func(g game) { g.Rules.TargetScore = 25 },
		`when nobody had reached 200`:              func(g game) { g.Rules.TargetScore = 200 },
		`hand 1: the rules make it \w+_HOLD`:       func(g game) { g.Rules.NoPassing = true },
		`hand 2: the record calls it hand 3`:       func(g game) { g.Hands = slices.Delete(g.Hands, 1, 2) },
		`hand 1: a pass has no seat`:               func(g game) { g.Hands[0].Passes[0].Seat = 9 },
		`hand 1: \w+ passes twice`:                 func(g game) { g.Hands[0].Passes[1] = g.Hands[0].Passes[0] },
		`pass is not three different cards`:        func(g game) { g.Hands[0].Passes[0].Cards = nil },
		`hand 4: \w+ passes in a hand without`:     func(g game) { g.Hands[3].Passes = g.Hands[0].Passes },
		`before everyone has passed`:               func(g game) { g.Hands[0].Passes = g.Hands[0].Passes[:3] },
		`hand 1: trick 2: .* out of turn`:          func(g game) { g.Hands[0].Plays[5] = g.Hands[0].Plays[6] },
		`trick 2: \w+ plays 2C without holding it`: func(g game) { g.Hands[0].Plays[5].Card = g.Hands[0].Plays[0].Card },
		`trick 1: a play lacks a seat or a card`:   func(g game) { g.Hands[0].Plays[0].Card = nil },
		`after the last trick`:                     func(g game) { g.Hands[0].Plays = append(g.Hands[0].Plays, g.Hands[0].Plays[0]) },
		`scored after 51 of its 52 cards`:          func(g game) { g.Hands[0].Plays = g.Hands[0].Plays[:51] },
		`hand 1 is not played out`:                 func(g game) { g.Hands[0].Plays, g.Hands[0].Scores = nil, nil },
		`hand 1: its scores do not run`:            func(g game) { g.Hands[0].Scores = nil },
		`hand 2: south scores 99 in the record`:    func(g game) { g.Hands[1].Scores[2].Points = 99 },
		`hand 2: south's total is 99`:              func(g game) { g.Hands[1].Scores[2].Total = 99 },
		`a moon that nobody shot`:                  func(g game) { g.Hands[0].MoonShooter = gamev1.Seat_SEAT_EAST },
		`played to its end, but`:                   func(g game) { g.Reason = gamev1.EndReason_END_REASON_CANCELLED },
		`standings do not run`:                     func(g game) { slices.Reverse(g.Standings) },
		`standings give west -1 points`:            func(g game) { g.Standings[3].Total = -1 },
		`standings put west in place 5`:            func(g game) { g.Standings[3].Place = 5 },
		`stopped early and moved ratings`: func(g game) {
			g.Hands, g.Reason, g.Rated = g.Hands[:1], gamev1.EndReason_END_REASON_ABANDONED, true
		},
		`not cut short after a forfeit`: func(g game) {
			g.Hands, g.Reason, g.Rated = g.Hands[:1], gamev1.EndReason_END_REASON_CUT_SHORT, true
		},
		`against the rule that you must lead the two of clubs`: func(g game) {
			plays := g.Hands[0].Plays
			plays[0] = plays[4+slices.IndexFunc(plays[4:], func(p *gamev1.Play) bool { return p.Seat == plays[0].Seat })]
		},
	} {
		spoilt := proto.CloneOf(honest)
		spoil(spoilt)
		require.Regexp(t, want, verify.Check(spoilt))
	}
}

func TestAForfeitIsLastWhateverItsTotal(t *testing.T) {
	t.Parallel()
	game := gametest.Play(t, 3, nil, 0)
	game.Standings[0].Forfeited = true
	require.EqualError(t, verify.Check(game), "the standings put north in place 1, but the totals make it 4")
	game.Standings[0].Place = 4
	require.NoError(t, verify.Check(game))
}
