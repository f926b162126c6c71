package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/corazones-online/corazones/internal/platform/review"
	"github.com/corazones-online/corazones/internal/tools/explain"
	"github.com/corazones-online/corazones/internal/tools/verify"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

type reviewCommand struct {
	File string  `arg:"" help:"A GetGame response as JSON, or - for standard input."`
	Seat *string `placeholder:"SEAT" help:"Review only north, east, south or west."`
	JSON bool    `name:"json" help:"Print each seat's Review as a line of JSON, as GetReview gives it."`
}

func (reviewCommand) Help() string {
	return "The exit status is 0 once the game is reviewed, 1 if it does not hold or the work is interrupted, and 2 if a file or a flag cannot be read."
}

func (r reviewCommand) Run(ctx context.Context, c *console) error {
	seats, err := r.seats()
	if err != nil {
		return exitError{err, usageStatus}
	}
	game, err := readGame(ctx, c, r.File)
	if err != nil {
		return err
	}
	if err := verify.Check(game); err != nil {
		return fmt.Errorf("the game does not hold: %w", err)
	}
	reviews, err := reviewSeats(ctx, c, game, seats)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	for _, made := range reviews {
		if !r.JSON {
			fmt.Fprintln(&out, explain.Seat(game, made))
			continue
		}
		line, err := protojson.Marshal(made)
		if err == nil {
			err = json.Compact(&out, line) // protojson varies its spaces on purpose
		}
		if err != nil {
			return err
		}
		out.WriteByte('\n')
	}
	if !r.JSON && len(game.GetHands()) > 0 {
		out.WriteString(explain.Legend)
	}
	_, err = out.WriteTo(c.out)
	return err
}

func (r reviewCommand) seats() (seats []engine.Seat, _ error) {
	for seat := range engine.Seat(4) {
		if r.Seat == nil || strings.TrimPrefix(strings.ToLower(*r.Seat), "seat_") == seat.String() {
			seats = append(seats, seat)
		}
	}
	if seats == nil {
		return nil, errors.New("--seat must be north, east, south or west")
	}
	return seats, nil
}

var errReviewInterrupted = errors.New("interrupted before the review was done")

// readGame reads a game, unless ctx ends first, as it may while standard input is silent.
func readGame(ctx context.Context, c *console, name string) (*ratingv1.Game, error) {
	var saved verify.Saved
	read := make(chan error, 1)
	go func() {
		var err error
		saved, err = readSaved(c, name)
		read <- err
	}()
	select {
	case <-ctx.Done():
		return nil, errReviewInterrupted
	case err := <-read:
		if err == nil && saved.Game == nil {
			err = fmt.Errorf("%s holds a round, not a game; save the response of GetGame as JSON", name)
		}
		if err != nil {
			return nil, exitError{err, usageStatus}
		}
		return saved.Game, nil
	}
}

// reviewSeats reviews the seats side by side, and shows a terminal how many of their hands are done.
func reviewSeats(ctx context.Context, c *console, game *ratingv1.Game, seats []engine.Seat) ([]*ratingv1.Review, error) {
	bar := progressBar{out: c.err, start: time.Now()}
	defer bar.erase()
	var mu sync.Mutex
	var done [4]float64
	var work errgroup.Group
	reviews, hands := make([]*ratingv1.Review, len(seats)), len(game.GetHands())
	for i, seat := range seats {
		work.Go(func() (err error) {
			reviews[i], err = review.Seat(ctx, game, seat, func(share float64) {
				mu.Lock()
				defer mu.Unlock()
				done[seat] = share * float64(hands)
				if all := int(done[0] + done[1] + done[2] + done[3]); all > 0 && isTerminal(c.err) {
					bar.draw(all, hands*len(seats))
				}
			})
			return err
		})
	}
	err := work.Wait()
	if ctx.Err() != nil {
		return nil, errReviewInterrupted
	}
	return reviews, err
}
