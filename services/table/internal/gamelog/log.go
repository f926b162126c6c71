package gamelog

import (
	"context"
	_ "embed"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

var (
	//go:embed commit.lua
	commitSource string
	commitScript = redisstore.NewScript(commitSource)
)

// Commit appends a step's entry, and reports false if the log has moved on from where the step began. It also
// schedules the game's next deadline or, if the game has ended, its delivery to each role that is to be told.
func (s *Store) Commit(ctx context.Context, tableID string, step *game.Step) (bool, error) {
	encoded, err := encode(step.Entry)
	if err != nil {
		return false, err
	}
	p, now, start := s.partitionOf(tableID), s.Now(), time.Now()
	keys, due := []string{p.log(tableID), p.schedule(Deadlines)}, step.FallbackTime(now)
	if step.Ended() {
		keys, due = append(keys, p.undelivered), now.Add(DeliveryLease)
		for _, role := range step.Setup.GetToldRoles() {
			keys = append(keys, p.schedule(Outbox(role)))
		}
	}
	heading := step.From.Append(append(make([]byte, 0, ids.Length+game.PositionSize), tableID...))
	committed, err := commitScript.Run(ctx, s.redis, keys, tableID, step.From.Entries, heading[len(heading)-tokenSize:], encoded,
		due.UnixMilli(), s.redis.PublishCommand(), p.channel, heading, p.subscriptions.Load()).Bool()
	p.observe(ctx, s.Now(), time.Since(start), err)
	return committed, err
}

// Listen hands receive each entry that another replica commits to a partition, until ctx ends. Entries may be lost,
// so it calls subscribed whenever it has begun to listen. Neither function may block or call Redis.
func (s *Store) Listen(ctx context.Context, partition int, subscribed func(), receive func(tableID string, follows game.Position, e game.Entry)) {
	p, counted := s.partitions[partition], int32(0)
	count := func(n int32) {
		p.subscriptions.Add(n - counted)
		counted = n
	}
	defer count(0)
	s.redis.Listen(ctx, p.channel, func(live bool) {
		if count(0); live {
			count(1)
			subscribed()
		}
	}, func(payload string) {
		if len(payload) < ids.Length+game.PositionSize {
			return
		}
		// An entry that cannot be read is dropped like a lost one: a read of the log will report it.
		rest := []byte(payload[ids.Length:])
		if e, err := decode(rest[game.PositionSize:]); err == nil {
			receive(payload[:ids.Length], game.ReadPosition(rest), e)
		}
	})
}

// Read returns a game's whole log, which is empty if there is no such game.
func (s *Store) Read(ctx context.Context, tableID string) ([]game.Entry, error) {
	stored, err := s.redis.LRange(ctx, s.partitionOf(tableID).log(tableID), 0, -1).Result()
	if err != nil {
		return nil, err
	}
	return decodeLog(tableID, stored)
}

// ReadAfter returns the entries that follow a position, and reports whether the log has that position. Moves wait
// for it, so unlike Read it counts as an outage if it fails.
func (s *Store) ReadAfter(ctx context.Context, tableID string, from game.Position) ([]game.Entry, bool, error) {
	p, start := s.partitionOf(tableID), time.Now()
	stored, err := s.redis.LRange(ctx, p.log(tableID), max(int64(from.Entries)-1, 0), -1).Result()
	if p.observe(ctx, s.Now(), time.Since(start), err); err != nil {
		return nil, false, err
	}
	log, err := decodeLog(tableID, stored)
	switch {
	case err != nil:
		return nil, false, err
	case from.Entries == 0:
		return log, true, nil
	case len(log) == 0 || log[0].Token != from.Token:
		return nil, false, nil
	}
	return log[1:], true, nil
}

// LastTokens returns the token with which each table's log ends, or zero if it has none. One node of a Cluster may
// be down alone, so with an error it still returns those that it could read.
func (s *Store) LastTokens(ctx context.Context, tableIDs []string) (tokens map[string]uint64, failure error) {
	pipe, reads := s.redis.Pipeline(), make([]*redis.StringCmd, len(tableIDs))
	for i, tableID := range tableIDs {
		reads[i] = pipe.LIndex(ctx, s.partitionOf(tableID).log(tableID), -1)
	}
	_, _ = pipe.Exec(ctx) // each read has its own error
	tokens = map[string]uint64{}
	for i, tableID := range tableIDs {
		if stored, err := reads[i].Bytes(); err == nil || errors.Is(err, redis.Nil) {
			tokens[tableID] = tokenOf(stored)
		} else {
			failure = err
		}
	}
	return tokens, failure
}
