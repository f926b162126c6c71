package engine_test

import (
	"slices"
	"testing"

	"github.com/corazones-online/corazones/pkg/engine"
)

func TestEveryCardHasOneName(t *testing.T) {
	t.Parallel()
	for c := range engine.Deck.All() {
		parsed, err := engine.ParseCard(c.String())
		if err != nil || parsed != c || engine.NewCard(c.Rank(), c.Suit()) != c || !c.Suit().Cards().Has(c) {
			t.Errorf("card %d is %v, read back as %d (%v)", c, c, parsed, err)
		}
	}
	if got := engine.CardsOf(engine.QueenOfSpades, engine.TwoOfClubs, engine.JackOfDiamonds).String(); got != "2C JD QS" {
		t.Errorf("the named cards are %s", got)
	}
}

func TestBadRankOrSuitIsNoCard(t *testing.T) {
	t.Parallel()
	for _, c := range []engine.Card{engine.NewCard(1, engine.Hearts), engine.NewCard(15, engine.Clubs), engine.NewCard(engine.Two, 20)} {
		if engine.Deck.Has(c) {
			t.Errorf("got the real card %v", c)
		}
	}
}

func TestParseCards(t *testing.T) {
	t.Parallel()
	for want, text := range map[string]string{"": "", "2C TD QS": " qs,10d\t2C\r\n"} {
		if got := cards(t, text).String(); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{"Q", "QSS", "1C", "SQ", "QS qs", "Q♠", "\xff\xfe"} {
		if got, err := engine.ParseCards(text); err == nil {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func TestNthCountsFromTheLowest(t *testing.T) {
	t.Parallel()
	rng := seeded(1)
	for size := 1; size <= 52; size++ {
		set := pick(rng, engine.Deck, size)
		list := slices.Collect(set.All())
		for n, want := range list {
			if got := set.Nth(n); got != want {
				t.Fatalf("card %d of %v is %v", n, set, got)
			}
		}
		if set.Lowest() != list[0] || set.Highest() != list[size-1] {
			t.Fatalf("%v runs from %v to %v", set, set.Lowest(), set.Highest())
		}
	}
}

func FuzzParseCards(f *testing.F) {
	for _, seed := range []string{"", "2C", "qs, 10h\tTD", "2C 2c", "1S", "Q\u017f", "100C", "\xff\xfe", "A H"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cards, err := engine.ParseCards(text)
		if cards&^engine.Deck != 0 || err != nil && cards != 0 {
			t.Fatalf("%q gave the bits %b and the error %v", text, uint64(cards), err)
		}
		if again, err := engine.ParseCards(cards.String()); err != nil || again != cards {
			t.Fatalf("%q is %v, which is read back as %v (%v)", text, cards, again, err)
		}
	})
}
