package tables

import (
	"context"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

// blocksTimeout is how long a seat waits for account.
const blocksTimeout = time.Second

// blocks says whom each host blocks, for the length of one call. It asks account once about each.
type blocks struct {
	account clusterv1.AccountServiceClient
	known   map[string][]string // by the blocker's id
}

func (s Seats) newBlocks() blocks { return blocks{s.Account, map[string][]string{}} }

// of lists those whom a user blocks. While account is down that is nobody: a host can remove an unwanted
// player, whereas refusing everybody would stop all new games.
func (b blocks) of(ctx context.Context, userID string) []string {
	blockedIDs, asked := b.known[userID]
	if !asked {
		ctx, cancel := context.WithTimeout(ctx, blocksTimeout)
		defer cancel()
		relations, _ := b.account.GetRelations(ctx, &clusterv1.GetRelationsRequest{UserId: userID})
		blockedIDs = relations.GetBlockedIds()
		b.known[userID] = blockedIDs
	}
	return blockedIDs
}
