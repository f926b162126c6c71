package main

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

type showTableCommand struct {
	Table string `arg:"" help:"The table's id."`
}

func (s *showTableCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.call(ctx, c, "table", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		shown, err := clusterv1.NewTableServiceClient(conn).ShowGame(ctx, &clusterv1.ShowGameRequest{TableId: ids.Tidy(s.Table)})
		return describeGame(shown.GetSnapshot()), err
	})
}

func describeGame(game *tablev1.Snapshot) string {
	var out strings.Builder
	fmt.Fprintf(&out, "hand %d, %s\n", game.GetHandNumber(), describeClock(game))
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "SEAT\tSTATUS\tCARDS\tTOTAL\tUSER\tNAME")
	for i, seat := range game.GetSeats() {
		player := game.GetPlayers()[i]
		fmt.Fprintf(w, "\n%s\t%s\t%d\t%d\t%s\t%s",
			lastWord(seat.GetSeat()), lastWord(seat.GetStatus()), seat.GetCardCount(), seat.GetTotal(), player.GetUserId(), oneLine(player.GetName()))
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

type endTableCommand struct {
	Table string `arg:"" help:"The table's id."`
}

func (e *endTableCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.call(ctx, c, "table", func(ctx context.Context, conn *grpc.ClientConn) (string, error) {
		_, err := clusterv1.NewTableServiceClient(conn).CancelGame(ctx, &clusterv1.CancelGameRequest{TableId: ids.Tidy(e.Table)})
		return "The game is over, and its seats are free.", err
	})
}
