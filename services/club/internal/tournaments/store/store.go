// Package store has the SQL of tournaments. Every change is made in a transaction that has locked the tournament's
// row, so the changes to one tournament take turns. Times are Unix milliseconds, and 0 means none.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// batchSize is how many rows or ids one statement has. SQLite binds its arguments in quadratic time.
const batchSize = 64

var (
	// ErrNoSuchTournament is also the answer for a tournament of a club that the caller is not in.
	ErrNoSuchTournament = refusal.NoSuchTournament.New("There is no such tournament, or it is for a club that you are not in. Check the id.")
	// ErrUnchanged ends a change that finds nothing to do.
	ErrUnchanged = errors.New("nothing to change")
)

// Reader reads from the database or in a transaction.
type Reader struct{ SQL sqlstore.Querier }

// Tx is a transaction. It must not call another role.
type Tx struct{ Reader }

// Store is the tournaments' tables.
type Store struct {
	Reader
	db *sqlstore.DB
}

// New returns the store.
func New(db *sqlstore.DB) Store { return Store{Reader{db}, db} }

// Transact runs do in a transaction that has locked nothing yet.
func (s Store) Transact(ctx context.Context, do func(Tx) error) error {
	return s.db.Transact(ctx, func(tx *sql.Tx) error { return do(Tx{Reader{tx}}) })
}

// Change locks a tournament, lets change work on it, and saves and returns it. After any error nothing has changed,
// and ErrUnchanged is not passed on.
func (s Store) Change(ctx context.Context, id string, change func(Tx, *Tournament) error) (t *Tournament, err error) {
	err = s.Transact(ctx, func(tx Tx) error {
		if t, err = tx.tournament(ctx, id, s.db.ForUpdate()); err != nil {
			return err
		}
		if err := change(tx, t); err != nil {
			return err
		}
		t.Version++
		return tx.update(ctx, t)
	})
	if err != nil && !errors.Is(err, ErrUnchanged) {
		return nil, err
	}
	return t, nil
}

func (r Reader) exec(ctx context.Context, statement string, args ...any) error {
	_, err := r.SQL.ExecContext(ctx, statement, args...)
	return err
}

func (r Reader) count(ctx context.Context, from string, args ...any) (count int, err error) {
	err = r.SQL.QueryRowContext(ctx, `SELECT COUNT(*) FROM `+from, args...).Scan(&count)
	return count, err
}

// put writes rows in batches. Where a row exists, the columns that may change are overwritten.
func put[T any](ctx context.Context, tx Tx, table, key, fixed, changing string, rows []T, values func(T) []any) error {
	var sets []string
	for column := range strings.SplitSeq(changing, ",") {
		sets = append(sets, column+" = excluded."+strings.TrimSpace(column))
	}
	for batch := range slices.Chunk(rows, batchSize) {
		lists, args := make([]string, len(batch)), []any(nil)
		for i, row := range batch {
			lists[i], args = sqlstore.In(values(row), args...)
		}
		if err := tx.exec(ctx, fmt.Sprintf(`INSERT INTO %s (%s, %s) VALUES %s ON CONFLICT (%s) DO UPDATE SET %s`,
			table, fixed, changing, strings.Join(lists, ", "), key, strings.Join(sets, ", ")), args...); err != nil {
			return err
		}
	}
	return nil
}

// inBatches gathers what read finds for some ids. read is given the list for an IN clause, and args with those ids added.
func inBatches[T any](ids []string, read func(list string, args []any) ([]T, error), args ...any) (all []T, err error) {
	for batch := range slices.Chunk(ids, 4*batchSize) {
		found, err := read(sqlstore.In(batch, slices.Clone(args)...))
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

func pointers[T any](rows []T) []*T {
	all := make([]*T, len(rows))
	for i := range rows {
		all[i] = &rows[i]
	}
	return all
}

// first returns nil for no rows.
func first[T any](rows []*T, err error) (*T, error) {
	if len(rows) == 0 {
		return nil, err
	}
	return rows[0], err
}

// blob is a stored message and its format.
type blob struct {
	format uint32
	data   []byte
}

// firstFormat is the format in which tournaments were first stored.
const firstFormat = 2

func encode(message proto.Message) blob {
	data, err := proto.Marshal(message)
	if err != nil {
		panic(err) // only invalid UTF-8 fails, and every text here has been in a message before
	}
	return blob{max(firstFormat, format.Of(message)), data}
}

func (b blob) decode(message proto.Message) error {
	if err := format.Check(b.format); err != nil {
		return err
	}
	if err := proto.Unmarshal(b.data, message); err != nil {
		return fmt.Errorf("%w: %w", sqlstore.ErrBadData, err)
	}
	return nil
}
