package rating

import (
	"context"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/services/rating/internal/queue"
)

const (
	// storeTime bounds each use of the database, since neither a review's calls nor its work have a deadline.
	storeTime = 10 * time.Second
	// A watcher is told of progress this often, and that there is none after longestSilence.
	progressInterval = 100 * time.Millisecond
	longestSilence   = 5 * time.Second
)

// seatRequest is a request about one seat of a game.
type seatRequest interface {
	gameRequest
	GetSeat() gamev1.Seat
}

// GetReview implements the call of that name.
func (s *Service) GetReview(ctx context.Context, req *ratingv1.GetReviewRequest) (*ratingv1.GetReviewResponse, error) {
	review, job, err := s.findReview(ctx, req)
	if job != nil {
		select {
		case <-job.Ended():
			review, err = job.Result()
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return &ratingv1.GetReviewResponse{Review: review}, err
}

// WatchReview implements the call of that name.
func (s *Service) WatchReview(req *ratingv1.WatchReviewRequest, stream ratingv1.RatingService_WatchReviewServer) error {
	review, job, err := s.findReview(stream.Context(), req)
	if job != nil {
		review, err = follow(job, stream)
	}
	if err != nil {
		return err
	}
	return stream.Send(&ratingv1.WatchReviewResponse{Progress: 1, Review: review})
}

// follow sends a job's progress until it has ended.
func follow(job *queue.Job, stream ratingv1.RatingService_WatchReviewServer) (*ratingv1.Review, error) {
	var sent float64
	var sentTime time.Time
	for tick := time.Tick(progressInterval); ; {
		if progress := job.Progress(); progress > sent || time.Since(sentTime) >= longestSilence {
			if err := stream.Send(&ratingv1.WatchReviewResponse{Progress: progress}); err != nil {
				return nil, err
			}
			sent, sentTime = progress, time.Now()
		}
		select {
		case <-job.Ended():
			return job.Result()
		case <-stream.Context().Done():
			return nil, stream.Context().Err()
		case <-tick:
		}
	}
}

// findReview returns the review that a request names if it is stored, and otherwise the job that is making it.
func (s *Service) findReview(ctx context.Context, req seatRequest) (*ratingv1.Review, *queue.Job, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTime)
	defer cancel()
	game, seat, err := s.requestedSeat(ctx, req)
	if err != nil {
		return nil, nil, err
	}
	if len(game.GetHands()) == 0 {
		return &ratingv1.Review{Seat: seat}, nil, nil
	}
	key := queue.Key{TableID: game.GetTableId(), Seat: seat}
	if review, err := s.storedReview(ctx, key); review != nil || err != nil {
		return review, nil, err
	}
	// This takes away the ids of deleted accounts, so that nothing new is kept under them.
	if err := s.fillNames(ctx, game); err != nil {
		return nil, nil, err
	}
	job, err := s.queue.Join(key, auth.CallerOf(ctx).UserID, len(game.GetHands()), s.reviewWork(game, key))
	return nil, job, err
}

// requestedSeat returns the game and the seat that a request is about, or refuses it.
func (s *Service) requestedSeat(ctx context.Context, req seatRequest) (*ratingv1.Game, gamev1.Seat, error) {
	game, err := s.requestedGame(ctx, req)
	if err != nil {
		return nil, 0, err
	}
	if _, ok := convert.EngineSeat(req.GetSeat()); ok {
		return game, req.GetSeat(), nil
	} else if req.GetSeat() != gamev1.Seat_SEAT_UNSPECIFIED {
		return nil, 0, refusal.BadRequest.New("That is not a seat; give one from SEAT_NORTH to SEAT_WEST.")
	}
	callerID := auth.CallerOf(ctx).UserID
	for _, p := range everybody(game) {
		if callerID != "" && p.GetUserId() == callerID {
			return game, p.GetSeat(), nil
		}
	}
	return nil, 0, refusal.BadRequest.New("You did not play in this game, so say which seat you mean.")
}
