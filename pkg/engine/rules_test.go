package engine_test

import (
	"testing"

	"github.com/corazones-online/corazones/pkg/engine"
)

func TestTargetRange(t *testing.T) {
	t.Parallel()
	for target, valid := range map[int]bool{-50: false, 0: true, 24: false, 25: true, 200: true, 201: false} {
		if err := (engine.Rules{TargetScore: target}).Validate(); (err == nil) != valid {
			t.Errorf("target %d: %v", target, err)
		}
	}
}

func TestHandCountRange(t *testing.T) {
	t.Parallel()
	for count, valid := range map[int]bool{-1: false, 0: true, 1: true, 40: true, 41: false} {
		if err := (engine.Rules{HandCount: count}).Validate(); (err == nil) != valid {
			t.Errorf("%d hands: %v", count, err)
		}
	}
}

func TestPlaces(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		totals    [4]int
		forfeited [4]bool
		want      [4]int
	}{
		{totals: [4]int{52, -3, 20, 9}, want: [4]int{4, 1, 3, 2}},
		{totals: [4]int{7, 7, 30, 60}, want: [4]int{1, 1, 3, 4}},
		{totals: [4]int{0, 52, 52, 52}, want: [4]int{1, 2, 2, 2}},
		{[4]int{0, 10, 20, 55}, [4]bool{true}, [4]int{4, 1, 2, 3}},
		{[4]int{0, 10, 20, 55}, [4]bool{true, false, true}, [4]int{3, 1, 3, 2}},
		{[4]int{0, 10, 20, 55}, [4]bool{true, true, true, true}, [4]int{1, 1, 1, 1}},
	} {
		if got := engine.Places(c.totals, c.forfeited); got != c.want {
			t.Errorf("Places(%v, %v) = %v, want %v", c.totals, c.forfeited, got, c.want)
		}
	}
}
