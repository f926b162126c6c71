package rating

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// errRepeat rolls back the transaction of a game or a review that is already stored.
var errRepeat = errors.New("it is already stored")

func (s clusterService) RecordGame(ctx context.Context, req *clusterv1.RecordGameRequest) (*clusterv1.RecordGameResponse, error) {
	game, err := gameOf(req.GetResult())
	if err != nil {
		return nil, refusal.BadRequest.New("This result can never be recorded, so do not send it again: %v.", err)
	}
	outcomes := outcomesOf(game, req.GetResult().GetShares())
	switch err := s.db.Transact(ctx, func(tx *sql.Tx) error { return s.record(ctx, tx, game, outcomes) }); {
	case errors.Is(err, errRepeat):
	case err != nil:
		return nil, err
	case game.GetRated():
		s.recorded.WithLabelValues("main").Inc()
	case game.GetPractice():
		s.recorded.WithLabelValues("practice").Inc()
	default:
		s.recorded.WithLabelValues("none").Inc()
	}
	return &clusterv1.RecordGameResponse{}, nil
}

func (s clusterService) SubmitResult(ctx context.Context, req *clusterv1.SubmitResultRequest) (*clusterv1.SubmitResultResponse, error) {
	if err := format.Check(req.GetVersion()); err != nil {
		return nil, fmt.Errorf("a game's result: %w", err)
	}
	_, err := s.RecordGame(ctx, &clusterv1.RecordGameRequest{Result: req.GetResult()})
	return &clusterv1.SubmitResultResponse{}, err
}

// record stores a game and all that follows from it.
func (s *Service) record(ctx context.Context, tx *sql.Tx, game *ratingv1.Game, outcomes [4]outcome) error {
	// A daily game adds to no totals, from which anybody could work out its score while it is sealed.
	if !decided(game) || dailyDate(game) != "" {
		return insertGame(ctx, tx, game)
	}
	players, err := lockPlayers(ctx, tx, game)
	if err != nil {
		return err
	}
	// Its organiser should never have rated such a game. It is kept all the same, since it was played.
	if game.GetRated() && slices.ContainsFunc(players[1:], func(p *player) bool { return p.program != players[0].program }) {
		game.Rated = false
	}
	switch {
	case game.GetRated():
		if game.RatingChanges, err = s.moveMain(ctx, tx, game, players, outcomes); err != nil {
			return err
		}
	case game.GetPractice():
		game.RatingChanges = movePractice(game, players, outcomes)
	}
	if err := insertGame(ctx, tx, game); err != nil {
		return err
	}
	for _, change := range game.GetRatingChanges() {
		p := players[change.GetSeat()-1]
		s.list(p)
		if err := p.save(ctx, tx); err != nil {
			return err
		}
		if change.GetAfter().GetGames() > change.GetBefore().GetGames() {
			if err := addPoint(ctx, tx, p.id, game, change.GetAfter()); err != nil {
				return err
			}
		}
	}
	return addTotals(ctx, tx, game, outcomes)
}

// lockPlayers returns a game's people by seat, with nil for a bot. It locks them in the order of their
// ids, so that games which share players take turns and cannot deadlock.
func lockPlayers(ctx context.Context, tx *sql.Tx, game *ratingv1.Game) (players [4]*player, err error) {
	locked := map[string]*player{}
	for _, id := range slices.Sorted(slices.Values(people(game))) {
		if locked[id], err = lockPlayer(ctx, tx, id); err != nil {
			return players, err
		}
	}
	for seat, p := range game.GetPlayers() {
		if players[seat] = locked[p.GetUserId()]; players[seat] != nil && p.GetProgram() {
			players[seat].program = true
		}
	}
	return players, nil
}

// moveMain rates four people, or four programs, against each other.
func (s *Service) moveMain(ctx context.Context, tx *sql.Tx, game *ratingv1.Game, players [4]*player, outcomes [4]outcome) (changes []*ratingv1.RatingChange, err error) {
	weights, err := recordMeetings(ctx, tx, players, outcomes, endTime(game))
	if err != nil {
		return nil, err
	}
	var before [4]skill
	for seat, p := range players {
		before[seat] = p.main
	}
	for seat, after := range rate(before, outcomes, weights) {
		p := players[seat]
		if p.main = after; counts(outcomes, seat) {
			p.ratedTime = max(p.ratedTime, endTime(game))
		} else {
			p.uncounted += after.games - before[seat].games
		}
		changes = append(changes, &ratingv1.RatingChange{
			Seat: game.GetPlayers()[seat].GetSeat(), Before: before[seat].message(), After: after.message(),
		})
	}
	return changes, nil
}

// movePractice rates one person against three bots.
func movePractice(game *ratingv1.Game, players [4]*player, outcomes [4]outcome) []*ratingv1.RatingChange {
	seat := slices.IndexFunc(players[:], func(p *player) bool { return p != nil })
	p, before := players[seat], players[seat].practice
	p.practice, p.practiceTime = ratePractice(before, seat, game, outcomes), max(p.practiceTime, endTime(game))
	return []*ratingv1.RatingChange{{Seat: game.GetPlayers()[seat].GetSeat(), Before: before.message(), After: p.practice.message()}}
}
