package rating

import (
	"context"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/users"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// batchSize is how many users one call between roles may ask about.
const batchSize = users.BatchSize

// users asks account about users. Those deleted or unknown are absent from the answer.
func (s *Service) users(ctx context.Context, userIDs []string) (map[string]*clusterv1.User, error) {
	return users.Find(ctx, s.account, userIDs...)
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

// fillNames gives the people in games their names and labels, and takes away the ids and ratings of deleted accounts.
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
		for _, change := range game.GetRatingChanges() {
			if users[game.GetPlayers()[change.GetSeat()-1].GetUserId()] == nil {
				change.Before, change.After = nil, nil
			}
		}
		for _, p := range everybody(game) {
			if user := users[p.GetUserId()]; user != nil {
				p.Name, p.Guest, p.Program = user.GetUsername(), user.GetGuest(), user.GetProgram()
			} else {
				p.UserId = ""
			}
		}
	}
	return nil
}

// everybody returns each place where a game names a player. A latecomer is in two.
func everybody(game *ratingv1.Game) []*gamev1.Player {
	players := slices.Clone(game.GetPlayers())
	for _, change := range game.GetSubstitutions() {
		players = append(players, change.GetPlayer(), change.GetReplaced())
	}
	return players
}

// people returns the ids of all who played in a game, bots left out.
func people(game *ratingv1.Game) (userIDs []string) {
	for _, p := range game.GetPlayers() {
		userIDs = append(userIDs, p.GetUserId())
	}
	for _, change := range game.GetSubstitutions() {
		userIDs = append(userIDs, change.GetReplaced().GetUserId())
	}
	return slices.DeleteFunc(userIDs, func(id string) bool { return id == "" })
}

// mayBeListed reports whether a user may be on a leaderboard: neither deleted nor banned.
func mayBeListed(user *clusterv1.User) bool { return user != nil && !user.GetBanned() }
