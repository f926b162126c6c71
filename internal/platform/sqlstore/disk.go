package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// syncInterval bounds what a power cut can take of the unsynced commits.
	syncInterval = time.Second
	// maxLogSize is the size from which the write-ahead log is copied into the database, and starts over.
	maxLogSize = 32 << 20
)

// disk is what the writers of one SQLite file share.
//
// Left to itself, SQLite waits for the disk while it holds its write lock, so every move would wait for each
// login's sync, and for each checkpoint. Here both happen outside the lock.
type disk struct {
	path                  string
	health                atomic.Pointer[DiskHealth]
	unsynced, checkpoints *sql.DB
	writeAheadLog         *os.File

	// writeLock is held by each writer. SQLite's own lock is polled, with sleeps of up to 100 ms and no queue,
	// so a stream of moves would starve a login.
	writeLock *semaphore.Weighted
	// queue is held on the way there by each synced writer, so that a move waits for one of a crowd, not all.
	queue   *semaphore.Weighted
	written atomic.Bool // since maintain last looked

	stop    context.CancelFunc
	running sync.WaitGroup
}

func openDisk(ctx context.Context, path string) (_ *disk, err error) {
	d := &disk{path: path, writeLock: semaphore.NewWeighted(1), queue: semaphore.NewWeighted(1)}
	d.health.Store(NewDiskHealth(slog.New(slog.DiscardHandler), nil))
	if path, err = filepath.EvalSymlinks(path); err != nil { // the log is beside the real file
		return nil, err
	}
	if d.unsynced, err = connectSQLite(ctx, path, sqliteSettings, 1); err != nil {
		return nil, err
	}
	if d.checkpoints, err = connectSQLite(ctx, path, sqliteSettings, 1); err != nil {
		return nil, errors.Join(err, d.unsynced.Close())
	}
	if d.writeAheadLog, err = os.OpenFile(path+"-wal", os.O_RDWR, 0); err != nil {
		return nil, errors.Join(err, d.unsynced.Close(), d.checkpoints.Close())
	}
	ctx, d.stop = context.WithCancel(context.WithoutCancel(ctx))
	d.running.Go(func() { d.maintain(ctx) })
	return d, nil
}

// write runs a statement or a transaction in its turn.
func (d *disk) write(ctx context.Context, do func() error) error {
	err := withLock(ctx, d.writeLock, do)
	if d.written.Store(true); isDiskFault(err) {
		return d.health.Load().failed(d.path, err)
	}
	return err
}

// writeSynced also waits for the disk.
func (d *disk) writeSynced(ctx context.Context, do func() error) error {
	if err := withLock(ctx, d.queue, func() error { return d.write(ctx, do) }); err != nil {
		return err
	}
	return d.sync()
}

func withLock(ctx context.Context, lock *semaphore.Weighted, do func() error) error {
	if err := lock.Acquire(ctx, 1); err != nil {
		return err
	}
	defer lock.Release(1)
	return do()
}

// sync puts every commit so far on the disk, as synchronous=FULL does.
func (d *disk) sync() error {
	if err := d.writeAheadLog.Sync(); err != nil {
		return d.health.Load().failed(d.path, err)
	}
	return nil
}

func (d *disk) maintain(ctx context.Context) {
	for tick := time.Tick(syncInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		if d.written.Swap(false) && d.sync() == nil {
			_ = d.checkpoint(ctx) // writes go on until the log cannot grow either, and then report it
		}
		if health := d.health.Load(); health.Failure() != nil && d.writeSynced(ctx, d.tryWriting) == nil {
			health.recovered()
		}
	}
}

// checkpoint copies a long write-ahead log into the database.
func (d *disk) checkpoint(ctx context.Context) error {
	if log, err := d.writeAheadLog.Stat(); err != nil || log.Size() <= maxLogSize {
		return err
	}
	catchUp := func() error {
		_, err := d.checkpoints.Exec(`PRAGMA wal_checkpoint(PASSIVE)`)
		return err
	}
	// The log starts over only once all of it is copied, so writers have to wait for its last few pages.
	// Each pass leaves fewer.
	for range 2 {
		if err := catchUp(); err != nil {
			return err
		}
	}
	return withLock(ctx, d.writeLock, catchUp)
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
	return errors.Join(d.writeAheadLog.Close(), d.unsynced.Close(), d.checkpoints.Close())
}
