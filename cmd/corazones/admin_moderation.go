package main

import (
	"context"
	"errors"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

// why is the flag of each tool whose act a moderator could explain.
type why struct {
	Reason string `env:"-" placeholder:"TEXT" help:"Why, for the audit log."`
}

type (
	unbanCommand struct {
		oneUser
		why
	}
	unmuteCommand struct {
		oneUser
		why
	}
	banCommand struct {
		oneUser
		Duration *time.Duration `arg:"" optional:"" help:"For how long, such as 12h or 7d. Without it, until unban."`
		why
	}
	muteCommand struct {
		oneUser
		Duration time.Duration `arg:"" help:"For how long, such as 30m or 7d."`
		why
	}
	renameCommand struct {
		oneUser
		NewName string `arg:"" optional:"" help:"Without it, a name such as player-4821."`
		why
	}
)

func (b *banCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	request := &clusterv1.SetBanRequest{User: b.User, Banned: true, Reason: b.Reason}
	if b.Duration != nil {
		if *b.Duration <= 0 {
			return exitError{errors.New("give a duration above zero, such as 7d, or none; unban lifts a ban"), usageStatus}
		}
		request.Duration = durationpb.New(*b.Duration)
	}
	return admin.callAccount(ctx, c, func(ctx context.Context, account clusterv1.AccountServiceClient) (string, error) {
		response, err := account.SetBan(ctx, request)
		return response.GetUsername() + " is banned" + until(response.GetBanEndTime()) + " and logged out.", err
	})
}

func (u *unbanCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.callAccount(ctx, c, func(ctx context.Context, account clusterv1.AccountServiceClient) (string, error) {
		response, err := account.SetBan(ctx, &clusterv1.SetBanRequest{User: u.User, Reason: u.Reason})
		return response.GetUsername() + " may log in.", err
	})
}

func (m *muteCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	if m.Duration <= 0 {
		return exitError{errors.New("give a duration above zero, such as 24h; unmute lifts a mute"), usageStatus}
	}
	return admin.callAccount(ctx, c, func(ctx context.Context, account clusterv1.AccountServiceClient) (string, error) {
		response, err := account.SetMute(ctx, &clusterv1.SetMuteRequest{User: m.User, Duration: durationpb.New(m.Duration), Reason: m.Reason})
		return response.GetUsername() + " is muted" + until(response.GetMuteEndTime()) + ".", err
	})
}

func (u *unmuteCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.callAccount(ctx, c, func(ctx context.Context, account clusterv1.AccountServiceClient) (string, error) {
		response, err := account.SetMute(ctx, &clusterv1.SetMuteRequest{User: u.User, Reason: u.Reason})
		return response.GetUsername() + " may chat.", err
	})
}

func (r *renameCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.callAccount(ctx, c, func(ctx context.Context, account clusterv1.AccountServiceClient) (string, error) {
		response, err := account.SetUsername(ctx, &clusterv1.SetUsernameRequest{
			Rename: &accountv1.RenameUserRequest{User: r.User, NewUsername: r.NewName, Reason: r.Reason},
		})
		return "Their name is now " + response.GetUsername() + ". The old one still logs them in.", err
	})
}
