//go:build linux

package rig

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

// Disk is a small file system of the test's own.
type Disk struct {
	Dir string

	rig *Rig
}

// Disk mounts 256 MiB of memory. Without the right to do so the test is skipped, or fails in CI.
func (r *Rig) Disk() *Disk {
	r.t.Helper()
	d := &Disk{Dir: r.Dir(), rig: r}
	err := syscall.Mount("tmpfs", d.Dir, "tmpfs", 0, "size=256m")
	storetest.Need(r.t, !errors.Is(err, os.ErrPermission), "the right to mount a tmpfs")
	require.NoError(r.t, err)
	r.t.Cleanup(func() { require.NoError(r.t, syscall.Unmount(d.Dir, syscall.MNT_DETACH)) })
	return d
}

// Fill takes all the free space.
func (d *Disk) Fill() (free func()) {
	t := d.rig.t
	t.Helper()
	ballast, err := os.Create(filepath.Join(d.Dir, "ballast"))
	require.NoError(t, err)
	defer ballast.Close()
	for block := make([]byte, 1<<20); err == nil; {
		_, err = ballast.Write(block)
	}
	require.ErrorIs(t, err, syscall.ENOSPC)
	return func() { require.NoError(t, os.Remove(ballast.Name())) }
}

// Modified returns the size and time of each file in a directory. Any write changes them.
func (r *Rig) Modified(dir string) map[string][2]int64 {
	entries, err := os.ReadDir(dir)
	require.NoError(r.t, err)
	files := map[string][2]int64{}
	for _, entry := range entries {
		info, err := entry.Info()
		require.NoError(r.t, err)
		files[entry.Name()] = [2]int64{info.Size(), info.ModTime().UnixNano()}
	}
	return files
}
