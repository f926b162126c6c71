package store

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// Listings is each room's listed tables: the waiting ones and then those in play, each newest first.
type Listings struct{ client }

// Position is a table's place in its room's listing. It travels in page tokens.
type Position struct {
	Playing bool   `json:"p,omitempty"`
	Entry   string `json:"e"`
}

// listingEntry sorts by age, and ends with the id.
func listingEntry(t *seating.Table) string { return fmt.Sprintf("%015d:%s", t.CreateTime, t.Id) }

// After returns up to count positions that follow one, among the tables in the same state.
func (s Listings) After(ctx context.Context, roomID string, after Position, count int) (positions []Position, err error) {
	state, span := seating.Waiting, &redis.ZRangeBy{Min: "-", Max: "+", Count: int64(count)}
	if after.Playing {
		state = seating.Playing
	}
	if after.Entry != "" {
		span.Max = "(" + after.Entry
	}
	entries, err := s.redis.ZRevRangeByLex(ctx, s.keys.listing(roomID, state), span).Result()
	for _, entry := range entries {
		positions = append(positions, Position{after.Playing, entry})
	}
	return positions, err
}

// Tables reads the tables at some positions. One that started or closed meanwhile is there once, or not at all.
func (s Listings) Tables(ctx context.Context, positions []Position) ([]*seating.Table, error) {
	var tableIDs []string
	for _, position := range positions {
		if _, id, _ := strings.Cut(position.Entry, ":"); !slices.Contains(tableIDs, id) {
			tableIDs = append(tableIDs, id)
		}
	}
	tables, err := s.tables(ctx, tableIDs)
	return slices.DeleteFunc(tables, func(t *seating.Table) bool { return !t.Listed() }), err
}

// Views returns those tables as their room shows them.
func (s Listings) Views(ctx context.Context, positions []Position) (views []*lobbyv1.Table, err error) {
	tables, err := s.Tables(ctx, positions)
	for _, t := range tables {
		views = append(views, t.ViewWithCode())
	}
	return views, err
}

// RoomCount is how many people are in a room, and how many of its listed tables are in each state.
type RoomCount struct{ People, Waiting, Playing int32 }

// Count says how busy each of some rooms is, counting the people who were seen there since a time.
func (s Listings) Count(ctx context.Context, since time.Time, roomIDs ...string) ([]RoomCount, error) {
	pipe := s.redis.Pipeline()
	replies := make([]struct{ people, waiting, playing *redis.IntCmd }, len(roomIDs))
	for i, id := range roomIDs {
		replies[i].people = pipe.ZCount(ctx, s.keys.people(id), score(since), "+inf")
		replies[i].waiting = pipe.ZCard(ctx, s.keys.listing(id, seating.Waiting))
		replies[i].playing = pipe.ZCard(ctx, s.keys.listing(id, seating.Playing))
	}
	_, err := pipe.Exec(ctx)
	counts := make([]RoomCount, len(roomIDs))
	for i, r := range replies {
		counts[i] = RoomCount{int32(r.people.Val()), int32(r.waiting.Val()), int32(r.playing.Val())}
	}
	return counts, err
}
