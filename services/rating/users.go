package rating

import (
	"context"
	"fmt"
	"maps"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// batchSize is how many users one call between roles may ask about.
const batchSize = 500

// users asks account about users. Those deleted or unknown are absent from the answer.
func (s *Service) users(ctx context.Context, userIDs []string) (map[string]*clusterv1.User, error) {
	users := make(map[string]*clusterv1.User, len(userIDs))
	for batch := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(userIDs))), batchSize) {
		found, err := s.account.GetUsers(ctx, &clusterv1.GetUsersRequest{UserIds: batch})
		if err != nil {
			return nil, fmt.Errorf("ask account for names: %w", err)
		}
		maps.Copy(users, found.GetUsers())
	}
	return users, nil
}

// user returns the user whom a request names, or refuses the request.
func (s *Service) user(ctx context.Context, id string) (*clusterv1.User, error) {
	if ids.Valid(id) {
		if users, err := s.users(ctx, []string{id}); err != nil || users[id] != nil {
			return users[id], err
		}
	}
	return nil, refusal.NoSuchUser.New("No user has that id. GetUser finds the id of a username.")
}

// fillNames gives the people in games their names, and takes away the ids of deleted accounts.
func (s *Service) fillNames(ctx context.Context, games ...*ratingv1.Game) error {
	var userIDs []string
	for _, game := range games {
		userIDs = append(userIDs, people(game)...)
	}
	users, err := s.users(ctx, userIDs)
	if err != nil {
		return err
	}
	for _, game := range games {
		for _, p := range game.GetPlayers() {
			if user := users[p.GetUserId()]; user != nil {
				p.Name = user.GetUsername()
			} else {
				p.UserId = ""
			}
		}
	}
	return nil
}

// people returns the ids of a game's players, bots left out.
func people(game *ratingv1.Game) (userIDs []string) {
	for _, p := range game.GetPlayers() {
		if p.GetUserId() != "" {
			userIDs = append(userIDs, p.GetUserId())
		}
	}
	return userIDs
}

// mayBeListed reports whether a user may be on a leaderboard: neither deleted nor banned.
func mayBeListed(user *clusterv1.User) bool { return user != nil && !user.GetBanned() }
