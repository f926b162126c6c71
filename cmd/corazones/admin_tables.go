package main

import (
	"context"
	"fmt"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
)

type (
	stopNewGamesCommand   struct{}
	resumeNewGamesCommand struct{}

	freeSeatCommand struct {
		User string `arg:"" name:"user-id" help:"The user's id, or their name. Put -- before a name that starts with a hyphen."`
	}
)

func (f *freeSeatCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	free := func(userID string) (tableID string, _ error) {
		return ask(ctx, admin, "lobby", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
			response, err := clusterv1.NewLobbyServiceClient(conn).FreeSeat(ctx, &clusterv1.FreeSeatRequest{UserId: userID, ByOperator: true})
			return response.GetTableId(), err
		})
	}
	// An id needs only the lobby, so it works with --lobby-addr alone, and while account is down.
	id := ids.Tidy(f.User)
	if ids.Valid(id) {
		if tableID, err := free(id); tableID != "" || err != nil {
			return c.conclude(describeFreed(id, tableID), err)
		}
	}
	user, err := admin.findUser(ctx, f.User)
	switch {
	case ids.Valid(id) && (err != nil || user.GetId() == id): // it was no name that only looks like an id
		return c.conclude(describeFreed(id, ""), nil)
	case err != nil:
		return c.conclude("", err)
	}
	tableID, err := free(user.GetId())
	return c.conclude(describeFreed(user.GetUsername(), tableID), err)
}

func describeFreed(user, tableID string) string {
	if tableID == "" {
		return user + " has no seat."
	}
	return fmt.Sprintf("%s has left table %s.", user, tableID)
}

func (*stopNewGamesCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.call(ctx, c, "lobby", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		response, err := clusterv1.NewLobbyServiceClient(conn).SetNewGames(ctx, &clusterv1.SetNewGamesRequest{Stopped: true})
		return fmt.Sprintf("New games are stopped until resume-new-games. Still in play: %d.", response.GetPlayingCount()), err
	})
}

func (*resumeNewGamesCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.call(ctx, c, "lobby", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		_, err := clusterv1.NewLobbyServiceClient(conn).SetNewGames(ctx, &clusterv1.SetNewGamesRequest{})
		return "New games may start.", err
	})
}
