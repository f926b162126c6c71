package account

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/rpc"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

// Register treats a repeat as a login, so that it gives no way to try passwords outside Login's limits.
func (s publicAPI) Register(ctx context.Context, request *accountv1.RegisterRequest) (*accountv1.RegisterResponse, error) {
	response, err := s.register(ctx, request)
	if !errors.Is(err, errNameTaken) || request.GetRequestId() == "" {
		return response, err
	}
	u, err := s.userByName(ctx, request.GetUsername())
	if err != nil || !u.passwordSetBy(request.GetRequestId()) {
		return nil, cmp.Or(ifNoUser(err, nil), error(errNameTaken))
	}
	login, err := s.Login(ctx, &accountv1.LoginRequest{Username: request.GetUsername(), Password: request.GetPassword()})
	if err != nil {
		return nil, err
	}
	code, err := s.renewRecoveryCode(ctx, u)
	return &accountv1.RegisterResponse{User: login.GetUser(), Session: login.GetSession(), RecoveryCode: code}, err
}

func (s *Service) register(ctx context.Context, request *accountv1.RegisterRequest) (*accountv1.RegisterResponse, error) {
	from := rpc.Network(rpc.OriginOf(ctx).Addr)
	if err := s.admit(ctx, from, request.GetRegistrationCode()); err != nil {
		return nil, err
	}
	name, err := parseUsername(request.GetUsername())
	if err != nil {
		return nil, err
	}
	if err := checkNewPassword(request.GetPassword()); err != nil {
		return nil, err
	}
	if err := s.limiter.Check(ctx, s.db, registrationTries.Of(from)); err != nil {
		return nil, err
	}
	if err := s.checkNameFree(ctx, name); err != nil {
		return nil, cmp.Or(s.limiter.Pay(ctx, s.db, registrationTries.Of(from)), err)
	}
	var response *accountv1.RegisterResponse
	if auth.CallerOf(ctx).Guest {
		response, err = s.registerGuest(ctx, from, name, request)
	} else {
		response, err = s.registerNewcomer(ctx, from, name, request)
	}
	if err == nil {
		s.metrics.registrations.Inc()
	}
	return response, err
}

func (s *Service) registerNewcomer(ctx context.Context, from, name string, request *accountv1.RegisterRequest) (*accountv1.RegisterResponse, error) {
	response := &accountv1.RegisterResponse{}
	return response, s.asRegistration(ctx, from, func() error {
		hash, err := s.hasher.hash(ctx, request.GetPassword())
		if err != nil {
			return err
		}
		u := newUser(name)
		u.passwordHash, u.passwordRequest, u.program = hash, requestHash(request.GetRequestId()), request.GetProgram()
		response.User = u.public()
		return s.db.Transact(ctx, func(tx *sql.Tx) (err error) {
			if err := insertUser(ctx, tx, u); err != nil {
				return err
			}
			if response.RecoveryCode, err = setRecoveryCode(ctx, tx, u.id); err != nil {
				return err
			}
			response.Session, err = s.startSession(ctx, tx, u)
			return err
		})
	})
}

// asRegistration makes an account within the limits of the address that asks for it.
func (s *Service) asRegistration(ctx context.Context, from string, create func() error) error {
	if err := s.limiter.Pay(ctx, s.db, registrationTries.Of(from), registrations.Of(from)); err != nil {
		return err
	}
	err := create()
	if err != nil {
		s.refund(ctx, registrations.Of(from))
	}
	return err
}

func newUser(name string) user {
	return user{id: ids.New(), name: name, nameKey: []byte(nameKey(name)), createTime: time.Now().UnixMilli()}
}

func insertUser(ctx context.Context, tx *sql.Tx, u user) error {
	if err := claim(ctx, tx, `
		INSERT INTO users (id, username, name_key, search_key, password_hash, password_request, guest, program, create_time)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING`,
		u.id, u.name, u.nameKey, searchKey(u.nameKey), u.passwordHash, u.passwordRequest, u.guest, u.program, u.createTime); err != nil || u.guest {
		return err
	}
	return claimName(ctx, tx, u)
}
