// Package live is the games that one replica has in memory: their copies, their streams and their clocks.
// All of it is rebuilt from the logs in Redis, so a replica can stop at any moment.
package live

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/services/table/internal/bots"
	"github.com/corazones-online/corazones/services/table/internal/game"
	"github.com/corazones-online/corazones/services/table/internal/gamelog"
)

const (
	// quietFor is how long a watched game may be silent before its log is checked. A lost message is
	// noticed by the next one, but the last has no next.
	quietFor   = 2 * time.Second
	checkBatch = 256
)

// Games is every game of one replica.
type Games struct {
	*shared
	caches []*cache // by partition
}

// New returns a replica's games. ended is told of each game that ends here, and must not block.
func New(env role.Env, store *gamelog.Store, bots *bots.Bots, ended func(*game.Game)) *Games {
	all := &Games{shared: newShared(env, store, bots, ended)}
	for partition := range store.Partitions() {
		all.caches = append(all.caches, &cache{shared: all.shared, partition: partition, tables: map[string]*table{}})
	}
	return all
}

// Run picks up the games that other replicas have dropped, and looks for lost messages, until ctx ends.
func (all *Games) Run(ctx context.Context) {
	all.goroutines.start(func(ctx context.Context) { role.Every(ctx, all.log, "check quiet games", time.Second, all.checkQuiet) })
	role.Every(ctx, all.log, "claim overdue games", game.BotLease/2, all.claimOverdue)
	all.goroutines.stop()
}

// Change is how a call moves a game. It returns the game as it stands afterwards.
func (all *Games) Change(ctx context.Context, tableID string, decide game.Decision) (*game.Game, error) {
	if !ids.Valid(tableID) {
		return nil, game.ErrNoSuchTable
	}
	t, release := all.cacheOf(tableID).use(tableID)
	defer release()
	return t.copy.change(ctx, decide)
}

// Viewers returns the users who have a stream open here.
func (all *Games) Viewers() []string {
	users := map[string]bool{}
	for _, c := range all.caches {
		for _, t := range c.all() {
			t.audience.addUsers(users)
		}
	}
	return slices.Collect(maps.Keys(users))
}

func (all *Games) cacheOf(tableID string) *cache {
	return all.caches[gamelog.PartitionOf(tableID, len(all.caches))]
}

// claimOverdue picks up the games that no replica has moved on in time.
func (all *Games) claimOverdue(ctx context.Context) error {
	overdue, err := all.store.Claim(ctx, gamelog.Deadlines, game.BotLease, func() int { return gamelog.ClaimBatch }, func(tableID string) {
		t, release := all.cacheOf(tableID).use(tableID)
		defer release()
		t.driver.wake(claimed)
	})
	all.metrics.overdue.Set(overdue.Seconds())
	return err
}

// checkQuiet drops idle games, and compares each quiet, watched one with the end of its log.
func (all *Games) checkQuiet(ctx context.Context) (failure error) {
	quiet := map[string]*table{}
	for _, c := range all.caches {
		c.dropIdle()
		for _, t := range c.all() {
			if t.audience.watched() && t.copy.age() >= quietFor {
				quiet[t.copy.tableID] = t
			}
		}
	}
	for batch := range slices.Chunk(slices.Collect(maps.Keys(quiet)), checkBatch) {
		tokens, err := all.store.LastTokens(ctx, batch)
		if err != nil {
			failure = err
		}
		for tableID, token := range tokens {
			if t := quiet[tableID]; !t.copy.confirm(token) {
				t.driver.wake(reread)
			}
		}
	}
	return failure
}
