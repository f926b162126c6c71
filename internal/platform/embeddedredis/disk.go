package embeddedredis

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"time"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// formatVersion rises only when an older reader would misread the tables.
const formatVersion = 1

//go:embed migrations
var migrations embed.FS

// disk is the store's tables, and a copy of what they hold. A change is found by comparing with that copy,
// and undone from it, so neither needs to read the disk.
//
// Time to live is counted on a clock that runs only while the store does. It is saved with the next
// change, so a key's expiry writes nothing.
type disk struct {
	db                *sqlstore.DB
	statements        statements
	keys              map[string]*savedKey
	clock, savedClock time.Duration
	made              int // how many keys have been made
}

// savedKey is a key that has rows.
type savedKey struct {
	value
	id    int64
	first int64 // the field of a list's first element
}

func (k *savedKey) content() *value {
	if k == nil {
		return nil
	}
	return &k.value
}

func openDisk(ctx context.Context, db *sqlstore.DB) (*disk, error) {
	if err := db.Migrate(ctx, "live", migrations); err != nil {
		return nil, err
	}
	var version, clock int64
	if err := db.QueryRowContext(ctx, `SELECT version, clock FROM live_store`).Scan(&version, &clock); err != nil {
		return nil, fmt.Errorf("cannot read the games in play: %w", err)
	} else if version > formatVersion {
		return nil, errors.New("the games in play were saved by a newer version of corazones; run that version")
	}
	d := &disk{db: db, statements: statements{}, keys: map[string]*savedKey{}, clock: time.Duration(clock) * time.Millisecond}
	d.savedClock = d.clock
	if err := d.load(ctx); err != nil {
		return nil, fmt.Errorf("cannot read the games in play: %w", err)
	}
	return d, d.statements.prepare(ctx, db.Unsynced())
}

func (d *disk) load(ctx context.Context) error {
	type row struct {
		name, kind string
		id, expiry int64
	}
	keys, err := sqlstore.Select(ctx, d.db, func(k *row) []any { return []any{&k.name, &k.kind, &k.id, &k.expiry} },
		`SELECT name, kind, id, COALESCE(expiry, 0) FROM live_keys WHERE expiry IS NULL OR expiry > $1`, d.clock.Milliseconds())
	if err != nil {
		return err
	}
	for _, key := range keys {
		items, err := sqlstore.Select(ctx, d.db, func(item *[2]string) []any { return []any{&item[0], &item[1]} },
			`SELECT field, value FROM live_items WHERE key_id = $1 ORDER BY field`, key.id)
		if err != nil {
			return err
		}
		saved := &savedKey{id: key.id, value: newValue(key.kind, items, time.Duration(key.expiry)*time.Millisecond)}
		if key.kind == listKind && len(items) > 0 {
			if saved.first, err = strconv.ParseInt(items[0][0], 10, 64); err != nil {
				return err
			}
		}
		d.keys[key.name] = saved
	}
	return nil
}

// advance moves the clock on, and forgets the keys that expire.
func (d *disk) advance(by time.Duration) {
	d.clock += by
	maps.DeleteFunc(d.keys, func(_ string, k *savedKey) bool { return k.expiry != 0 && k.expiry <= d.clock })
}

// save writes the new values of some keys in one transaction.
func (d *disk) save(changed map[string]*value) error {
	if len(changed) == 0 {
		return nil
	}
	saved, made := make(map[string]*savedKey, len(changed)), 0
	err := d.db.Unsynced().Transact(context.Background(), func(tx *sql.Tx) error {
		w := writer{tx: tx, statements: d.statements}
		for name, now := range changed {
			if d.keys[name] == nil {
				made++
			}
			saved[name] = w.key(name, d.keys[name], now)
		}
		if d.clock != d.savedClock {
			w.run(setClock, d.clock.Milliseconds())
		}
		// Each new key clears away two expired ones. That bounds the file, and a move never pays for it.
		if made > 0 {
			w.run(deleteExpired, d.clock.Milliseconds(), 2*made)
		}
		return w.err
	})
	if err != nil {
		return err
	}
	d.savedClock, d.made = d.clock, d.made+made
	for name, key := range saved {
		if d.keys[name] = key; key == nil {
			delete(d.keys, name)
		}
	}
	return nil
}

// saveClock waits for the disk, which then has every earlier commit too.
func (d *disk) saveClock(ctx context.Context) error {
	_, err := d.db.ExecContext(ctx, setClock, d.clock.Milliseconds())
	return err
}
