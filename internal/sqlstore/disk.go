package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// checkpointInterval bounds what a power cut can take of the unsynced commits.
	checkpointInterval = time.Second
	// maxLogPages is the length, at 4 KiB a page, from which the write-ahead log is made to start over.
	maxLogPages = 8000
)

// disk is what the writers of one SQLite file share.
type disk struct {
	health
	unsynced, checkpoints *sql.DB

	// turn is held by each writer. SQLite's own lock is polled, with sleeps of up to 100 ms and no queue,
	// so a stream of moves would starve a login.
	turn    chan struct{}
	written atomic.Bool // since the last checkpoint

	stop    context.CancelFunc
	running sync.WaitGroup
}

func newDisk(path string, unsynced, checkpoints *sql.DB) *disk {
	ctx, stop := context.WithCancel(context.Background())
	d := &disk{health: health{path: path}, unsynced: unsynced, checkpoints: checkpoints, turn: make(chan struct{}, 1), stop: stop}
	d.running.Go(func() { d.maintain(ctx) })
	return d
}

// write runs a statement or a transaction in its turn.
func (d *disk) write(ctx context.Context, do func() error) error {
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	defer d.written.Store(true)
	return d.observe(do())
}

func (d *disk) maintain(ctx context.Context) {
	ticker := time.NewTicker(checkpointInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// Writes go on while a checkpoint fails, until the log cannot grow either. Then they report it.
		if d.written.Swap(false) && d.checkpoint() != nil {
			d.written.Store(true)
		}
		if d.failure() != nil && d.write(ctx, d.tryWriting) == nil {
			d.recovered()
		}
	}
}

// checkpoint syncs the write-ahead log and copies it into the database. SQLite would do that inside
// some commit, which every move behind it would wait for.
func (d *disk) checkpoint() error {
	var pages int
	catchUp := func() error {
		return d.checkpoints.QueryRow(`PRAGMA wal_checkpoint(PASSIVE)`).Scan(new(int), &pages, new(int))
	}
	if err := catchUp(); err != nil || pages < maxLogPages {
		return err
	}
	// The log starts over only once all of it is copied, so writers have to wait for its last few pages.
	if err := catchUp(); err != nil {
		return err
	}
	d.turn <- struct{}{}
	defer func() { <-d.turn }()
	return catchUp()
}

// tryWriting commits more than any call would, and keeps none of it.
func (d *disk) tryWriting() error {
	_, err := d.unsynced.Exec(`CREATE TABLE IF NOT EXISTS disk_probe AS SELECT zeroblob(262144)`)
	if err == nil {
		_, err = d.unsynced.Exec(`DROP TABLE disk_probe`)
	}
	return err
}

func (d *disk) close() error {
	d.stop()
	d.running.Wait()
	return errors.Join(d.unsynced.Close(), d.checkpoints.Close())
}
