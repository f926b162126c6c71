package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

// oneUser is the argument of each tool that acts on a user.
type oneUser struct {
	User string `arg:"" help:"A username or a user's id. Put -- before a name that starts with a hyphen."`
}

type (
	resetPasswordCommand   struct{ oneUser }
	addModeratorCommand    struct{ oneUser }
	removeModeratorCommand struct{ oneUser }
	rotateKeyCommand       struct{}

	addUserCommand struct {
		Name    string `arg:"" help:"The new username. Put -- before one that starts with a hyphen."`
		Program bool   `env:"-" help:"The account is for a program."`
	}
	listUsersCommand struct {
		Prefix string `arg:"" optional:"" help:"The start of a name."`
	}
)

// callAccount is call for the tools that ask account.
func (a *adminCommand) callAccount(ctx context.Context, c *console, do func(context.Context, clusterv1.AccountServiceClient) (string, error)) error {
	return a.call(ctx, c, "account", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		return do(ctx, clusterv1.NewAccountServiceClient(conn))
	})
}

func (a *addUserCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.callAccount(ctx, c, func(ctx context.Context, account clusterv1.AccountServiceClient) (string, error) {
		response, err := account.AddUser(ctx, &clusterv1.AddUserRequest{Username: a.Name, Program: a.Program})
		return fmt.Sprintf("%s can log in with this password:\n%s", response.GetUsername(), response.GetPassword()), err
	})
}

func (r *resetPasswordCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.callAccount(ctx, c, func(ctx context.Context, account clusterv1.AccountServiceClient) (string, error) {
		response, err := account.ResetPassword(ctx, &clusterv1.ResetPasswordRequest{User: r.User})
		return fmt.Sprintf("%s is logged out, and has this password:\n%s", response.GetUsername(), response.GetPassword()), err
	})
}

func (a *addModeratorCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.callAccount(ctx, c, func(ctx context.Context, account clusterv1.AccountServiceClient) (string, error) {
		response, err := account.SetModerator(ctx, &clusterv1.SetModeratorRequest{User: a.User, Moderator: true})
		return response.GetUsername() + " is a moderator.", err
	})
}

func (r *removeModeratorCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.callAccount(ctx, c, func(ctx context.Context, account clusterv1.AccountServiceClient) (string, error) {
		response, err := account.SetModerator(ctx, &clusterv1.SetModeratorRequest{User: r.User})
		return response.GetUsername() + " is not a moderator.", err
	})
}

func (*rotateKeyCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.callAccount(ctx, c, func(ctx context.Context, account clusterv1.AccountServiceClient) (string, error) {
		response, err := account.RotateKey(ctx, &clusterv1.RotateKeyRequest{})
		return fmt.Sprintf("Key %s signs from %s.", response.GetKeyId(), timeText(response.GetStartTime())), err
	})
}

func (l *listUsersCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.list(ctx, c, "ID\tSINCE\tSTATE\tNAME", "There is no such user.",
		func(ctx context.Context, account clusterv1.AccountServiceClient, token string) (lines []string, next string, err error) {
			response, err := account.ShowAccounts(ctx, &clusterv1.ShowAccountsRequest{
				Query: &accountv1.ListAccountsRequest{Prefix: l.Prefix, PageSize: listPage, PageToken: token},
			})
			for _, a := range response.GetPage().GetAccounts() {
				u := a.GetUser()
				lines = append(lines, row(u.GetId(), u.GetCreateTime().AsTime().Format(time.DateOnly), describeAccount(a), u.GetUsername()))
			}
			return lines, response.GetPage().GetNextPageToken(), err
		})
}

func describeAccount(a *accountv1.Account) string {
	words := []string{"person"}
	switch {
	case a.GetUser().GetGuest():
		words[0] = "guest"
	case a.GetUser().GetProgram():
		words[0] = "program"
	case a.GetModerator():
		words[0] = "moderator"
	}
	if a.GetBanned() {
		words = append(words, "banned"+until(a.GetBanEndTime()))
	}
	if end := a.GetMuteEndTime(); end != nil {
		words = append(words, "muted"+until(end))
	}
	return strings.Join(words, ", ")
}

func timeText(t *timestamppb.Timestamp) string { return t.AsTime().Format(time.RFC3339) }

// until is the end of a sentence about a mute or a ban, and empty for one that does not end.
func until(end *timestamppb.Timestamp) string {
	if end == nil {
		return ""
	}
	return " until " + timeText(end)
}
