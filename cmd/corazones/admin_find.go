package main

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// oneTable is the argument of each tool that acts on a table.
type oneTable struct {
	Table string `arg:"" help:"The table's id, a private table's code, or the name of somebody who sits there."`
}

// act prints the outcome of onGame if the argument is the id of a game, and else that of onTable. A game's id needs
// only the table role, so it works with --table-addr alone, and while the other roles are down.
func (o oneTable) act(
	ctx context.Context, admin *adminCommand, c *console, onGame func(id string) (string, error), onTable func(*lobbyv1.Table) (string, error),
) error {
	var noGame error
	if id := ids.Tidy(o.Table); ids.Valid(id) {
		outcome, err := onGame(id)
		if !refusal.NoSuchTable.Matches(err) {
			return c.conclude(outcome, err)
		}
		noGame = err
	}
	table, err := admin.findTable(ctx, o.Table)
	switch {
	case err == nil:
		return c.conclude(onTable(table))
	case noGame != nil && refusal.Info(err) == nil:
		err = fmt.Errorf("there is no such table in play, and the lobby was not searched: %w", err)
	}
	return c.conclude("", err)
}

// findTable tries a name last, since anybody can choose one that looks like an id or a code.
func (a *adminCommand) findTable(ctx context.Context, typed string) (*lobbyv1.Table, error) {
	find := func(request *clusterv1.FindTableRequest) (*lobbyv1.Table, error) {
		return ask(ctx, a, "lobby", func(ctx context.Context, conn *grpc.ClientConn) (*lobbyv1.Table, error) {
			found, err := clusterv1.NewLobbyServiceClient(conn).FindTable(ctx, request)
			return found.GetTable(), err
		})
	}
	if table, err := find(&clusterv1.FindTableRequest{TableId: typed, Code: typed}); !refusal.NoSuchTable.Matches(err) {
		return table, err
	}
	user, err := a.findUser(ctx, typed)
	if refusal.NoSuchUser.Matches(err) {
		return nil, refusal.NoSuchTable.New("There is no such table or user; list-tables shows every table.")
	} else if err != nil {
		return nil, err
	}
	table, err := find(&clusterv1.FindTableRequest{UserId: user.GetId()})
	if refusal.NoSuchTable.Matches(err) {
		err = errors.New(user.GetUsername() + " has no seat.")
	}
	return table, err
}

func (a *adminCommand) findUser(ctx context.Context, typed string) (*accountv1.User, error) {
	return ask(ctx, a, "account", func(ctx context.Context, conn *grpc.ClientConn) (*accountv1.User, error) {
		found, err := clusterv1.NewAccountServiceClient(conn).FindAccount(ctx, &clusterv1.FindAccountRequest{User: typed})
		return found.GetAccount().GetUser(), err
	})
}
