package stored_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/gametest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// reviewed is the part of a note about somebody who played one hand at random, and has had it reviewed.
type reviewed struct {
	Table  string `json:"table"`
	Sights sights `json:"sights"`
}

func populateReviewed(t *testing.T, server *apptest.Server) *reviewed {
	p := apptest.Register(t, server.GRPC, "pupil")
	result := gametest.Result(gametest.Play(t, 2, &gamev1.Rules{HandCount: 1}, gametest.ToTheEnd), gamev1.Seat_SEAT_SOUTH, p.ID)
	_, err := clusterv1.NewRatingServiceClient(server.Operator(t, "rating")).RecordGame(t.Context(), &clusterv1.RecordGameRequest{Result: result})
	require.NoError(t, err)
	known := &reviewed{Table: result.GetTableId()}
	known.Sights, _ = known.look(t, p)
	require.NotEmpty(t, known.Sights["puzzles"])
	require.Len(t, known.Sights["history"], 1)
	return known
}

func (known *reviewed) look(t *testing.T, p *apptest.Player) (sights, *ratingv1.Review) {
	s := sights{}
	response, err := p.Rating.GetReview(t.Context(), &ratingv1.GetReviewRequest{TableId: known.Table})
	require.NoError(t, err)
	for _, d := range response.GetReview().GetDecisions() {
		s.add("review", "play %d: %s for %s of %d options cost %.6f, %v",
			d.GetPlayNumber(), cardsText(d.GetChosen()...), cardsText(d.GetBest()...), len(d.GetOptions()), d.GetCost(), d.GetVerdict())
	}
	profile, err := p.Rating.GetProfile(t.Context(), &ratingv1.GetProfileRequest{})
	require.NoError(t, err)
	for _, point := range profile.GetProfile().GetReviewHistory() {
		s.add("history", "%.6f over %d at %s", point.GetCostPerHand(), point.GetHands(), point.GetTableId())
	}
	due, err := p.Rating.ListPuzzles(t.Context(), &ratingv1.ListPuzzlesRequest{})
	require.NoError(t, err)
	for _, puzzle := range due.GetPuzzles() {
		s.add("puzzles", "play %d", puzzle.GetPlayNumber())
	}
	return s, response.GetReview()
}

// goOn finds the review as it was made, whatever this version would say, and answers a puzzle by it.
func (known *reviewed) goOn(t *testing.T, server *apptest.Server) {
	p := logIn(t, server, []string{"pupil"})[0]
	seen, review := known.look(t, p)
	require.Equal(t, known.Sights, seen)
	require.Contains(t, server.Metrics(t), "corazones_reviews_made_total 0\n")

	d := review.GetDecisions()[slices.IndexFunc(review.GetDecisions(), func(d *ratingv1.Decision) bool {
		return fmt.Sprint("play ", d.GetPlayNumber()) == seen["puzzles"][0]
	})]
	tried, err := p.Rating.TryMove(t.Context(), &ratingv1.TryMoveRequest{TableId: known.Table, HandNumber: 1, PlayNumber: d.GetPlayNumber(), Cards: d.GetBest()})
	require.NoError(t, err)
	require.Equal(t, ratingv1.Verdict_VERDICT_GOOD, tried.GetDecision().GetVerdict())
	after, _ := known.look(t, p)
	require.ElementsMatch(t, seen["puzzles"][1:], after["puzzles"])
}
