package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/corazones-online/corazones/pkg/engine"
)

// The published test vector: third parties' verifiers depend on it.
func ExampleShuffle_Deal() {
	var seed engine.Seed
	for i := range byte(32) {
		seed[i] = i
	}
	shuffle, err := engine.NewShuffle(seed, [4][]byte{[]byte("north"), nil, {0, 1}, []byte("west")})
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.4x\n", seed.Commitment())
	fmt.Println(shuffle.Deal(1)[engine.North])
	fmt.Println(shuffle.Deal(2)[engine.West])
	// Output:
	// 630dcd29
	// 2C 9C TC 3D 5D 8D QD AD 3S QS 2H 6H 8H
	// 2C 4C 7C 9C 3D 4D 8D 6S TS KS 8H KH AH
}

// The published test vector for a round's seed.
func ExampleSeed_Cut() {
	var secret engine.Seed
	for i := range byte(32) {
		secret[i] = i
	}
	seed, err := secret.Cut([][]byte{[]byte("ana"), nil, {0, 1}})
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.4x\n", seed[:])
	// Output: fb85729f
}

func TestARoundRefusesALongCut(t *testing.T) {
	t.Parallel()
	if _, err := (engine.Seed{}).Cut([][]byte{make([]byte, engine.MaxCut+1)}); err == nil {
		t.Error("it was taken")
	}
}

func TestEveryCutChangesTheDeal(t *testing.T) {
	t.Parallel()
	seen := map[[4]engine.Cards]bool{}
	for _, cuts := range [][4][]byte{
		{},
		{{0}},
		{nil, {0}},
		{nil, nil, {0}},
		{nil, nil, nil, {0}},
		{{1, 2}},
		{{1}, {2}},
		{make([]byte, engine.MaxCut)},
	} {
		shuffle, err := engine.NewShuffle(engine.Seed{}, cuts)
		must(t, err)
		if seen[shuffle.Deal(1)] {
			t.Errorf("cuts %v repeat the deal of other cuts", cuts)
		}
		seen[shuffle.Deal(1)] = true
	}
}

func TestLongCutIsRefused(t *testing.T) {
	t.Parallel()
	_, err := engine.NewShuffle(engine.Seed{}, [4][]byte{engine.South: make([]byte, engine.MaxCut+1)})
	if err == nil || !strings.Contains(err.Error(), "south") {
		t.Errorf("error = %v, want one that names south", err)
	}
}
