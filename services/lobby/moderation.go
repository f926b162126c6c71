package lobby

import (
	"cmp"
	"context"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/audit"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

func (c clusterCalls) FreeSeat(ctx context.Context, request *clusterv1.FreeSeatRequest) (*clusterv1.FreeSeatResponse, error) {
	if err := checkUserIDs(request.UserId); err != nil {
		return nil, err
	}
	tableID, err := c.seats.Free(ctx, request.UserId)
	if request.ByOperator && tableID != "" && err == nil {
		audit.Record(ctx, c.env, &clusterv1.RecordActRequest{Action: accountv1.Action_ACTION_FREE_SEAT, UserId: request.UserId, TableId: tableID})
	}
	if request.Deleted { // the name goes even if the game cannot be left just now
		err = cmp.Or(c.names.Erase(ctx, request.UserId, tableID), err)
	}
	return &clusterv1.FreeSeatResponse{TableId: tableID}, err
}

func (c clusterCalls) UpdateUser(ctx context.Context, request *clusterv1.UpdateUserRequest) (*clusterv1.UpdateUserResponse, error) {
	person := request.Person
	if !ids.Valid(person.GetUserId()) || person.GetName() == "" {
		return nil, refusal.BadRequest.New("Give the user's id and their name.")
	}
	if !request.Banned {
		return &clusterv1.UpdateUserResponse{}, c.names.Rename(ctx, person)
	}
	tableID, err := c.seats.Free(ctx, person.UserId)
	// Their chat goes even if the game cannot be left just now.
	return &clusterv1.UpdateUserResponse{}, cmp.Or(c.names.Ban(ctx, person, tableID), err)
}

func (c clusterCalls) GetRecentChat(ctx context.Context, request *clusterv1.GetRecentChatRequest) (*clusterv1.GetRecentChatResponse, error) {
	if err := checkUserIDs(request.ReporterId, request.UserId); err != nil {
		return nil, err
	}
	tableID := ids.Tidy(request.TableId)
	if !ids.Valid(tableID) {
		tableID = ""
	}
	messages, known, err := c.evidence.Gather(ctx, request.ReporterId, request.UserId, tableID)
	if !known {
		tableID = ""
	}
	return &clusterv1.GetRecentChatResponse{Messages: messages, TableId: tableID}, err
}

func (c clusterCalls) FindTable(ctx context.Context, request *clusterv1.FindTableRequest) (_ *clusterv1.FindTableResponse, err error) {
	var t *seating.Table
	switch id, code := ids.Tidy(request.TableId), ids.TidyCode(request.Code); {
	case ids.Valid(id):
		t, err = c.store.Tables.Get(ctx, id)
	case len(code) == ids.CodeLength:
		if id, err = c.store.Tables.IDByCode(ctx, code); err == nil {
			t, err = c.store.Tables.Get(ctx, id)
		}
	case ids.Valid(request.UserId):
		if t, err = c.store.Tables.OfUser(ctx, request.UserId); t == nil && err == nil {
			t, err = c.store.Tables.UntimedOf(ctx, request.UserId)
		}
	}
	if t == nil {
		return nil, cmp.Or[error](err, seating.ErrNoSuchTable)
	}
	return &clusterv1.FindTableResponse{TableId: t.Id, Table: t.View("")}, nil
}

func (c clusterCalls) ListAllTables(ctx context.Context, request *clusterv1.ListAllTablesRequest) (*clusterv1.ListAllTablesResponse, error) {
	var after string
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	tableIDs, err := c.store.Checks.After(ctx, after, size+1)
	if err != nil {
		return nil, err
	}
	response := &clusterv1.ListAllTablesResponse{}
	tableIDs, response.NextPageToken = paging.Cut(tableIDs, size, func(id string) string { return id })
	tables, err := c.store.Tables.GetAll(ctx, tableIDs)
	for _, t := range tables {
		if t.Live() {
			response.Tables = append(response.Tables, t.View(""))
		}
	}
	return response, err
}

func (c clusterCalls) EndTable(ctx context.Context, request *clusterv1.EndTableRequest) (*clusterv1.EndTableResponse, error) {
	ended, err := c.seats.End(ctx, request.TableId, request.ModeratorId)
	if ended && request.ModeratorId == "" {
		audit.Record(ctx, c.env, &clusterv1.RecordActRequest{Action: accountv1.Action_ACTION_END_TABLE, TableId: ids.Tidy(request.TableId)})
	}
	return &clusterv1.EndTableResponse{AlreadyOver: !ended}, err
}
