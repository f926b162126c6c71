package store

import (
	"cmp"
	"context"
	"time"

	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// successorLife is longer than a table lives. It is for one that the first release ends, which leaves these keys be.
const successorLife = 30 * 24 * time.Hour

// Latest reads the table to which an id leads: the latest to replace it after a cancelled start, or else its own.
func (s Tables) Latest(ctx context.Context, id string) (*seating.Table, error) {
	values, err := s.getAll(ctx, s.keys.successor(id), s.keys.table(id))
	switch {
	case err != nil:
		return nil, err
	case values[0] != "":
		return s.Get(ctx, values[0])
	}
	return decodeTable(values[1])
}

// Latest is Tables.Latest within a change.
func (tx *Tx) Latest(id string) *seating.Table {
	if id == "" {
		return nil
	}
	return tx.Table(cmp.Or(tx.read(tx.keys.successor(id)), id))
}

// saveLinks makes a table's code, and the ids of the tables that it replaces, lead to it for as long as it is kept.
func (tx *Tx) saveLinks(old, t *seating.Table) error {
	for _, id := range t.EarlierIds {
		tx.announce(TableTopic(id))
	}
	if old.Id == "" {
		tx.pointLinks(t, t.Id)
	}
	if !old.Live() || t.Live() {
		return nil
	}
	var err error
	if t.State == seating.Closed && len(t.EarlierIds) > 0 {
		// Whoever came back first has given up. The others can still gather, while the cancelled table is kept.
		if cancelled := tx.Table(t.EarlierIds[len(t.EarlierIds)-1]); cancelled != nil {
			cancelled.BarredIds = t.BarredIds
			tx.pointLinks(t, cancelled.Id)
			err = tx.Save(cancelled)
		}
	}
	for _, key := range keysOf(tx.keys.successor, t.EarlierIds) {
		tx.expire(key, EndedTableLife)
	}
	if t.Code != "" {
		tx.expire(tx.keys.code(t.Code), EndedTableLife)
	}
	return err
}

// pointLinks makes a table's code and earlier ids lead to the table with an id.
func (tx *Tx) pointLinks(t *seating.Table, targetID string) {
	for _, key := range keysOf(tx.keys.successor, t.EarlierIds) {
		tx.write("SET", key, targetID)
		tx.expire(key, successorLife)
	}
	if t.Code != "" {
		tx.write("SET", tx.keys.code(t.Code), targetID)
	}
}
