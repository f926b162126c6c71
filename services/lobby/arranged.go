package lobby

import (
	"context"
	"fmt"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

func (c clusterCalls) SeatPlayers(ctx context.Context, request *clusterv1.SeatPlayersRequest) (*clusterv1.SeatPlayersResponse, error) {
	if err := format.Check(request.Version); err != nil {
		return nil, fmt.Errorf("a game's setup: %w", err)
	}
	setup, err := seating.ReadArrangement(request.Setup)
	if err != nil {
		return nil, err
	}
	t, err := c.seats.Arrange(ctx, setup, request.Summon)
	if err != nil {
		return nil, err
	}
	return &clusterv1.SeatPlayersResponse{Players: t.Players, Code: t.Code}, nil
}

func (c clusterCalls) OpenClubTable(ctx context.Context, request *clusterv1.OpenClubTableRequest) (*clusterv1.OpenClubTableResponse, error) {
	clubID := request.Settings.GetRoomId()
	if !ids.Valid(request.TableId) || !ids.Valid(clubID) {
		return nil, refusal.BadRequest.New("Name the table and its club by their ids.")
	}
	settings, err := seating.ReadSettings(clubID, request.Settings)
	if err != nil {
		return nil, err
	}
	seating.PlaceInClub(settings)
	settings.AllowPrograms = settings.AllowPrograms || slices.ContainsFunc(request.People, (*lobbyv1.Person).GetProgram)
	t, err := c.seats.OpenForFour(ctx, request.TableId, request.People, settings)
	if err != nil {
		return nil, err
	}
	return &clusterv1.OpenClubTableResponse{Table: t.ViewWithCode()}, nil
}

func (c clusterCalls) UnseatPlayer(ctx context.Context, request *clusterv1.UnseatPlayerRequest) (*clusterv1.UnseatPlayerResponse, error) {
	if !ids.Valid(request.TableId) || !ids.Valid(request.UserId) {
		return nil, refusal.BadRequest.New("Name the table and the user by their ids.")
	}
	return &clusterv1.UnseatPlayerResponse{}, c.seats.Unseat(ctx, request.TableId, request.UserId)
}
