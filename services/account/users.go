package account

import (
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
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const maxLookups = 500

var errNoSuchUser = refusal.NoSuchUser.New("There is no such user; check the id or the name.")

type user struct {
	id, name     string
	nameKey      []byte
	passwordHash string
	// passwordVersion counts changes of the password itself, and not of the cost of its hash.
	passwordVersion int64
	// passwordRequest is the requestHash of the call that set the password.
	passwordRequest         string
	banned                  bool
	muteEndTime, createTime int64
}

const userColumns = `id, username, name_key, password_hash, password_version, password_request, banned, mute_end_time, create_time`

func (u *user) columns() []any {
	return []any{&u.id, &u.name, &u.nameKey, &u.passwordHash, &u.passwordVersion, &u.passwordRequest, &u.banned, &u.muteEndTime, &u.createTime}
}

func (u *user) public() *accountv1.User {
	return &accountv1.User{Id: u.id, Username: u.name, CreateTime: convert.Time(u.createTime)}
}

func findUser(ctx context.Context, q sqlstore.Querier, condition string, arg any) (user, error) {
	var u user
	err := q.QueryRowContext(ctx, `SELECT `+userColumns+` FROM users WHERE `+condition, arg).Scan(u.columns()...)
	if errors.Is(err, sql.ErrNoRows) {
		err = errNoSuchUser
	}
	return u, err
}

func (s *Service) userByID(ctx context.Context, id string) (user, error) {
	if !ids.Valid(id) {
		return user{}, errNoSuchUser
	}
	return findUser(ctx, s.db, `id = $1`, id)
}

func (s *Service) userByName(ctx context.Context, typed string) (user, error) {
	return findUser(ctx, s.db, `name_key = $1`, []byte(nameKey(typed)))
}

func (s *Service) lockUser(ctx context.Context, tx *sql.Tx, id string) (user, error) {
	return findUser(ctx, tx, `id = $1`+s.db.ForUpdate(), id)
}

// ifNoUser replaces the error of a lookup that found nobody.
func ifNoUser(err, replacement error) error {
	if errors.Is(err, errNoSuchUser) {
		return replacement
	}
	return err
}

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
		u, err = s.userByID(ctx, callerID)
		err = ifNoUser(err, auth.ErrSessionEnded)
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

func (s clusterAPI) GetUsers(ctx context.Context, request *clusterv1.GetUsersRequest) (*clusterv1.GetUsersResponse, error) {
	if len(request.GetUserIds()) > maxLookups {
		return nil, refusal.BadRequest.New("Ask for at most %d users at once.", maxLookups)
	}
	response := &clusterv1.GetUsersResponse{Users: map[string]*clusterv1.User{}}
	wanted := slices.DeleteFunc(request.GetUserIds(), func(id string) bool { return !ids.Valid(id) })
	if len(wanted) == 0 {
		return response, nil
	}
	list, args := sqlstore.In(wanted)
	users, err := sqlstore.Select(ctx, s.db, (*user).columns, `SELECT `+userColumns+` FROM users WHERE id IN `+list, args...)
	if err != nil {
		return nil, err
	}
	for _, u := range users {
		response.Users[u.id] = &clusterv1.User{Username: u.name, Banned: u.banned}
		if u.muteEndTime > time.Now().UnixMilli() {
			response.Users[u.id].MuteEndTime = convert.Time(u.muteEndTime)
		}
	}
	absent := slices.DeleteFunc(wanted, func(id string) bool { return response.Users[id] != nil })
	response.DeletedIds, err = s.deletedAmong(ctx, absent...)
	return response, err
}
