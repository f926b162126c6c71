package account

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

var errNameTaken = refusal.UsernameTaken.New("Somebody has this username, or one that looks like it; choose another, or log in if it is yours.")

// Register treats a repeat as a login, so that it gives no way to try passwords outside Login's limits.
func (s publicAPI) Register(ctx context.Context, request *accountv1.RegisterRequest) (*accountv1.RegisterResponse, error) {
	response, err := s.register(ctx, request)
	if !errors.Is(err, errNameTaken) || request.GetRequestId() == "" {
		return response, err
	}
	if u, err := s.userByName(ctx, request.GetUsername()); err != nil || !u.passwordSetBy(request.GetRequestId()) {
		return nil, cmp.Or(ifNoUser(err, nil), error(errNameTaken))
	}
	login, err := s.Login(ctx, &accountv1.LoginRequest{Username: request.GetUsername(), Password: request.GetPassword()})
	return &accountv1.RegisterResponse{User: login.GetUser(), Session: login.GetSession()}, err
}

func (s *Service) register(ctx context.Context, request *accountv1.RegisterRequest) (*accountv1.RegisterResponse, error) {
	name, err := parseUsername(request.GetUsername())
	if err != nil {
		return nil, err
	}
	if err := checkNewPassword(request.GetPassword()); err != nil {
		return nil, err
	}
	from := rpc.Network(rpc.OriginOf(ctx).Addr)
	if err := s.check(ctx, s.db, registrationTries.of(from)); err != nil {
		return nil, err
	}
	if err := s.checkNameFree(ctx, name); err != nil {
		return nil, cmp.Or(s.pay(ctx, s.db, registrationTries.of(from)), err)
	}
	if err := s.pay(ctx, s.db, registrationTries.of(from), registrations.of(from)); err != nil {
		return nil, err
	}
	response, err := s.createUser(ctx, name, request.GetPassword(), request.GetRequestId())
	if err != nil {
		s.refund(ctx, registrations.of(from))
		return nil, err
	}
	s.metrics.registrations.Inc()
	return response, nil
}

// checkNameFree refuses a reserved name, and saves a hash for one that is taken. A race is settled by insertUser.
func (s *Service) checkNameFree(ctx context.Context, name string) error {
	if isReserved(name) {
		return errNameReserved
	}
	list, args := sqlstore.In(nameShapes(name))
	owners, err := sqlstore.Select(ctx, s.db, oneColumn[string], `SELECT user_id FROM name_shapes WHERE shape IN `+list, args...)
	if len(owners) > 0 {
		return errNameTaken
	}
	return err
}

func (s *Service) createUser(ctx context.Context, name, password, requestID string) (*accountv1.RegisterResponse, error) {
	hash, err := s.hasher.hash(ctx, password)
	if err != nil {
		return nil, err
	}
	u := user{
		id: ids.New(), name: name, nameKey: []byte(nameKey(name)),
		passwordHash: hash, passwordRequest: requestHash(requestID), createTime: time.Now().UnixMilli(),
	}
	response := &accountv1.RegisterResponse{User: u.public()}
	return response, s.db.Transact(ctx, func(tx *sql.Tx) (err error) {
		if err := insertUser(ctx, tx, u); err != nil {
			return err
		}
		response.Session, err = s.startSession(ctx, tx, u)
		return err
	})
}

func insertUser(ctx context.Context, tx *sql.Tx, u user) error {
	claim := func(insert string, args ...any) error {
		won, err := sqlstore.Changes(ctx, tx, insert+` ON CONFLICT DO NOTHING`, args...)
		if err == nil && !won {
			return errNameTaken
		}
		return err
	}
	if err := claim(`INSERT INTO users (id, username, name_key, search_key, password_hash, password_request, create_time)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		u.id, u.name, u.nameKey, searchKey(u.nameKey), u.passwordHash, u.passwordRequest, u.createTime); err != nil {
		return err
	}
	// Shapes come in order, so rivals cannot deadlock.
	for _, shape := range nameShapes(u.name) {
		if err := claim(`INSERT INTO name_shapes (shape, user_id) VALUES ($1, $2)`, shape, u.id); err != nil {
			return err
		}
	}
	// The claims have waited for any deletion of the name's last owner, so their mute is in view.
	return inheritMute(ctx, tx, u)
}
