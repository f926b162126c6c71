package rounds

import (
	"context"
	"errors"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/services/club/internal/seasons"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

const (
	// releaseWait is how long the end of a duplicate round waits for rating to take its games.
	releaseWait  = 2 * time.Second
	releaseRetry = 5 * time.Second
	// keepInvalid is how long a result is kept that rating says it can never take. No other is dropped.
	keepInvalid = 7 * 24 * time.Hour
)

// hold keeps a duplicate game's result from rating and the seasons for as long as its round is sealed.
func hold(ctx context.Context, tx store.Tx, t *store.Tournament, table *store.Table, result *clusterv1.GameResult) error {
	if t.Sealed(table.Round) {
		return tx.Hold(ctx, result, 0)
	}
	return tx.Hold(ctx, result, now())
}

// releaseRound tries briefly to hand over the results of a round whose tables have all ended, so that their records
// are there when the round shows as over. What is left becomes due then.
func (d *Driver) releaseRound(ctx context.Context, t *store.Tournament) {
	brief, cancel := context.WithTimeout(ctx, releaseWait)
	defer cancel()
	for {
		held, err := d.store.HeldOfRound(brief, t.ID, t.Round)
		if err != nil || len(held) == 0 || d.release(brief, held) != nil {
			return
		}
	}
}

func (d *Driver) releaseDue(ctx context.Context) error {
	for {
		held, err := d.store.ClaimHeld(ctx, now(), after(releaseRetry))
		if err != nil || len(held) == 0 {
			return err
		}
		if err := d.release(ctx, held); err != nil {
			return err
		}
	}
}

// release hands results over, and drops those that were taken.
func (d *Driver) release(ctx context.Context, held []store.Held) error {
	taken := make([]string, len(held))
	err := each(ctx, held, func(ctx context.Context, i int, h store.Held) error {
		err := d.handOver(ctx, h)
		if err == nil {
			taken[i] = h.TableID
		}
		return err
	})
	return errors.Join(err, d.store.DropHeld(ctx, slices.DeleteFunc(taken, func(id string) bool { return id == "" })))
}

// handOver gives a result to its club's seasons and to rating, both of which take repeats.
func (d *Driver) handOver(ctx context.Context, held store.Held) error {
	result, err := held.Result()
	if err != nil {
		return err
	}
	if err := seasons.Count(ctx, d.env.SQL, result); err != nil {
		return err
	}
	_, err = d.env.Rating.SubmitResult(ctx, &clusterv1.SubmitResultRequest{Version: format.Of(result), Result: result})
	if status.Code(err) == codes.InvalidArgument && time.Since(result.GetEndTime().AsTime()) > keepInvalid {
		d.env.Log.Error("rating has refused a result for a week, and it is dropped", "table", held.TableID, "error", err)
		return nil
	}
	return err
}
