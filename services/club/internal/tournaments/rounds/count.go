package rounds

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/services/club/internal/formats"
	"github.com/corazones-online/corazones/services/club/internal/seasons"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

// Count takes the result of a tournament's game. A repeat changes nothing, and nor does a result for a table that is
// void by now, though its game is recorded like any other.
func (d *Driver) Count(ctx context.Context, result *clusterv1.GameResult) error {
	var sealed bool
	var voids int
	_, err := d.Change(ctx, result.GetOccasion().GetTournamentId(), func(tx store.Tx, t *store.Tournament) error {
		tables, err := tx.Tables(ctx, result.GetTableId())
		if err != nil || len(tables) == 0 || tables[0].TournamentID != t.ID {
			return cmp.Or[error](err, store.ErrNoSuchTournament)
		}
		if err := checkHands(t, result); err != nil {
			return err
		}
		table := tables[0]
		if sealed = t.Format == formats.Duplicate; sealed && table.State != store.Played {
			if err := hold(ctx, tx, t, table, result); err != nil || table.Settled() {
				return err
			}
		}
		if table.Settled() {
			return store.ErrUnchanged
		}
		table.Seat(result.GetPlayers())
		table.Record(result)
		voids, err = saveTables(ctx, tx, t, tables)
		return err
	})
	switch {
	case errors.Is(err, store.ErrNoSuchTournament):
		// The database has lost it. Its deals may be played again, so nobody else hears of it from here.
		d.env.Log.Warn("a result is dropped, since no tournament has its table", "table", result.GetTableId())
		return nil
	case err != nil:
		return err
	}
	if d.metrics.voids.Add(float64(voids)); sealed {
		return nil
	}
	return seasons.Count(ctx, d.env.SQL, result)
}

func checkHands(t *store.Tournament, result *clusterv1.GameResult) error {
	unscored := func(hand *gamev1.HandRecord) bool { return len(hand.GetScores()) != 4 }
	if hands := result.GetHands(); result.GetReason() == gamev1.EndReason_END_REASON_FINISHED &&
		(len(hands) != t.Plan().HandCount || slices.ContainsFunc(hands, unscored)) {
		return refusal.BadRequest.New("A finished game of this tournament has %d hands, each with four scores.", t.Plan().HandCount)
	}
	return nil
}

// changeTables applies change to some of a round's tables as they now are, and saves those for which it returns true.
func (d *Driver) changeTables(ctx context.Context, t *store.Tournament, tableIDs []string, change func(*store.Table) bool) (*store.Tournament, error) {
	if len(tableIDs) == 0 {
		return t, nil
	}
	var voids int
	t, err := d.store.Change(ctx, t.ID, func(tx store.Tx, t *store.Tournament) error {
		tables, err := tx.Tables(ctx, tableIDs...)
		if tables = slices.DeleteFunc(tables, func(table *store.Table) bool { return !change(table) }); len(tables) == 0 {
			return cmp.Or(err, store.ErrUnchanged)
		}
		voids, err = saveTables(ctx, tx, t, tables)
		return err
	})
	if err == nil {
		d.metrics.voids.Add(float64(voids))
	}
	return t, err
}

// saveTables stores tables that had no outcome, and what follows for their entrants and their round. It returns how
// many have become void, other than by a cancellation.
func saveTables(ctx context.Context, tx store.Tx, t *store.Tournament, tables []*store.Table) (voids int, err error) {
	entrants, err := tx.Entrants(ctx, t.ID, store.EntrantsAt(tables))
	if err != nil {
		return 0, err
	}
	for _, table := range tables {
		for _, player := range table.Game.GetPlayers() {
			if e := entrants[player.GetUserId()]; e != nil {
				e.TableID, e.TableRound = table.ID, table.Round
			}
		}
		if table.Settled() {
			t.PlayingCount--
		}
		if table.State == store.Void && t.State == store.Running {
			voids++
		}
	}
	if t.State == store.Running && !t.Plan().CountsWholeRounds() {
		score(t.Plan(), tables, entrants)
	}
	if t.PlayingCount == 0 {
		t.DueTime = now()
	}
	if err := tx.PutTables(ctx, tables); err != nil {
		return 0, err
	}
	return voids, tx.PutEntrants(ctx, slices.Collect(maps.Values(entrants))...)
}

// score adds the outcomes of tables to their entrants' records.
func score(plan formats.Plan, tables []*store.Table, entrants map[string]*store.Entrant) {
	records := make(map[string]*formats.Entrant, len(entrants))
	for id, e := range entrants {
		records[id] = &e.Entrant
	}
	var games []formats.Game
	for _, table := range tables {
		if table.State == store.Missed {
			plan.Miss(table.Entrants, records)
		} else if table.Settled() {
			games = append(games, table.Scored())
		}
	}
	plan.Count(games, records)
}
