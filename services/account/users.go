package account

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

var errNoSuchUser = refusal.NoSuchUser.New("There is no such user; check the id or the name.")

type user struct {
	id, name     string
	nameKey      []byte
	passwordHash string
	// passwordVersion counts changes of the password itself, and not of the cost of its hash.
	passwordVersion int64
	// passwordRequest is the requestHash of the call that set the password.
	passwordRequest           string
	guest, program, moderator bool
	// banned may still be set a moment after banEndTime: ask isBanned.
	banned                              bool
	banEndTime, muteEndTime, createTime int64
	recoveryHash                        string
	recoveryTime                        int64
	formerName                          string
	tokenGeneration                     int
}

const userColumns = `id, username, name_key, password_hash, password_version, password_request, guest, program, moderator,
	banned, ban_end_time, mute_end_time, create_time, recovery_hash, recovery_time, former_name, token_generation`

func (u *user) columns() []any {
	return []any{
		&u.id, &u.name, &u.nameKey, &u.passwordHash, &u.passwordVersion, &u.passwordRequest, &u.guest, &u.program, &u.moderator,
		&u.banned, &u.banEndTime, &u.muteEndTime, &u.createTime, &u.recoveryHash, &u.recoveryTime, &u.formerName, &u.tokenGeneration,
	}
}

func (u *user) isBanned() bool {
	return u.banned && (u.banEndTime == 0 || u.banEndTime > time.Now().UnixMilli())
}

// public is what anybody may know of a user. It is nil for a nil user.
func (u *user) public() *accountv1.User {
	if u == nil {
		return nil
	}
	return &accountv1.User{Id: u.id, Username: u.name, CreateTime: convert.Time(u.createTime), Guest: u.guest, Program: u.program}
}

// private is what its owner and the moderators may know. It is nil for a nil user.
func (u *user) private() *accountv1.Account {
	if u == nil {
		return nil
	}
	return &accountv1.Account{
		User: u.public(), Moderator: u.moderator, RecoveryCodeTime: timeIfSet(u.recoveryTime), FormerUsername: u.formerName,
		MuteEndTime: timeIfAhead(u.muteEndTime), Banned: u.isBanned(), BanEndTime: timeIfAhead(u.banEndTime),
	}
}

// caller is who an access token of the user speaks for.
func (u *user) caller(sessionID string) auth.Caller {
	return auth.Caller{UserID: u.id, Username: u.name, SessionID: sessionID, Guest: u.guest, Program: u.program, Generation: u.tokenGeneration}
}

func timeIfSet(unixMilli int64) *timestamppb.Timestamp {
	if unixMilli == 0 {
		return nil
	}
	return convert.Time(unixMilli)
}

func timeIfAhead(unixMilli int64) *timestamppb.Timestamp {
	if unixMilli <= time.Now().UnixMilli() {
		return nil
	}
	return convert.Time(unixMilli)
}

func findUser(ctx context.Context, q sqlstore.Querier, condition string, args ...any) (user, error) {
	var u user
	err := q.QueryRowContext(ctx, `SELECT `+userColumns+` FROM users WHERE `+condition, args...).Scan(u.columns()...)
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

// userByAnyName also finds a user by a name that a moderator has replaced.
func (s *Service) userByAnyName(ctx context.Context, typed string) (user, error) {
	return findUser(ctx, s.db, `id IN (SELECT id FROM users WHERE name_key = $1 UNION SELECT user_id FROM former_names WHERE name_key = $1)`,
		[]byte(nameKey(typed)))
}

// callingUser returns the user whose token a call has.
func (s *Service) callingUser(ctx context.Context) (user, error) {
	u, err := s.userByID(ctx, auth.CallerOf(ctx).UserID)
	return u, ifNoUser(err, auth.ErrSessionEnded)
}

// usersByID leaves out those who are deleted or unknown.
func (s *Service) usersByID(ctx context.Context, userIDs []string) (map[string]*user, error) {
	found := map[string]*user{}
	for batch := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(userIDs))), maxLookups) {
		list, args := sqlstore.In(batch)
		users, err := sqlstore.Select(ctx, s.db, (*user).columns, `SELECT `+userColumns+` FROM users WHERE id IN `+list, args...)
		if err != nil {
			return nil, err
		}
		for _, u := range users {
			found[u.id] = &u
		}
	}
	return found, nil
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
