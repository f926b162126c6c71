package play

import (
	"cmp"
	"context"
	"slices"
	"time"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

// usualTurnTime is the least that a ladder's table must give, or its host could win by the clock.
const usualTurnTime = 30 * time.Second

// sitOnLadder moves to the oldest table at which programs wait, or opens one. Programs that start together each
// open their own, but all agree on which is the oldest, so they gather there.
func (r *run) sitOnLadder(ctx context.Context, _ string) (*lobbyv1.Table, error) {
	own, err := r.ownTable(ctx)
	if err != nil || own.GetState() > lobbyv1.TableState_TABLE_STATE_WAITING {
		return own, err
	}
	tables, err := r.ladderTables(ctx)
	if err != nil {
		return own, err
	}
	for _, table := range tables {
		if own != nil && suitsLadder(own) && compareAge(table, own) >= 0 {
			break
		}
		joined, err := r.client.Lobby.JoinTable(ctx, &lobbyv1.JoinTableRequest{TableId: table.GetId(), LeaveWaitingTable: true})
		// Any other refusal is of that table alone: it has filled or closed, or its host will not have this account.
		if reason := client.Reason(err); reason == "" || reason == "BAD_TOKEN" {
			return cmp.Or(joined.GetTable(), own), err
		}
	}
	if own != nil && !suitsLadder(own) { // a person has sat down, or the host has added a bot
		r.leaveIfWaiting(ctx)
	}
	return r.ownOrNewTable(ctx)
}

// ladderTables lists the default room's waiting tables that suit the ladder, the oldest first.
func (r *run) ladderTables(ctx context.Context) (tables []*lobbyv1.Table, err error) {
	for request, more := (&lobbyv1.ListTablesRequest{PageSize: 100}), true; more; {
		page, err := r.client.Lobby.ListTables(ctx, request)
		if err != nil {
			return nil, err
		}
		request.PageToken = page.GetNextPageToken()
		more = request.GetPageToken() != ""
		for _, table := range page.GetTables() {
			if table.GetState() != lobbyv1.TableState_TABLE_STATE_WAITING {
				more = false // those that wait are listed first
			} else if suitsLadder(table) {
				tables = append(tables, table)
			}
		}
	}
	slices.SortFunc(tables, compareAge)
	return tables, nil
}

func suitsLadder(table *lobbyv1.Table) bool {
	return table.GetRated() && !table.GetPrivate() && table.GetTurnTime().AsDuration() >= usualTurnTime &&
		!slices.ContainsFunc(table.GetPlayers(), func(p *gamev1.Player) bool { return !p.GetProgram() })
}

func compareAge(a, b *lobbyv1.Table) int {
	return cmp.Or(a.GetCreateTime().AsTime().Compare(b.GetCreateTime().AsTime()), cmp.Compare(a.GetId(), b.GetId()))
}
