package main

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
)

type (
	stopNewGamesCommand   struct{}
	resumeNewGamesCommand struct{}

	freeSeatCommand struct {
		UserID string `arg:"" name:"user-id" help:"The user's id, as GetUser or a table's players give it."`
	}
)

func (f *freeSeatCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	userID := ids.Tidy(f.UserID)
	if !ids.Valid(userID) {
		return exitError{errors.New("give the user's id, which GetUser finds from their name"), usageStatus}
	}
	return admin.call(ctx, c, "lobby", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		response, err := clusterv1.NewLobbyServiceClient(conn).FreeSeat(ctx, &clusterv1.FreeSeatRequest{UserId: userID})
		if response.GetTableId() == "" {
			return userID + " has no seat.", err
		}
		return fmt.Sprintf("%s has left table %s.", userID, response.GetTableId()), err
	})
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
