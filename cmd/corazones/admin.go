package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/app"
)

// adminCommand has a field for each tool. Each has a Run method, which may also ask for the *adminCommand.
type adminCommand struct {
	Cluster app.Cluster `embed:""`

	// Users
	Ban           banCommand           `cmd:"" help:"Log a user out, free their seat, and keep them from logging in."`
	Unban         unbanCommand         `cmd:"" help:"Lift a ban."`
	Mute          muteCommand          `cmd:"" help:"Keep a user out of chat for a time."`
	Unmute        unmuteCommand        `cmd:"" help:"Lift a mute."`
	ResetPassword resetPasswordCommand `cmd:"" help:"Log a user out, and print a new random password for them."`
	RotateKey     rotateKeyCommand     `cmd:"" help:"Replace the key that signs tokens. Nobody is logged out."`

	// Tables
	FreeSeat       freeSeatCommand       `cmd:"" help:"Take a user out of their seat, as if they had left."`
	StopNewGames   stopNewGamesCommand   `cmd:"" help:"Let no new game start, and say how many are still in play."`
	ResumeNewGames resumeNewGamesCommand `cmd:"" help:"Let new games start again."`

	// Games
	ShowTable showTableCommand `cmd:"" help:"Show how the game at a table stands, without anybody's cards."`
	EndTable  endTableCommand  `cmd:"" help:"End the game at a table. Only those who had already forfeited it lose rating."`

	// The embedded stores
	Backup  backupCommand  `cmd:"" help:"Write the embedded stores to one file. The server may be running."`
	Restore restoreCommand `cmd:"" help:"Unpack a backup into an empty --data-dir."`
}

// call connects to a role, gives do half a minute with it, and prints do's outcome if it succeeds.
func (a *adminCommand) call(ctx context.Context, c *console, role string, do func(context.Context, *grpc.ClientConn) (string, error)) error {
	conn, err := a.Cluster.Connect(role)
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	outcome, err := do(ctx, conn)
	if err != nil {
		return errors.New(status.Convert(err).Message())
	}
	_, err = fmt.Fprintln(c.out, outcome)
	return err
}
