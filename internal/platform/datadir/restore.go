package datadir

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A store is unpacked under this prefix, so that a restore that is killed leaves no half of one to be served.
const draftPrefix = ".restoring-"

// Restore unpacks a backup into a directory that is empty or missing. If it fails, no store is left there.
func Restore(path, dir string) error {
	archive, err := openBackup(path)
	if err != nil {
		return err
	}
	defer archive.Close()
	unlock, err := Lock(dir)
	if err != nil {
		return err
	}
	defer unlock() //nolint:errcheck // the process is about to end
	if err := checkEmpty(dir); err != nil {
		return err
	}
	for _, file := range archive.File {
		draft := filepath.Join(dir, draftPrefix+file.Name)
		_ = os.Remove(draft) // a killed restore may have left one
		defer os.Remove(draft)
		if err := unpack(file, draft); err != nil {
			return fmt.Errorf("cannot restore %s from %s: %w", file.Name, path, err)
		}
	}
	for _, file := range archive.File {
		if err := os.Rename(filepath.Join(dir, draftPrefix+file.Name), filepath.Join(dir, file.Name)); err != nil {
			return err
		}
	}
	return nil
}

func openBackup(path string) (*zip.ReadCloser, error) {
	errForeign := fmt.Errorf("%s is not a whole backup made by corazones admin backup", path)
	archive, err := zip.OpenReader(path)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return nil, err
	} else if err != nil {
		return nil, errForeign
	}
	var version int
	_, _ = fmt.Sscanf(archive.Comment, formatName, &version) // any other comment leaves it zero
	switch {
	case version > formatVersion:
		err = fmt.Errorf("%s was made by a newer version of corazones; restore it with that version", path)
	case version < 1, len(archive.File) == 0, slices.ContainsFunc(archive.File, func(f *zip.File) bool { return !slices.Contains(stores, f.Name) }):
		err = errForeign
	default:
		return archive, nil
	}
	return nil, errors.Join(err, archive.Close())
}

// checkEmpty allows for what a new volume, or an earlier try, has in it.
func checkEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); name != lockFile && name != "lost+found" && !strings.HasPrefix(name, draftPrefix) {
			return fmt.Errorf("%s is not empty: it has %s; move the directory away, or choose another --data-dir", dir, name)
		}
	}
	return err
}

func unpack(packed *zip.File, path string) error {
	from, err := packed.Open()
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from) // which checks the checksum
	return errors.Join(err, to.Sync(), to.Close())
}
