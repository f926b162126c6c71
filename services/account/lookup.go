package account

import (
	"context"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const maxLookups = 500

func (s publicAPI) GetUser(ctx context.Context, request *accountv1.GetUserRequest) (*accountv1.GetUserResponse, error) {
	callerID, id, name := auth.CallerOf(ctx).UserID, request.GetUserId(), request.GetUsername()
	var u user
	var err error
	switch {
	case name != "":
		u, err = s.userByName(ctx, name)
	case id != "":
		u, err = s.userByID(ctx, id)
	default:
		u, err = s.callingUser(ctx)
	}
	if err != nil {
		return nil, err
	}
	if id != "" && id != u.id {
		return nil, errNoSuchUser
	}
	relation, err := readRelation(ctx, s.db, callerID, u.id)
	return &accountv1.GetUserResponse{User: u.public(), Relation: relation}, err
}

func (s publicAPI) GetAccount(ctx context.Context, _ *accountv1.GetAccountRequest) (*accountv1.GetAccountResponse, error) {
	u, err := s.callingUser(ctx)
	return &accountv1.GetAccountResponse{Account: u.private()}, err
}

func (s clusterAPI) GetUsers(ctx context.Context, request *clusterv1.GetUsersRequest) (*clusterv1.GetUsersResponse, error) {
	if len(request.GetUserIds()) > maxLookups {
		return nil, refusal.BadRequest.New("Ask for at most %d users at once.", maxLookups)
	}
	response := &clusterv1.GetUsersResponse{Users: map[string]*clusterv1.User{}}
	wanted := slices.DeleteFunc(request.GetUserIds(), func(id string) bool { return !ids.Valid(id) })
	users, err := s.usersByID(ctx, wanted)
	if err != nil {
		return nil, err
	}
	for id, u := range users {
		response.Users[id] = &clusterv1.User{
			Username: u.name, Banned: u.isBanned(), MuteEndTime: timeIfAhead(u.muteEndTime), Guest: u.guest, Program: u.program,
			Moderator: u.moderator,
		}
	}
	absent := slices.DeleteFunc(wanted, func(id string) bool { return response.Users[id] != nil })
	response.DeletedIds, err = s.deletedAmong(ctx, absent...)
	return response, err
}
