package store

import (
	"cmp"
	"context"
	"slices"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// Tables is every table, and the seat of each user.
type Tables struct{ client }

// Get reads a table. It is nil if there is none.
func (s Tables) Get(ctx context.Context, id string) (*seating.Table, error) {
	if id == "" {
		return nil, nil
	}
	value, err := s.get(ctx, s.keys.table(id))
	if err != nil {
		return nil, err
	}
	return decodeTable(value)
}

// GetAll reads those of some tables that exist and that this version can read, in order.
func (s Tables) GetAll(ctx context.Context, tableIDs []string) ([]*seating.Table, error) {
	return s.tables(ctx, tableIDs)
}

// IDByCode returns the id of the private table that has a code. It is empty if none has.
func (s Tables) IDByCode(ctx context.Context, code string) (string, error) {
	return s.get(ctx, s.keys.code(code))
}

// IDByUser returns the id of the table at which a user sits. It is empty if they have no seat.
func (s Tables) IDByUser(ctx context.Context, userID string) (string, error) {
	return s.get(ctx, s.keys.seat(userID))
}

// OfUser reads the table at which a user sits. It is nil if they have no seat.
func (s Tables) OfUser(ctx context.Context, userID string) (*seating.Table, error) {
	id, err := s.IDByUser(ctx, userID)
	if err != nil {
		return nil, err
	}
	t, err := s.Get(ctx, id)
	if t == nil || !t.Holds(userID) {
		return nil, err
	}
	return t, nil
}

// UntimedOf reads the table of a user's untimed game in play, set aside or not. It is nil if they have none.
func (s Tables) UntimedOf(ctx context.Context, userID string) (*seating.Table, error) {
	id, err := s.get(ctx, s.keys.untimed(userID))
	if err != nil {
		return nil, err
	}
	t, err := s.Get(ctx, id)
	if t == nil || !t.Keeps(userID) {
		return nil, err
	}
	return t, nil
}

// OfUsers reads the tables at which any of some users sit.
func (s Tables) OfUsers(ctx context.Context, userIDs []string) ([]*seating.Table, error) {
	tableIDs, err := s.getAll(ctx, keysOf(s.keys.seat, userIDs)...)
	if err != nil {
		return nil, err
	}
	return s.tables(ctx, slices.DeleteFunc(tableIDs, func(id string) bool { return id == "" }))
}

// Inviting reads the tables that have invited a user, the latest first.
func (s Tables) Inviting(ctx context.Context, userID string) ([]*seating.Table, error) {
	tableIDs, err := s.redis.ZRevRange(ctx, s.keys.invited(userID), 0, -1).Result()
	if err != nil {
		return nil, err
	}
	return s.tables(ctx, tableIDs)
}

// tables reads those of the tables that exist and that this version can read, in order.
func (c client) tables(ctx context.Context, tableIDs []string) (tables []*seating.Table, err error) {
	values, err := c.getAll(ctx, keysOf(c.keys.table, tableIDs)...)
	for _, value := range values {
		if t, _ := decodeTable(value); t != nil {
			tables = append(tables, t)
		}
	}
	return tables, err
}

// Update saves and returns the table that decide returns. It calls decide again whenever something that
// it read has changed, so decide must have no effect but through its Tx.
func (s Tables) Update(ctx context.Context, decide func(*Tx) (*seating.Table, error)) (t *seating.Table, err error) {
	err = s.transact(ctx, func(tx *Tx) (err error) {
		if t, err = decide(tx); err != nil {
			return err
		}
		return tx.Save(t)
	})
	return t, err
}

// Change is Update for a table that must exist.
func (s Tables) Change(ctx context.Context, id string, edit func(*Tx, *seating.Table) error) (*seating.Table, error) {
	return s.Update(ctx, func(tx *Tx) (*seating.Table, error) {
		if t := tx.Table(id); t != nil {
			return t, edit(tx, t)
		}
		return nil, seating.ErrNoSuchTable
	})
}

// StopNewGames sets whether tables are refused that would open or start.
func (s Tables) StopNewGames(ctx context.Context, stopped bool) error {
	return s.transact(EvenIfFull(ctx), func(tx *Tx) error {
		if stopped {
			tx.write("SET", s.keys.stopped(), 1)
		} else {
			tx.write("DEL", s.keys.stopped())
		}
		return nil
	})
}

// Table reads a table. It is nil if there is none.
func (tx *Tx) Table(id string) *seating.Table {
	if id == "" {
		return nil
	}
	t, err := decodeTable(tx.read(tx.keys.table(id)))
	tx.err = cmp.Or(tx.err, err)
	return t
}

// NewTable returns an empty table with an id, and if it is private a code, that no other has.
func (tx *Tx) NewTable(settings *storedv1.TableSettings) *seating.Table {
	t := seating.NewTable(ids.New(), "", settings, tx.Now())
	if settings.GetPrivate() {
		t.Code = tx.NewCode()
	}
	return t
}

// NewCode returns a code that no table has.
func (tx *Tx) NewCode() (code string) {
	for code == "" || tx.read(tx.keys.code(code)) != "" {
		code = ids.NewCode()
	}
	return code
}
