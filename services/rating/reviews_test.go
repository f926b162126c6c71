package rating_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/gametest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/client"
	"github.com/corazones-online/corazones/pkg/engine"
)

const south = gamev1.Seat_SEAT_SOUTH

// twoPlays returns a game that is quick to review, and the seat that has its one decision: the second play.
func twoPlays(t *testing.T) (*ratingv1.Game, gamev1.Seat) {
	game := gametest.Play(t, 1, &gamev1.Rules{NoPassing: true}, 3)
	return game, game.GetHands()[0].GetPlays()[1].GetSeat()
}

// watchReview returns the review at the end of a stream, whose progress must rise to 1.
func watchReview(ctx context.Context, c ratingv1.RatingServiceClient, req *ratingv1.WatchReviewRequest) (*ratingv1.Review, error) {
	stream, err := c.WatchReview(ctx, req)
	var last *ratingv1.WatchReviewResponse
	for err == nil {
		var message *ratingv1.WatchReviewResponse
		switch message, err = stream.Recv(); {
		case errors.Is(err, io.EOF) && last.GetProgress() == 1:
			return last.GetReview(), nil
		case err == nil && (message.GetProgress() < last.GetProgress() || last.GetReview() != nil):
			err = errors.New("a message is out of order")
		}
		last = message
	}
	return nil, err
}

func TestAReviewIsMadeOnceAndGivesItsPlayerPuzzles(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		const player, other = 0, 1
		c := join(t, server, 2)
		tableID := c.record(gametest.Result(gametest.Play(t, 2, &gamev1.Rules{HandCount: 1}, gametest.ToTheEnd), south, c.ids[player]))

		// The first to ask hangs up once the work is queued.
		impatient, hangUp := context.WithCancel(c.as[other])
		stream, err := c.WatchReview(impatient, &ratingv1.WatchReviewRequest{TableId: tableID, Seat: south})
		require.NoError(t, err)
		_, err = stream.Recv()
		require.NoError(t, err)
		hangUp()
		var watched *ratingv1.Review
		var visitor errgroup.Group
		visitor.Go(func() (err error) {
			watched, err = watchReview(t.Context(), c, &ratingv1.WatchReviewRequest{TableId: tableID, Seat: south})
			return err
		})
		own, err := c.GetReview(c.as[player], &ratingv1.GetReviewRequest{TableId: tableID})
		require.NoError(t, errors.Join(err, visitor.Wait()))
		stored, err := watchReview(c.as[player], c, &ratingv1.WatchReviewRequest{TableId: tableID})
		require.NoError(t, err)
		review := own.GetReview()
		require.Equal(t, south, review.GetSeat())
		require.True(t, proto.Equal(review, watched) && proto.Equal(review, stored))
		require.Contains(t, server.Metrics(t), "corazones_reviews_made_total 1\n")

		history := c.profile(other, player).GetReviewHistory()
		require.Len(t, history, 1)
		require.InDelta(t, review.GetCostPerHand(), history[0].GetCostPerHand(), 1e-9)
		require.Empty(t, c.profile(other, other).GetReviewHistory())

		mistakes := slices.DeleteFunc(slices.Clone(review.GetDecisions()), func(d *ratingv1.Decision) bool { return d.GetVerdict() < ratingv1.Verdict_VERDICT_MISTAKE })
		require.NotEmpty(t, mistakes, "the moves were random")
		due := func() *ratingv1.ListPuzzlesResponse {
			list, err := c.ListPuzzles(c.as[player], &ratingv1.ListPuzzlesRequest{})
			require.NoError(t, err)
			return list
		}
		try := func(member int, d *ratingv1.Decision, cards []*gamev1.Card) *ratingv1.Decision {
			tried, err := c.TryMove(c.as[member], &ratingv1.TryMoveRequest{
				TableId: tableID, Seat: south, HandNumber: d.GetHandNumber(), PlayNumber: d.GetPlayNumber(), Cards: cards,
			})
			require.NoError(t, err)
			return tried.GetDecision()
		}
		mistake := mistakes[0]
		require.True(t, proto.Equal(mistake, try(other, mistake, mistake.GetChosen())))
		require.Len(t, due().GetPuzzles(), len(mistakes), "somebody else's try is no answer")
		require.Equal(t, ratingv1.Verdict_VERDICT_GOOD, try(player, mistake, mistake.GetBest()).GetVerdict())
		require.Len(t, due().GetPuzzles(), len(mistakes)-1)
		require.Greater(t, time.Until(due().GetNextTime().AsTime()), 48*time.Hour)

		pass := review.GetDecisions()[0]
		for _, option := range pass.GetOptions()[2:4] {
			tried := try(other, pass, option.GetCards())
			require.True(t, proto.Equal(&ratingv1.Decision{Options: pass.GetOptions(), Chosen: option.GetCards(), Cost: option.GetCost()},
				&ratingv1.Decision{Options: tried.GetOptions(), Chosen: tried.GetChosen(), Cost: tried.GetCost()}))
		}
	})
}

func TestTwoReplicasStoreOneReview(t *testing.T) {
	t.Parallel()
	stores := apptest.RealStores(t)
	first, second := apptest.Start(t, stores...), apptest.Start(t, stores...)
	c := join(t, first, 1)
	game, seat := twoPlays(t)
	tableID := c.record(gametest.Result(game, seat, c.ids[0]))
	var reviews [2]*ratingv1.GetReviewResponse
	var both errgroup.Group
	for i, server := range []*apptest.Server{first, second} {
		replica := ratingv1.NewRatingServiceClient(apptest.Dial(t, server.GRPC))
		both.Go(func() (err error) {
			reviews[i], err = replica.GetReview(t.Context(), &ratingv1.GetReviewRequest{TableId: tableID, Seat: seat})
			return err
		})
	}
	require.NoError(t, both.Wait())
	require.Len(t, reviews[0].GetReview().GetDecisions(), 1)
	require.True(t, proto.Equal(reviews[0], reviews[1]))
}

func TestAFullQueueRefusesNewReviewsAndServesStoredOnes(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	c := join(t, server, 1)
	short, seat := twoPlays(t)
	stored := &ratingv1.GetReviewRequest{TableId: c.record(gametest.Result(short, seat, c.ids[0])), Seat: seat}
	_, err := c.GetReview(t.Context(), stored)
	require.NoError(t, err)

	// The first of these takes many seconds, and none is finished: the work ends with the server.
	long := gametest.Play(t, 1, &gamev1.Rules{HandCount: engine.MaxHands}, gametest.ToTheEnd)
	var tableIDs []string
	for range 2 {
		tableIDs = append(tableIDs, c.record(gametest.Result(long, south, c.ids[0])))
	}
	for i := range 7 {
		stream, err := c.WatchReview(t.Context(), &ratingv1.WatchReviewRequest{TableId: tableIDs[i/4], Seat: gamev1.Seat(1 + i%4)})
		require.NoError(t, err)
		if _, err = stream.Recv(); i < 6 {
			require.NoError(t, err)
		} else {
			apptest.Refused(t, err, refusal.TooManyReviews)
			require.Positive(t, client.RetryAfter(err))
		}
	}
	_, err = c.GetReview(t.Context(), stored)
	require.NoError(t, err)
	_, err = c.GetReview(c.as[0], &ratingv1.GetReviewRequest{TableId: stored.GetTableId(), Seat: seat%4 + 1})
	require.NoError(t, err, "the visitors' bound is their own")
}

func TestWhatCannotBeReviewedOrTriedIsRefused(t *testing.T) {
	t.Parallel()
	c := join(t, apptest.Start(t), 2)
	game, seat := twoPlays(t)
	tableID := c.record(gametest.Result(game, seat, c.ids[0]))
	for _, ctx := range []context.Context{c.as[1], t.Context()} {
		for _, seat := range []gamev1.Seat{0, 5, -1} {
			_, err := c.GetReview(ctx, &ratingv1.GetReviewRequest{TableId: tableID, Seat: seat})
			apptest.Refused(t, err, refusal.BadRequest)
		}
	}

	var cuts [4][]byte
	copy(cuts[:], game.GetCuts())
	shuffle, err := engine.NewShuffle(engine.Seed(game.GetSeed()), cuts)
	require.NoError(t, err)
	dealt := engine.NewGame(convert.EngineRules(game.GetRules()), shuffle)
	held := dealt.View(engine.Seat(seat - 1)).Held
	club, offSuit := engine.CardsOf((held & engine.Clubs.Cards()).Lowest()), engine.CardsOf(held.Highest())
	try := func(hand, play int32, cards engine.Cards) error {
		_, err := c.TryMove(c.as[0], &ratingv1.TryMoveRequest{TableId: tableID, HandNumber: hand, PlayNumber: play, Cards: convert.Cards(cards)})
		return err
	}
	require.NoError(t, try(1, 2, club), "without a review")
	for _, at := range [][2]int32{{0, 2}, {2, 2}, {1, 0}, {1, 1}, {1, -1}, {1, 53}} {
		apptest.Refused(t, try(at[0], at[1], club), refusal.BadRequest)
	}
	apptest.Refused(t, try(1, 2, 0), refusal.BadCard)
	apptest.Refused(t, try(1, 2, club|offSuit), refusal.BadCard)
	apptest.Refused(t, try(1, 2, offSuit), refusal.MustFollowSuit)
	apptest.Refused(t, try(1, 2, engine.CardsOf((engine.Deck&^held).Lowest())), refusal.CardNotHeld)

	// A game that was never dealt has an empty review, and a deleted account's seat a whole one.
	undealt, err := c.GetReview(c.as[1], &ratingv1.GetReviewRequest{TableId: c.record(rated(strangers(c.ids[1])...))})
	require.NoError(t, err)
	require.True(t, proto.Equal(&ratingv1.Review{Seat: gamev1.Seat_SEAT_NORTH}, undealt.GetReview()))
	_, err = c.accounts.DeleteAccount(c.as[0], &accountv1.DeleteAccountRequest{Password: password})
	require.NoError(t, err)
	orphan, err := c.GetReview(c.as[1], &ratingv1.GetReviewRequest{TableId: tableID, Seat: seat})
	require.NoError(t, err)
	require.Len(t, orphan.GetReview().GetDecisions(), 1)
}
