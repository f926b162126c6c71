package lobby

import (
	"context"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/corazones-online/corazones/internal/platform/paging"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// listPosition is a table's place in its room's list.
type listPosition struct {
	Playing bool   `json:"p,omitempty"`
	Entry   string `json:"e"`
}

// ListTables lists a room's public tables.
func (s *Service) ListTables(ctx context.Context, request *lobbyv1.ListTablesRequest) (*lobbyv1.ListTablesResponse, error) {
	room, err := s.rooms.find(request.RoomId)
	if err != nil {
		return nil, err
	}
	var after listPosition
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	positions, err := s.store.listAfter(ctx, room.ID, after, size+1)
	if err == nil && !after.Playing && len(positions) <= size {
		var more []listPosition
		more, err = s.store.listAfter(ctx, room.ID, listPosition{Playing: true}, size+1-len(positions))
		positions = append(positions, more...)
	}
	if err != nil {
		return nil, err
	}
	response := &lobbyv1.ListTablesResponse{}
	positions, response.NextPageToken = paging.Cut(positions, size, func(p listPosition) listPosition { return p })
	response.Tables, err = s.store.listedTables(ctx, positions)
	return response, err
}

// listAfter returns up to count positions that follow one, among the tables in the same state.
func (s *store) listAfter(ctx context.Context, roomID string, after listPosition, count int) ([]listPosition, error) {
	state, span := waiting, &redis.ZRangeBy{Min: "-", Max: "+", Count: int64(count)}
	if after.Playing {
		state = playing
	}
	if after.Entry != "" {
		span.Max = "(" + after.Entry
	}
	entries, err := s.redis.ZRevRangeByLex(ctx, s.keys.listing(roomID, state), span).Result()
	positions := make([]listPosition, len(entries))
	for i, entry := range entries {
		positions[i] = listPosition{after.Playing, entry}
	}
	return positions, err
}

// listedTables reads the tables at some positions. One that started or closed meanwhile is there once, or not at all.
func (s *store) listedTables(ctx context.Context, positions []listPosition) (views []*lobbyv1.Table, err error) {
	var ids []string
	seen := map[string]bool{}
	for _, position := range positions {
		if _, id, _ := strings.Cut(position.Entry, ":"); !seen[id] {
			ids, seen[id] = append(ids, id), true
		}
	}
	tables, err := s.tables(ctx, ids)
	for _, t := range tables {
		if t.listed() {
			views = append(views, t.view(""))
		}
	}
	return views, err
}
