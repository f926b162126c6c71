package main

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

type (
	showTableCommand struct{ oneTable }
	endTableCommand  struct{ oneTable }
)

func (s *showTableCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	showGame := func(id string) (string, error) {
		return ask(ctx, admin, "table", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
			shown, err := clusterv1.NewTableServiceClient(conn).ShowGame(ctx, &clusterv1.ShowGameRequest{TableId: id})
			return describeGame(shown.GetSnapshot()), err
		})
	}
	return s.act(ctx, admin, c, showGame, func(table *lobbyv1.Table) (string, error) {
		if neverStarted(table) {
			return describeTable(table), nil
		}
		game, err := showGame(table.GetId())
		return "table " + table.GetId() + ", " + game, err
	})
}

func neverStarted(table *lobbyv1.Table) bool {
	return table.GetState() == lobbyv1.TableState_TABLE_STATE_WAITING || table.GetState() == lobbyv1.TableState_TABLE_STATE_CLOSED
}

func describeTable(table *lobbyv1.Table) string {
	var out strings.Builder
	fmt.Fprintf(&out, "table %s, %s\n", table.GetId(), lastWord(table.GetState()))
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, row("SEAT", "USER", "NAME"))
	for _, player := range table.GetPlayers() {
		fmt.Fprint(w, "\n", row(lastWord(player.GetSeat()), player.GetUserId(), labelledName(player)))
	}
	_ = w.Flush() // a Builder never fails
	return out.String()
}

func describeGame(game *tablev1.Snapshot) string {
	var out strings.Builder
	fmt.Fprintf(&out, "hand %d, %s\n", game.GetHandNumber(), describeClock(game))
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "SEAT\tSTATUS\tCARDS\tTOTAL\tUSER\tNAME")
	for i, seat := range game.GetSeats() {
		player := game.GetPlayers()[i]
		fmt.Fprintf(w, "\n%s\t%s\t%d\t%d\t%s\t%s",
			lastWord(seat.GetSeat()), lastWord(seat.GetStatus()), seat.GetCardCount(), seat.GetTotal(), player.GetUserId(), oneLine(labelledName(player)))
	}
	_ = w.Flush() // a Builder never fails
	return out.String()
}

func describeClock(game *tablev1.Snapshot) string {
	if game.GetResult() != nil {
		return lastWord(game.GetResult().GetReason())
	}
	var seats []string
	for _, seat := range game.GetClock().GetSeats() {
		seats = append(seats, lastWord(seat))
	}
	text, now := lastWord(game.GetPhase())+", waiting for "+strings.Join(seats, ", "), game.GetServerTime().AsTime()
	if deadline := game.GetClock().GetDeadline(); deadline != nil {
		text += fmt.Sprintf(" (%s left)", deadline.AsTime().Sub(now).Round(time.Second))
	} else if abandon := game.GetClock().GetAbandonTime(); abandon != nil {
		text += fmt.Sprintf(" (nobody is there; abandoned in %s)", abandon.AsTime().Sub(now).Round(time.Second))
	}
	return text
}

// lastWord turns SEAT_NORTH into north.
func lastWord(enum fmt.Stringer) string {
	name := enum.String()
	return strings.ToLower(name[strings.LastIndexByte(name, '_')+1:])
}

func (e *endTableCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	endGame := func(id string) (string, error) {
		return ask(ctx, admin, "table", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
			_, err := clusterv1.NewTableServiceClient(conn).CancelGame(ctx, &clusterv1.CancelGameRequest{TableId: id})
			return "The game is over, and its seats are free.", err
		})
	}
	return e.act(ctx, admin, c, endGame, func(table *lobbyv1.Table) (string, error) {
		return ask(ctx, admin, "lobby", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
			_, err := clusterv1.NewLobbyServiceClient(conn).EndTable(ctx, &clusterv1.EndTableRequest{TableId: table.GetId()})
			if neverStarted(table) {
				return "Table " + table.GetId() + " is closed, and its seats are free.", err
			}
			return "The game at table " + table.GetId() + " is over, and its seats are free.", err
		})
	})
}
