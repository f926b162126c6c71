package store

import (
	"cmp"
	"context"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/services/club/internal/formats"
)

// TableState is how far a round's table has come. It only rises.
type TableState int

// The last three are outcomes, and the first outcome stands.
const (
	Unseated TableState = iota
	Playing
	Ended // its result is on the way
	Played
	Void
	Missed // all its entrants were in other games, so it had none
)

// Table is one table of a round.
type Table struct {
	ID, TournamentID string
	Round, Number    int
	// Entrants were to play there. Game says who was seated.
	Entrants formats.Table
	State    TableState
	// GiveUpTime is when the round stops waiting for the table to leave its state.
	GiveUpTime int64
	Game       *storedv1.TournamentGame

	game blob
}

// Settled reports whether the table has an outcome.
func (t *Table) Settled() bool { return t.State >= Played }

// Seat notes who was seated, without people's names.
func (t *Table) Seat(players []*gamev1.Player) {
	t.Game.Players = nil
	for _, player := range players {
		if player.GetUserId() != "" {
			player = &gamev1.Player{Seat: player.GetSeat(), UserId: player.GetUserId()}
		}
		t.Game.Players = append(t.Game.Players, player)
	}
}

// Record gives the table the outcome of its game, and keeps what scoring needs.
func (t *Table) Record(result *clusterv1.GameResult) {
	game := formats.GameOf(t.Entrants, result)
	if game.Void {
		t.State = Void
		return
	}
	t.State, t.Game.Standings = Played, result.GetStandings()
	for _, outcome := range game.Seats {
		t.Game.Absent = append(t.Game.Absent, outcome.Absent)
	}
	for _, hand := range game.Hands {
		for _, holding := range hand {
			t.Game.Points, t.Game.Missed = append(t.Game.Points, int32(holding.Points)), append(t.Game.Missed, holding.Missed)
		}
	}
}

// Scored returns the game of a table that is Played or Void.
func (t *Table) Scored() formats.Game {
	game := formats.Game{Table: t.Entrants, Void: t.State != Played, Hands: make([][4]formats.Holding, len(t.Game.Points)/4)}
	for at, standing := range t.Game.Standings {
		game.Seats[at] = formats.Outcome{Total: int(standing.GetTotal()), Forfeited: standing.GetForfeited(), Absent: t.Game.Absent[at]}
	}
	for i, points := range t.Game.Points {
		game.Hands[i/4][i%4] = formats.Holding{Points: int(points), Missed: t.Game.Missed[i]}
	}
	return game
}

// EntrantsAt lists who was to play at some tables.
func EntrantsAt(tables []*Table) (userIDs []string) {
	for _, table := range tables {
		userIDs = append(userIDs, table.Entrants[:]...)
	}
	return slices.DeleteFunc(userIDs, func(id string) bool { return id == "" })
}

const (
	tableSeats    = `north_id, east_id, south_id, west_id`
	tableFixed    = `id, tournament_id, round, number, ` + tableSeats
	tableChanging = `state, give_up_time, format, game`
)

func (t *Table) columns() []any {
	return []any{
		&t.ID, &t.TournamentID, &t.Round, &t.Number, &t.Entrants[0], &t.Entrants[1], &t.Entrants[2], &t.Entrants[3],
		(*int)(&t.State), &t.GiveUpTime, &t.game.format, &t.game.data,
	}
}

func (r Reader) tables(ctx context.Context, where string, args ...any) ([]*Table, error) {
	rows, err := sqlstore.Select(ctx, r.SQL, (*Table).columns, `SELECT `+tableFixed+`, `+tableChanging+` FROM club_round_tables WHERE `+where, args...)
	all := pointers(rows)
	for _, t := range all {
		t.Game = new(storedv1.TournamentGame)
		err = cmp.Or(err, t.game.decode(t.Game))
	}
	return all, err
}

// Tables returns those of some tables that exist.
func (r Reader) Tables(ctx context.Context, tableIDs ...string) ([]*Table, error) {
	return inBatches(tableIDs, func(list string, args []any) ([]*Table, error) { return r.tables(ctx, `id IN `+list, args...) })
}

// RoundTables returns all of a round's tables, by number.
func (r Reader) RoundTables(ctx context.Context, tournamentID string, round int) ([]*Table, error) {
	return r.tables(ctx, `tournament_id = $1 AND round = $2 ORDER BY number`, tournamentID, round)
}

// OpenTables returns the tables of a round that have no outcome, by number.
func (r Reader) OpenTables(ctx context.Context, tournamentID string, round int) ([]*Table, error) {
	return r.tables(ctx, `tournament_id = $1 AND round = $2 AND state < $3 ORDER BY number`, tournamentID, round, int(Played))
}

// TablesAfter returns a page of a round's tables, by number, without those that were Missed.
func (r Reader) TablesAfter(ctx context.Context, tournamentID string, round int, number int64, limit int) ([]*Table, error) {
	return r.tables(ctx, `tournament_id = $1 AND round = $2 AND state <> $3 AND number > $4 ORDER BY number LIMIT $5`,
		tournamentID, round, int(Missed), number, limit)
}

// TableOf returns the table at which a user was to play in a round. It is nil if there is none, or it was Missed.
func (r Reader) TableOf(ctx context.Context, tournamentID string, round int, userID string) (*Table, error) {
	return first(r.tables(ctx, `tournament_id = $1 AND round = $2 AND state <> $3 AND $4 IN (`+tableSeats+`)`,
		tournamentID, round, int(Missed), userID))
}

// Meetings returns who has shared a table in any round so far.
func (r Reader) Meetings(ctx context.Context, tournamentID string) ([]formats.Table, error) {
	return sqlstore.Select(ctx, r.SQL, func(t *formats.Table) []any { return []any{&t[0], &t[1], &t[2], &t[3]} },
		`SELECT `+tableSeats+` FROM club_round_tables WHERE tournament_id = $1 AND state <> $2`, tournamentID, int(Missed))
}

// PutTables stores tables, new or changed.
func (tx Tx) PutTables(ctx context.Context, tables []*Table) error {
	return put(ctx, tx, "club_round_tables", `id`, tableFixed, tableChanging, tables, func(t *Table) []any {
		t.game = encode(t.Game)
		return t.columns()
	})
}
