package clubs

import (
	"context"
	"math"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
)

// GetClub implements ClubService.
func (c *Clubs) GetClub(ctx context.Context, request *clubv1.GetClubRequest) (*clubv1.GetClubResponse, error) {
	k, err := c.findByRequest(ctx, request)
	if err != nil {
		return nil, err
	}
	shown, err := k.view()
	return &clubv1.GetClubResponse{Club: shown}, err
}

// clubPosition is where a page of clubs ends.
type clubPosition struct {
	Listed bool
	Key    int64 // the size of a listed club, or when the caller joined their own
	ID     string
}

// ListClubs implements ClubService.
func (c *Clubs) ListClubs(ctx context.Context, request *clubv1.ListClubsRequest) (*clubv1.ListClubsResponse, error) {
	after := clubPosition{}
	condition := `m.role > 0 AND (m.join_micros, c.id) > ($3, $4) ORDER BY m.join_micros, c.id LIMIT $5`
	position := func(k club) clubPosition { return clubPosition{false, k.joinMicros, k.id} }
	if request.GetListed() {
		after = clubPosition{Listed: true, Key: math.MaxInt64}
		condition = `c.listed AND (c.member_count, c.id) < ($3, $4) ORDER BY c.member_count DESC, c.id DESC LIMIT $5`
		position = func(k club) clubPosition { return clubPosition{true, k.memberCount, k.id} }
	}
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	if after.Listed != request.GetListed() {
		return nil, refusal.BadPageToken.New("That page_token is of the other list of clubs; leave it out to start again.")
	}
	var found []club
	for stale := true; stale; stale = c.replaceDeletedOwners(ctx, found...) {
		if found, err = selectClubs(ctx, c.db, condition, after.Key, after.ID, size+1); err != nil {
			return nil, err
		}
	}
	response := new(clubv1.ListClubsResponse)
	found, response.NextPageToken = paging.Cut(found, size, position)
	for _, k := range found {
		shown, err := k.view()
		if err != nil {
			return nil, err
		}
		response.Clubs = append(response.Clubs, shown)
	}
	return response, nil
}

// memberRow is a line of the list of members, and a position in it.
type memberRow struct {
	Role, JoinMicros int64
	UserID           string
}

// ListMembers implements ClubService.
func (c *Clubs) ListMembers(ctx context.Context, request *clubv1.ListMembersRequest) (*clubv1.ListMembersResponse, error) {
	least, condition := members.Member, `role > 0`
	if request.GetRemoved() {
		least, condition = members.Organiser, `role = 0`
	}
	k, err := c.findAs(ctx, least, request.GetClubId())
	if err != nil {
		return nil, err
	}
	after := memberRow{Role: int64(members.Owner)}
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	rows, err := sqlstore.Select(ctx, c.db, func(r *memberRow) []any { return []any{&r.Role, &r.JoinMicros, &r.UserID} }, `
		SELECT role, join_micros, user_id FROM club_members
		WHERE club_id = $1 AND `+condition+` AND (role < $2 OR role = $2 AND (join_micros, user_id) > ($3, $4))
		ORDER BY role DESC, join_micros, user_id LIMIT $5`, k.id, after.Role, after.JoinMicros, after.UserID, size+1)
	if err != nil {
		return nil, err
	}
	response := new(clubv1.ListMembersResponse)
	rows, response.NextPageToken = paging.Cut(rows, size, func(r memberRow) memberRow { return r })
	var userIDs []string
	for _, r := range rows {
		userIDs = append(userIDs, r.UserID)
	}
	found, _, err := c.lookUp(ctx, userIDs...)
	for _, r := range rows {
		if user := found[r.UserID]; user != nil {
			response.Members = append(response.Members, &clubv1.Member{
				Person: convert.Person(r.UserID, user), Role: clubv1.Role(r.Role), JoinTime: timestamppb.New(time.UnixMicro(r.JoinMicros)),
			})
		}
	}
	return response, err
}
