//go:build linux

package bench

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/gametest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

const reviews = 50

// BenchmarkReviews is the latency of ordinary tables: left alone, and then from the moment that fifty people each ask for
// a review of a game to 50, until the last has it. The target is a p99-ratio of 3 or less.
func BenchmarkReviews(b *testing.B) {
	r := rig.New(b)
	shared := stores(r, r.Redis(rig.RedisOptions{}))
	players, tableIDs := recordGames(b, shared)
	server := allInOne(r, shared...)

	plan := paced(server.GRPC, tables)
	plan.Duration = 3 * counted
	alone := run(b, plan).P99

	playing, stop := context.WithCancel(b.Context())
	defer stop()
	var refusals atomic.Int64
	asked := make(chan error, 1)
	plan.Duration, plan.Seated = 10*time.Minute, func() {
		var asking errgroup.Group
		for i, p := range players {
			p := p.At(b, server.GRPC)
			asking.Go(func() error { return askForReview(playing, p, tableIDs[i], &refusals) })
		}
		go func() {
			asked <- asking.Wait()
			stop()
		}()
	}
	report, err := plan.Run(playing)
	require.NoError(b, err)
	stop()
	require.NoError(b, <-asked, "the reviews have %v", plan.Duration)
	require.Zero(b, report.Errors, report.FirstError)
	require.InDelta(b, reviews, server.Metric("corazones_reviews_made_total"), 0)

	b.ReportMetric(alone, "alone-p99-ms")
	b.ReportMetric(report.P99, "reviews-p99-ms")
	b.ReportMetric(report.P99/alone, "p99-ratio")
	b.ReportMetric(report.EndTime-report.StartTime, "s-for-all")
	b.ReportMetric(float64(refusals.Load()), "refusals")
}

// recordGames stores a game for each of the people who are to ask.
func recordGames(b *testing.B, stores []string) (players []*apptest.Player, tableIDs []string) {
	server := apptest.Start(b, stores...)
	defer server.Stop()
	rating := clusterv1.NewRatingServiceClient(server.Operator(b, "rating"))
	for i := range uint64(reviews) {
		p := apptest.Guest(b, server.GRPC)
		result := gametest.Result(gametest.Play(b, i, &gamev1.Rules{TargetScore: 50}, gametest.ToTheEnd), gamev1.Seat_SEAT_SOUTH, p.ID)
		_, err := rating.RecordGame(b.Context(), &clusterv1.RecordGameRequest{Result: result})
		require.NoError(b, err)
		players, tableIDs = append(players, p), append(tableIDs, result.GetTableId())
	}
	return players, tableIDs
}

func askForReview(ctx context.Context, p *apptest.Player, tableID string, refusals *atomic.Int64) error {
	for {
		_, err := p.Rating.GetReview(ctx, &ratingv1.GetReviewRequest{TableId: tableID})
		if !refusal.TooManyReviews.Matches(err) {
			return err
		}
		refusals.Add(1)
		time.Sleep(client.RetryAfter(err))
	}
}
