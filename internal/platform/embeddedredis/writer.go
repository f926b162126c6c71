package embeddedredis

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

const (
	insertKey         = `INSERT INTO live_keys (name, kind, expiry) VALUES (?, ?, NULLIF(?, 0))`
	setExpiry         = `UPDATE live_keys SET expiry = NULLIF(?, 0) WHERE id = ?`
	deleteKey         = `DELETE FROM live_keys WHERE id = ?`
	setItem           = `INSERT INTO live_items VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value`
	deleteItem        = `DELETE FROM live_items WHERE key_id = ? AND field = ?`
	deleteItemsBefore = `DELETE FROM live_items WHERE key_id = ? AND field < ?`
	setClock          = `UPDATE live_store SET clock = ?`
	deleteExpired     = `DELETE FROM live_keys WHERE id IN (SELECT id FROM live_keys WHERE expiry <= ? LIMIT ?)`
)

// statements are prepared, by their text. They are closed with their database.
type statements map[string]*sql.Stmt

func (s statements) prepare(ctx context.Context, db *sqlstore.DB) (err error) {
	for _, text := range []string{insertKey, setExpiry, deleteKey, setItem, deleteItem, deleteItemsBefore, setClock, deleteExpired} {
		if s[text], err = db.PrepareContext(ctx, text); err != nil {
			return err
		}
	}
	return nil
}

// writer changes rows within a transaction. After an error it does nothing more.
type writer struct {
	tx         *sql.Tx
	statements statements
	err        error
}

// run returns the id of the last row inserted.
func (w *writer) run(statement string, args ...any) (id int64) {
	if w.err != nil {
		return 0
	}
	var result sql.Result
	if result, w.err = w.tx.Stmt(w.statements[statement]).Exec(args...); w.err == nil {
		id, w.err = result.LastInsertId()
	}
	return id
}

// key writes how a key differs from what is saved of it. Either may be nil.
func (w *writer) key(name string, old *savedKey, now *value) *savedKey {
	if old != nil && (now == nil || now.kind != old.kind) {
		w.run(deleteKey, old.id)
		old = nil
	}
	switch {
	case now == nil:
		return nil
	case !slices.Contains(kinds, now.kind):
		w.err = fmt.Errorf("the embedded store cannot keep a %s", now.kind)
		return nil
	case old == nil:
		old = &savedKey{id: w.run(insertKey, []byte(name), now.kind, now.expiry.Milliseconds())}
	case now.expiry != old.expiry:
		w.run(setExpiry, now.expiry.Milliseconds(), old.id)
	}
	for field := range old.fields {
		if _, kept := now.fields[field]; !kept {
			w.run(deleteItem, old.id, []byte(field))
		}
	}
	for field, text := range now.fields {
		if was, had := old.fields[field]; !had || was != text {
			w.run(setItem, old.id, []byte(field), []byte(text))
		}
	}
	return &savedKey{value: *now, id: old.id, first: w.list(old, now.list)}
}

// list drops the rows of the elements that have left a list's head, and adds those that are new at its
// tail. Any other change drops them all. It returns the field of the first element.
func (w *writer) list(old *savedKey, now []string) (first int64) {
	kept := old.list
	for len(kept) > len(now) || !slices.Equal(kept, now[:len(kept)]) {
		kept = kept[1:]
	}
	if first = old.first + int64(len(old.list)-len(kept)); first != old.first {
		w.run(deleteItemsBefore, old.id, first)
	}
	for i := len(kept); i < len(now); i++ {
		w.run(setItem, old.id, first+int64(i), []byte(now[i]))
	}
	return first
}
