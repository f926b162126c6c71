// Package model is what the expert has learned: which card to play, which to
// pass, and where the hidden cards lie.
//
// Each describes an option by a few small features, which pick weights from tables.
// For a pass and a hidden card, the score is the sum of those [Weights]. For a play it
// is the output of a small [Net]. Either takes nanoseconds, which is what a playout can afford.
package model

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/binary"
	"fmt"
	"io"
	"sync"

	"github.com/corazones-online/corazones/pkg/engine"
)

const (
	// Classes is how many classes of option have tables of their own.
	Classes = 72
	// Features is how many features describe an option.
	Features = 12
	// Unit is the difference in score that makes an option e times as likely.
	Unit = 16
)

// Weights holds a weight for each class, feature and value of that feature.
type Weights [Classes][Features][256]int8

// Option describes a card to one set of weights.
type Option struct {
	Card     engine.Card
	Class    uint8
	Features [Features]uint8
}

// Options is room for all of one decision's options.
type Options [13]Option

// Move is a play or a pass, with how much the model likes it.
type Move struct {
	// Cards are the three cards of a pass, or a run of cards that are equal to play.
	Cards engine.Cards
	Merit int64
}

// Score adds up an option's weights. It is unrolled for speed.
func (w *Weights) Score(o *Option) int {
	t, f := &w[o.Class], &o.Features
	return int(t[0][f[0]]) + int(t[1][f[1]]) + int(t[2][f[2]]) + int(t[3][f[3]]) +
		int(t[4][f[4]]) + int(t[5][f[5]]) + int(t[6][f[6]]) + int(t[7][f[7]]) +
		int(t[8][f[8]]) + int(t[9][f[9]]) + int(t[10][f[10]]) + int(t[11][f[11]])
}

func (w *Weights) best(options []Option) engine.Card {
	// The card rides in the low bits, so that the maximum needs no branch.
	top := -1 << 30
	for i := range options {
		top = max(top, w.Score(&options[i])<<8|int(options[i].Card))
	}
	return engine.Card(top & 63)
}

// Model is all that the expert has learned.
type Model struct {
	Play         [Situations]Net
	Pass, Belief Weights
}

//go:embed weights.gz
var trained []byte

// Trained returns the model that ships with the package. Callers must not change it.
var Trained = sync.OnceValue(func() *Model {
	m, err := Read(bytes.NewReader(trained))
	if err != nil {
		panic(fmt.Sprintf("the embedded weights do not fit the model; train them again: %v", err))
	}
	return m
})

// Read reads what [Model.Save] wrote.
func Read(file io.Reader) (*Model, error) {
	r, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	m := new(Model)
	return m, binary.Read(r, binary.LittleEndian, m)
}

// Save writes the model.
func (m *Model) Save(w io.Writer) error {
	zipped := gzip.NewWriter(w)
	if err := binary.Write(zipped, binary.LittleEndian, m); err != nil {
		return fmt.Errorf("write weights: %w", err)
	}
	if err := zipped.Close(); err != nil {
		return fmt.Errorf("write weights: %w", err)
	}
	return nil
}
