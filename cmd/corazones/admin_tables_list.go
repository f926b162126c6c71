package main

import (
	"context"
	"strings"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

type listTablesCommand struct{}

func (*listTablesCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	heading := row("ID", "ROOM", "STATE", "ACCESS", "OPENED", "PLAYERS")
	return admin.listFrom(ctx, c, "lobby", heading, "No table is waiting or playing.",
		func(ctx context.Context, conn *grpc.ClientConn, token string) (lines []string, next string, err error) {
			page, err := clusterv1.NewLobbyServiceClient(conn).ListAllTables(ctx, &clusterv1.ListAllTablesRequest{PageSize: listPage, PageToken: token})
			for _, table := range page.GetTables() {
				lines = append(lines, tableRow(table))
			}
			return lines, page.GetNextPageToken(), err
		})
}

func tableRow(table *lobbyv1.Table) string {
	access := "public"
	if table.GetPrivate() {
		access = "private"
	}
	var names []string
	for _, player := range table.GetPlayers() {
		names = append(names, labelledName(player))
	}
	return row(table.GetId(), table.GetRoomId(), lastWord(table.GetState()), access, timeText(table.GetCreateTime()), strings.Join(names, ", "))
}

// labelledName has no label for a guest or a bot, whose names say what they are.
func labelledName(player *gamev1.Player) string {
	switch {
	case player.GetName() == "":
		return "(deleted)"
	case player.GetProgram():
		return player.GetName() + " (program)"
	}
	return player.GetName()
}
