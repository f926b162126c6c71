package rounds

import (
	"context"
	"errors"
	"maps"
	mathrand "math/rand/v2"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/club/internal/formats"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

const (
	// checkEvery is how often a round's games are checked on, and maxChecks how many of them. The others' turn comes as
	// games end, if not by chance before.
	checkEvery = 5 * time.Second
	maxChecks  = 100
	// resultWait is how long a game that was seen to have ended waits for its result, before it is void.
	resultWait = 10 * time.Minute
	// outageAfter is how late a step must be for the delay to count as an outage.
	outageAfter = time.Minute
	// turnsInHand is more than the decisions of a hand that wait for each other, each renewed once.
	turnsInHand = 120
)

// gameWait is how long a game may take before it is void: an hour more than if every decision ran out of time.
func gameWait(t *store.Tournament) time.Duration {
	return time.Hour + time.Duration(t.TurnMillis)*time.Millisecond*turnsInHand*time.Duration(t.Rules.GetHandCount())
}

// excuseOutage gives a tournament's games back the time for which its step was ready and no replica took it. A server
// that was stopped for the night goes on with them.
func (d *Driver) excuseOutage(ctx context.Context, id string, readyTime int64) error {
	if idle := now() - readyTime; idle > outageAfter.Milliseconds() {
		return d.store.ExtendWaits(ctx, id, idle)
	}
	return nil
}

// check finds the games that will never send a result, and ends those of a cancelled tournament.
func (d *Driver) check(ctx context.Context, t *store.Tournament, tables []*store.Table) error {
	if len(tables) > maxChecks && t.State == store.Running {
		mathrand.Shuffle(len(tables), func(i, j int) { tables[i], tables[j] = tables[j], tables[i] })
		tables = tables[:maxChecks]
	}
	var removed []string
	var err error
	if t.RemovedCount > 0 {
		if removed, err = d.store.EntrantIDs(ctx, t.ID, formats.Removed); err != nil {
			return err
		}
	}
	states := make([]store.TableState, len(tables))
	failure := each(ctx, tables, func(ctx context.Context, i int, table *store.Table) (err error) {
		states[i], err = d.lookAt(ctx, t, table, removed)
		return err
	})
	found, overdue := map[string]store.TableState{}, []string(nil)
	for i, table := range tables {
		if states[i] != table.State {
			found[table.ID] = states[i]
		} else if table.GiveUpTime < now() {
			found[table.ID], overdue = store.Void, append(overdue, table.ID)
		}
	}
	d.stopGames(ctx, overdue)
	_, err = d.changeTables(ctx, t, slices.Collect(maps.Keys(found)), func(table *store.Table) bool {
		if table.Settled() || table.State == found[table.ID] {
			return false
		}
		table.State, table.GiveUpTime = found[table.ID], after(resultWait)
		return true
	})
	return errors.Join(failure, err)
}

// lookAt returns the state that a table should have. With an error, that is the one that it has.
func (d *Driver) lookAt(ctx context.Context, t *store.Tournament, table *store.Table, removed []string) (store.TableState, error) {
	game, err := d.env.Table.GetGameStatus(ctx, &clusterv1.GetGameStatusRequest{TableId: table.ID})
	switch {
	case refusal.NoSuchTable.Matches(err):
		return d.lookInLobby(ctx, table)
	case err != nil:
		return table.State, err
	case game.GetStatus().GetEnded():
		return store.Ended, nil
	case t.State == store.Cancelled:
		if _, err := d.env.Table.CancelGame(ctx, &clusterv1.CancelGameRequest{TableId: table.ID, CallerRecords: true}); err != nil {
			return table.State, err
		}
		return store.Ended, nil
	}
	for _, player := range game.GetStatus().GetPlayers() {
		if id := player.GetUserId(); slices.Contains(removed, id) && !slices.Contains(game.GetStatus().GetLeftIds(), id) {
			err = errors.Join(err, d.Unseat(ctx, table.ID, id))
		}
	}
	return table.State, err
}

// lookInLobby is for a game that table does not know. Lobby may still start it, as long as it has the table in play.
func (d *Driver) lookInLobby(ctx context.Context, table *store.Table) (store.TableState, error) {
	found, err := d.env.Lobby.FindTable(ctx, &clusterv1.FindTableRequest{TableId: table.ID})
	if err != nil && !refusal.NoSuchTable.Matches(err) || found.GetTable().GetState() == lobbyv1.TableState_TABLE_STATE_PLAYING {
		return table.State, err
	}
	return store.Void, nil
}

// Unseat takes a removed entrant out of their game. If it fails, a check of that game will do it.
func (d *Driver) Unseat(ctx context.Context, tableID, userID string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := d.env.Lobby.UnseatPlayer(ctx, &clusterv1.UnseatPlayerRequest{TableId: tableID, UserId: userID})
	return err
}

// stopGames frees the players of games that no longer count. It tries once, since such a game also ends by itself.
func (d *Driver) stopGames(ctx context.Context, tableIDs []string) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_ = each(ctx, tableIDs, func(ctx context.Context, _ int, id string) error {
		_, err := d.env.Table.CancelGame(ctx, &clusterv1.CancelGameRequest{TableId: id, CallerRecords: true})
		return err
	})
}
