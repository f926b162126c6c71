package datadir

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// A backup is a zip archive of the stores' files, and its comment names its format.
const (
	formatName    = "corazones backup, format %d"
	formatVersion = 1
)

// stores are the files that a backup may have. live.json is last, so that it is never older than the
// results: a game that is recorded must not be in play as well.
var stores = []string{Database, LiveDatabase, LiveJSON}

// Backup writes the embedded stores of a directory to a new file, whole or not at all. A server may be
// using them.
func Backup(ctx context.Context, dir, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists; choose another name, or remove it", path)
	}
	work, err := os.MkdirTemp(filepath.Dir(path), ".corazones-backup-")
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", filepath.Dir(path), errors.Unwrap(err))
	}
	defer os.RemoveAll(work)
	copies, archive := filepath.Join(work, "stores"), filepath.Join(work, "archive")
	if err := copyStores(ctx, dir, copies); err != nil {
		return err
	}
	if err := writeArchive(copies, archive); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return os.Rename(archive, path)
}

func copyStores(ctx context.Context, dir, to string) error {
	if err := os.Mkdir(to, 0o700); err != nil {
		return err
	}
	found := false
	for _, name := range stores {
		from, copyStore := filepath.Join(dir, name), sqlstore.CopySQLite
		if _, err := os.Stat(from); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if found = true; name == LiveJSON {
			copyStore = copyFile
		}
		if err := copyStore(ctx, from, filepath.Join(to, name)); err != nil {
			return fmt.Errorf("cannot copy %s: %w", from, err)
		}
	}
	if !found {
		return fmt.Errorf("%s has no embedded store in it; give the server's --data-dir, or back up its PostgreSQL with pg_dump", dir)
	}
	return nil
}

func copyFile(_ context.Context, from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o600)
}

func writeArchive(dir, path string) error {
	file, err := create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return errors.Join(archive.SetComment(fmt.Sprintf(formatName, formatVersion)), archive.AddFS(os.DirFS(dir)), archive.Close(),
		file.Sync(), file.Close())
}

// create makes a file that only its owner can read, since the stores have password hashes and signing keys.
func create(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}
