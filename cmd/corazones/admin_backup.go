package main

import (
	"context"
	"fmt"

	"github.com/corazones-online/corazones/internal/platform/datadir"
)

type backupCommand struct {
	File string `arg:"" help:"The file to make."`
}

func (b *backupCommand) Run(ctx context.Context, c *console, admin *adminCommand) error {
	if err := datadir.Backup(ctx, admin.Cluster.DataDir, b.File); err != nil {
		return err
	}
	_, err := fmt.Fprintln(c.out, oneLine(fmt.Sprintf("Backed up %s to %s. It has password hashes and signing keys in it, so keep it private.",
		admin.Cluster.DataDir, b.File)))
	return err
}

type restoreCommand struct {
	File string `arg:"" help:"A file that backup made."`
}

func (r *restoreCommand) Run(c *console, admin *adminCommand) error {
	if err := datadir.Restore(r.File, admin.Cluster.DataDir); err != nil {
		return err
	}
	_, err := fmt.Fprintln(c.out, oneLine(fmt.Sprintf("Restored %s to %s. Start the server on that directory.", r.File, admin.Cluster.DataDir)))
	return err
}
