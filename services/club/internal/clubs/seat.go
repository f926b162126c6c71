package clubs

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/naming"
)

// SeatMembers implements ClubService.
func (c *Clubs) SeatMembers(ctx context.Context, request *clubv1.SeatMembersRequest) (*clubv1.SeatMembersResponse, error) {
	k, err := c.findAs(ctx, members.Organiser, request.GetClubId())
	if err != nil {
		return nil, err
	}
	settings, err := k.tableSettings(request)
	if err != nil {
		return nil, err
	}
	people, err := c.fourMembers(ctx, k.id, request.GetUserIds())
	if err != nil {
		return nil, err
	}
	tableID, err := c.tableID(ctx, k.id, request.GetRequestId())
	if err != nil {
		return nil, err
	}
	opened, err := c.env.Lobby.OpenClubTable(ctx, &clusterv1.OpenClubTableRequest{TableId: tableID, People: people, Settings: settings})
	return &clubv1.SeatMembersResponse{Table: opened.GetTable()}, err
}

func (k club) tableSettings(request *clubv1.SeatMembersRequest) (*lobbyv1.OpenTableRequest, error) {
	shown, viewErr := k.view()
	rules, rulesErr := convert.ReadRules(cmp.Or(request.GetRules(), shown.GetRules()))
	turnTime, err := convert.ReadTurnTime(request.GetTurnTime())
	return &lobbyv1.OpenTableRequest{RoomId: k.id, Rules: rules, TurnTime: turnTime, Unrated: request.GetUnrated()}, cmp.Or(viewErr, rulesErr, err)
}

func (c *Clubs) fourMembers(ctx context.Context, clubID string, typedIDs []string) (people []*lobbyv1.Person, err error) {
	var userIDs []string
	for _, typed := range typedIDs {
		userIDs = append(userIDs, ids.Tidy(typed))
	}
	if len(userIDs) != 4 || len(slices.Compact(slices.Sorted(slices.Values(userIDs)))) != 4 {
		return nil, refusal.BadRequest.New("Name four different members in user_ids.")
	}
	found, _, err := c.lookUp(ctx, userIDs...)
	if err != nil {
		return nil, err
	}
	for _, id := range userIDs {
		switch has, err := members.RoleOf(ctx, c.db, clubID, id); {
		case err != nil:
			return nil, err
		case has == members.Outsider || found[id] == nil:
			return nil, errNotMember(id)
		case found[id].GetBanned():
			return nil, refusal.MemberBusy.New("That member cannot play now; name another.").With(map[string]string{"user_id": id})
		}
		people = append(people, convert.Person(id, found[id]))
	}
	return people, nil
}

// tableID returns the id of the table that a request is for. Only the first try pays for it.
func (c *Clubs) tableID(ctx context.Context, clubID, requestID string) (string, error) {
	key, err := naming.NewID("table "+clubID, auth.CallerOf(ctx).UserID, requestID)
	if err != nil {
		return "", err
	}
	const query = `SELECT table_id FROM club_seatings WHERE request_key = $1`
	var tableID string
	if err := c.db.QueryRowContext(ctx, query, key).Scan(&tableID); !errors.Is(err, sql.ErrNoRows) {
		return tableID, err
	}
	if err := c.checkLimit(ctx, seatings); err != nil {
		return "", err
	}
	err = c.db.Transact(ctx, func(tx *sql.Tx) error {
		first, err := sqlstore.Changes(ctx, tx, `INSERT INTO club_seatings (request_key, table_id, create_time) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			key, ids.New(), time.Now().UnixMilli())
		if first {
			err = c.pay(ctx, tx, seatings)
		}
		if err != nil {
			return err
		}
		return tx.QueryRowContext(ctx, query, key).Scan(&tableID)
	})
	return tableID, err
}
