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
	ListUsers       listUsersCommand       `cmd:"" help:"List every user, or those whose names start with some text."`
	AddUser         addUserCommand         `cmd:"" help:"Make an account, whoever may register, and print its random password."`
	ResetPassword   resetPasswordCommand   `cmd:"" help:"Log a user out, end their API tokens and recovery code, and print a new random password."`
	AddModerator    addModeratorCommand    `cmd:"" help:"Let a user open the moderators' page."`
	RemoveModerator removeModeratorCommand `cmd:"" help:"Dismiss a moderator."`
	RotateKey       rotateKeyCommand       `cmd:"" help:"Replace the key that signs tokens. Nobody is logged out."`

	// Moderation
	Ban         banCommand         `cmd:"" help:"Log a user out, free their seat, remove their recent chat, and keep them from logging in."`
	Unban       unbanCommand       `cmd:"" help:"Lift a ban."`
	Mute        muteCommand        `cmd:"" help:"Keep a user out of chat for a time."`
	Unmute      unmuteCommand      `cmd:"" help:"Lift a mute."`
	Rename      renameCommand      `cmd:"" help:"Replace an offensive name."`
	ListReports listReportsCommand `cmd:"" help:"Show the open reports with their chat, the latest first."`
	CloseReport closeReportCommand `cmd:"" help:"Close a report that needs nothing more."`
	AuditLog    auditLogCommand    `cmd:"" help:"List what moderators and the operator have done, the latest first."`

	// Tables
	ListTables     listTablesCommand     `cmd:"" help:"List the tables that wait or play in every room, private ones too."`
	FreeSeat       freeSeatCommand       `cmd:"" help:"Take a user out of their seat, as if they had left."`
	StopNewGames   stopNewGamesCommand   `cmd:"" help:"Let no new game start, and say how many are still in play."`
	ResumeNewGames resumeNewGamesCommand `cmd:"" help:"Let new games start again."`

	// Games
	ShowTable showTableCommand `cmd:"" help:"Show how a table and its game stand, without anybody's cards."`
	EndTable  endTableCommand  `cmd:"" help:"Close a waiting table, or end its game. Only those who had already forfeited that lose rating."`

	// The embedded stores
	Backup  backupCommand  `cmd:"" help:"Write the embedded stores to one file. The server may be running."`
	Restore restoreCommand `cmd:"" help:"Unpack a backup into an empty --data-dir."`
}

// call asks a role, and prints the outcome if it succeeds.
func (a *adminCommand) call(ctx context.Context, c *console, role string, do func(context.Context, *grpc.ClientConn) (string, error)) error {
	return c.conclude(ask(ctx, a, role, do))
}

// ask connects to a role, and gives do half a minute with it.
func ask[R any](ctx context.Context, a *adminCommand, role string, do func(context.Context, *grpc.ClientConn) (R, error)) (none R, _ error) {
	conn, err := a.Cluster.Connect(role)
	if err != nil {
		return none, err
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	return do(ctx, conn)
}

// conclude prints a tool's outcome, or returns its failure as a plain sentence.
func (c *console) conclude(outcome string, err error) error {
	if err != nil {
		return errors.New(status.Convert(err).Message())
	}
	_, err = fmt.Fprintln(c.out, outcome)
	return err
}
