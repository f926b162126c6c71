package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

// oneUser is the argument of each tool that acts on a user.
type oneUser struct {
	User string `arg:"" help:"A username or a user's id. Put -- before a name that starts with a hyphen."`
}

type (
	banCommand           struct{ oneUser }
	unbanCommand         struct{ oneUser }
	unmuteCommand        struct{ oneUser }
	resetPasswordCommand struct{ oneUser }
	rotateKeyCommand     struct{}

	muteCommand struct {
		oneUser
		Duration time.Duration `arg:"" help:"For how long, such as 30m or 72h."`
	}
)

func (b *banCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.call(ctx, c, "account", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		response, err := clusterv1.NewAccountServiceClient(conn).SetBan(ctx, &clusterv1.SetBanRequest{User: b.User, Banned: true})
		return response.GetUsername() + " is banned and logged out.", err
	})
}

func (u *unbanCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.call(ctx, c, "account", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		response, err := clusterv1.NewAccountServiceClient(conn).SetBan(ctx, &clusterv1.SetBanRequest{User: u.User})
		return response.GetUsername() + " may log in.", err
	})
}

func (m *muteCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	if m.Duration <= 0 {
		return exitError{errors.New("give a duration above zero, such as 24h; unmute lifts a mute"), usageStatus}
	}
	return admin.call(ctx, c, "account", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		response, err := clusterv1.NewAccountServiceClient(conn).SetMute(ctx, &clusterv1.SetMuteRequest{User: m.User, Duration: durationpb.New(m.Duration)})
		return fmt.Sprintf("%s is muted until %s.", response.GetUsername(), response.GetMuteEndTime().AsTime().Format(time.RFC3339)), err
	})
}

func (u *unmuteCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.call(ctx, c, "account", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		response, err := clusterv1.NewAccountServiceClient(conn).SetMute(ctx, &clusterv1.SetMuteRequest{User: u.User})
		return response.GetUsername() + " may chat.", err
	})
}

func (r *resetPasswordCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.call(ctx, c, "account", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		response, err := clusterv1.NewAccountServiceClient(conn).ResetPassword(ctx, &clusterv1.ResetPasswordRequest{User: r.User})
		return fmt.Sprintf("%s is logged out, and has this password:\n%s", response.GetUsername(), response.GetPassword()), err
	})
}

func (*rotateKeyCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.call(ctx, c, "account", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		response, err := clusterv1.NewAccountServiceClient(conn).RotateKey(ctx, &clusterv1.RotateKeyRequest{})
		return fmt.Sprintf("Key %s signs from %s.", response.GetKeyId(), response.GetStartTime().AsTime().Format(time.RFC3339)), err
	})
}
