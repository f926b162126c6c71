package review

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/testkit/gametest"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

// BenchmarkSeat reviews one seat of a game to 50, on one core.
func BenchmarkSeat(b *testing.B) {
	hands := 0
	for number := uint64(0); b.Loop(); number++ {
		game := gametest.Play(b, number, nil, gametest.ToTheEnd)
		hands += len(game.GetHands())
		_, err := Seat(b.Context(), game, engine.South, func(float64) {})
		require.NoError(b, err)
	}
	b.ReportMetric(float64(hands)/float64(b.N), "hands/op")
}

type player func(engine.View) engine.Cards

func botPlayer(b bot.Bot) player {
	return func(v engine.View) engine.Cards {
		if v.Phase == engine.Passing {
			return b.Pass(v)
		}
		return engine.CardsOf(b.Play(v))
	}
}

func randomPlayer(v engine.View) (cards engine.Cards) {
	random := rand.New(rand.NewPCG(uint64(v.Held), 1))
	for cards == 0 || v.Phase == engine.Passing && cards.Len() < 3 {
		cards |= engine.CardsOf(v.Choices.Nth(random.IntN(v.Choices.Len())))
	}
	return cards
}

// position is a game, with all its true cards, and the seat that is to move.
type position struct {
	game engine.Game
	seat engine.Seat
}

// deal returns a hand from level scores, with each direction of passing in turn.
func deal(number int) position {
	shuffle, _ := engine.NewShuffle(sha256.Sum256(fmt.Append(nil, "review ", number)), [4][]byte{})
	game, _ := engine.NewGameAt(engine.Rules{}, shuffle, engine.Position{HandNumber: 1 + number/4%4, Deal: shuffle.Deal(1)})
	return position{game: game, seat: game.SpectatorView().Turn}
}

func (p position) over() bool { return p.game.Phase() >= engine.Scored }

func (p position) view() engine.View { return p.game.View(p.seat) }

func (p position) after(cards engine.Cards) position {
	var err error
	if p.game.Phase() == engine.Passing {
		err = p.game.Pass(p.seat, cards)
	} else {
		err = p.game.Play(p.seat, cards.Lowest())
	}
	if err != nil {
		panic(err)
	}
	for !p.over() && p.game.Choices(p.seat) == 0 {
		p.seat = (p.seat + 1) % 4
	}
	return p
}

// playOn makes a move, has one player finish the hand for everybody, and returns the mover's points as a review counts them.
func (p position) playOn(cards engine.Cards, everybody player) float64 {
	mover := p.seat
	for p = p.after(cards); !p.over(); {
		p = p.after(everybody(p.view()))
	}
	points, _, _ := p.game.Score()
	return float64(points[mover]) - float64(points[0]+points[1]+points[2]+points[3]-26)/4
}

// means collects figures from several goroutines.
type means struct {
	mu      sync.Mutex
	figures map[string][]float64
}

func (m *means) add(name string, figure float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.figures[name] = append(m.figures[name], figure)
}

// overHands runs a study of each hand on all cores, and reports each figure's mean, 95% interval and count.
func overHands(b *testing.B, hands int, study func(number int, m *means)) {
	m := means{figures: map[string][]float64{}}
	for b.Loop() {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for number := range hands {
			group.Go(func() error { study(number, &m); return nil })
		}
		require.NoError(b, group.Wait())
	}
	for name, figures := range m.figures {
		n, sum, squares := float64(len(figures)), 0.0, 0.0
		for _, x := range figures {
			sum, squares = sum+x, squares+x*x
		}
		b.ReportMetric(sum/n, name)
		b.Logf("%s: %.2f ± %.2f over %.0f", name, sum/n, 1.96*math.Sqrt((squares-sum*sum/n)/(n-1)/n), n)
	}
}

// BenchmarkMistakes seats four kinds of player together, and reviews them. It checks each mistake against
// the true deal, by playing on from there with the review's move and with the one that was made.
func BenchmarkMistakes(b *testing.B) {
	names := [4]string{"random", "easy", "medium", "expert"}
	medium := botPlayer(bot.Bot{Level: bot.Medium})
	overHands(b, 600, func(number int, m *means) {
		seed := uint64(number) + 1 // never the reviewer's
		players := [4]player{randomPlayer, botPlayer(bot.Bot{Level: bot.Easy, Seed: seed}), medium, botPlayer(bot.Bot{Level: bot.Expert, Seed: seed})}
		quickExpert := botPlayer(bot.Bot{Level: bot.Expert, Seed: seed, Playouts: 50})
		var costs [4]float64
		for p := deal(number); !p.over(); {
			kind := (int(p.seat) + number) % 4
			move := Move{View: p.view(), Cards: players[kind](p.view())}
			if move.IsDecision() {
				decision := Judge(move)
				costs[kind] += decision.GetCost()
				if decision.GetVerdict() >= ratingv1.Verdict_VERDICT_MISTAKE {
					best, _ := convert.EngineCards(decision.GetBest())
					m.add("claimed", decision.GetCost())
					m.add("gained-among-experts", p.playOn(move.Cards, quickExpert)-p.playOn(best, quickExpert))
					m.add("gained-among-mediums", p.playOn(move.Cards, medium)-p.playOn(best, medium))
				}
			}
			p = p.after(move.Cards)
		}
		for kind, cost := range costs {
			m.add(names[kind]+"-cost/hand", cost)
		}
	})
}

// BenchmarkFalseAlarms reviews a player who searches ten times as much as the reviewer does.
func BenchmarkFalseAlarms(b *testing.B) {
	overHands(b, 32, func(number int, m *means) {
		strong := botPlayer(bot.Bot{Level: bot.Expert, Seed: uint64(number) + 1, Playouts: 10 * reviewer.Playouts})
		for p := deal(number); !p.over(); {
			move := Move{View: p.view(), Cards: strong(p.view())}
			if move.IsDecision() {
				verdict := Judge(move).GetVerdict()
				for name, least := range map[string]ratingv1.Verdict{
					"%-not-good": ratingv1.Verdict_VERDICT_INACCURACY, "%-mistakes": ratingv1.Verdict_VERDICT_MISTAKE,
				} {
					m.add(name, map[bool]float64{true: 100}[verdict >= least])
				}
			}
			p = p.after(move.Cards)
		}
	})
}
