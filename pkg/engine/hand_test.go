package engine_test

import (
	"testing"

	"github.com/corazones-online/corazones/pkg/engine"
)

// dice is Knuth's 64-bit linear congruential generator, read from its high bits.
type dice uint64

func (d *dice) roll(sides int) int {
	*d = *d*6364136223846793005 + 1442695040888963407
	return int(*d >> 32 * dice(sides) >> 32)
}

// randomHand shuffles, deals, passes, plays 52 random legal cards and scores them.
func randomHand(d *dice, direction engine.Direction) [4]int {
	var deck [52]engine.Card
	for c := range engine.Card(52) {
		i := d.roll(int(c) + 1)
		deck[c], deck[i] = deck[i], c
	}
	var dealt, passes [4]engine.Cards
	for s := range dealt {
		dealt[s] = engine.CardsOf(deck[13*s : 13*s+13]...)
		passes[s] = engine.CardsOf(deck[13*s : 13*s+3]...)
	}
	var rules engine.Rules
	h := engine.NewHand(rules, direction.Exchange(dealt, passes))
	for !h.Done() {
		legal := h.Legal()
		h.PlayUnchecked(legal.Nth(d.roll(legal.Len())))
	}
	points, _, _ := rules.Score(h.Taken())
	return points
}

func BenchmarkRandomHand(b *testing.B) {
	var d dice
	b.ReportAllocs()
	for i := engine.Direction(0); b.Loop(); i++ {
		randomHand(&d, i%4)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "hands/s")
}

func BenchmarkFairDeal(b *testing.B) {
	for b.Loop() {
		engine.Shuffle{}.Deal(1)
	}
}

func TestPlayAllocatesNothing(t *testing.T) {
	var d dice
	start := engine.NewGame(engine.Rules{NoPassing: true}, engine.Shuffle{})
	allocations := testing.AllocsPerRun(50, func() {
		randomHand(&d, engine.Left)
		for g := start; g.Phase() == engine.Playing; {
			turn := g.SpectatorView().Turn
			must(t, g.Play(turn, g.Choices(turn).Lowest()))
		}
	})
	if allocations != 0 {
		t.Errorf("a hand allocates %v times", allocations)
	}
}
