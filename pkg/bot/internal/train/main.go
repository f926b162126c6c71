// Train makes the expert's weights from nothing, by self-play. From the repository's root:
//
//	go run ./pkg/bot/internal/train
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
)

func main() {
	hands := flag.Int("hands", 12_000_000, "hands of self-play")
	seed := flag.Uint64("seed", 1, "seed of the deals and of exploration")
	out := flag.String("out", "pkg/bot/internal/model/weights.gz", "file to write")
	flag.Parse()

	var file bytes.Buffer
	if err := train(*hands, *seed, os.Stderr).Save(&file); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(*out, file.Bytes(), 0o600); err != nil {
		log.Fatal(err)
	}
}

// trainer owns a model while it learns.
type trainer struct {
	model        model.Model
	play         [model.Situations]netLearner
	pass, belief learner
	rng          *rand.Rand
	// boldness is what variety is worth, in points. It keeps options in play until they have had a fair trial.
	boldness float64
}

func train(hands int, seed uint64, progress io.Writer) *model.Model {
	t := new(trainer)
	t.trainPolicy(hands, seed, progress)
	t.trainBelief(hands/8, seed)
	return &t.model
}

func (t *trainer) trainPolicy(hands int, seed uint64, progress io.Writer) {
	t.rng, t.pass.weights = rand.New(rand.NewPCG(seed, 0)), &t.model.Pass
	for s := range t.play {
		t.play[s].net, t.play[s].rng = &t.model.Play[s], t.rng
	}
	for i := range hands {
		left := 1 - float64(i)/float64(hands)
		t.boldness, t.pass.rate = 0.05+0.3*left*left, 0.02+0.15*left
		for s := range t.play {
			t.play[s].rate = 0.12 * (0.01 + left)
		}
		t.improvePolicy()
		if (i+1)%max(hands/10, 1) == 0 {
			_, _ = fmt.Fprintf(progress, "%d hands\n", i+1)
		}
	}
}

func (t *trainer) trainBelief(hands int, seed uint64) {
	t.rng, t.belief.weights = rand.New(rand.NewPCG(seed, 1)), &t.model.Belief
	for i := range hands {
		t.belief.rate = 0.01 + 0.08*(1-float64(i)/float64(hands))
		t.improveBelief()
	}
}
