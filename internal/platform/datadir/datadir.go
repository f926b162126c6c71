// Package datadir names the files of a data directory, locks it, and backs it up.
package datadir

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const (
	// Database holds both embedded stores.
	Database = "corazones.db"
	// LiveDatabase holds the embedded Redis of a server whose database is PostgreSQL.
	LiveDatabase = "live.db"
	// LiveJSON is the embedded Redis in stored format v1. A server imports it.
	LiveJSON = "live.json"
	// Certificates is a directory with the certificate of --domain, and the account that ordered it. No backup has it.
	Certificates = "certificates"
	// Socket is where corazones admin finds the server.
	Socket = "admin.sock"

	lockFile = "lock"
)

// Lock makes a directory if it is missing, and keeps every other corazones from locking it.
func Lock(dir string) (unlock func() error, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another corazones is using %s; stop it, or choose another directory", dir)
	}
	return lock.Unlock, nil
}
