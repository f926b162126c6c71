// Package users asks account about users, for the roles that keep only their ids.
package users

import (
	"context"
	"fmt"
	"maps"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

// BatchSize is how many users one call between roles may ask about.
const BatchSize = 500

// Find returns users by id. Those deleted or unknown are absent from the answer.
func Find(ctx context.Context, account clusterv1.AccountServiceClient, userIDs ...string) (map[string]*clusterv1.User, error) {
	users := make(map[string]*clusterv1.User, len(userIDs))
	for batch := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(userIDs))), BatchSize) {
		found, err := account.GetUsers(ctx, &clusterv1.GetUsersRequest{UserIds: batch})
		if err != nil {
			return nil, fmt.Errorf("ask account for names: %w", err)
		}
		maps.Copy(users, found.GetUsers())
	}
	return users, nil
}
