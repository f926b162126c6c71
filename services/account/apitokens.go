package account

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	maxAPITokens = 20
	maxTokenName = 60
)

func (s publicAPI) CreateApiToken(ctx context.Context, request *accountv1.CreateApiTokenRequest) (*accountv1.CreateApiTokenResponse, error) { //nolint:revive // the call's name
	u, err := s.registeredCaller(ctx)
	if err != nil {
		return nil, err
	}
	name, err := readLine("name", request.GetName(), 1, maxTokenName)
	if err != nil {
		return nil, err
	}
	if err := s.limiter.Pay(ctx, s.db, newAPITokens.Of(u.id)); err != nil {
		return nil, err
	}
	response := &accountv1.CreateApiTokenResponse{Id: ids.New(), Token: auth.APITokenPrefix + rand.Text()}
	return response, s.db.Transact(ctx, func(tx *sql.Tx) error {
		if _, err := s.lockUser(ctx, tx, u.id); err != nil {
			return ifNoUser(err, auth.ErrSessionEnded)
		}
		// An access token works for a moment after a recovery has ended its session, and must not outlive it this way.
		var sessions, tokens int
		switch err := tx.QueryRowContext(ctx, `SELECT (SELECT COUNT(*) FROM sessions WHERE id = $1), (SELECT COUNT(*) FROM api_tokens WHERE user_id = $2)`,
			auth.CallerOf(ctx).SessionID, u.id).Scan(&sessions, &tokens); {
		case err != nil:
			return err
		case sessions == 0:
			return auth.ErrSessionEnded
		case tokens >= maxAPITokens:
			return refusal.TooManyAPITokens.New("You have %d API tokens, which is the most; revoke one first.", maxAPITokens)
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO api_tokens (id, user_id, name, hash, create_time) VALUES ($1, $2, $3, $4, $5)`,
			response.Id, u.id, name, hashToken(response.Token), time.Now().UnixMilli()); err != nil {
			return err
		}
		_, err := nextBatch(ctx, tx)
		return err
	})
}

type apiToken struct {
	id, name            string
	createTime, useTime int64
}

func (s publicAPI) ListApiTokens(ctx context.Context, _ *accountv1.ListApiTokensRequest) (*accountv1.ListApiTokensResponse, error) { //nolint:revive // the call's name
	tokens, err := sqlstore.Select(ctx, s.db, func(t *apiToken) []any { return []any{&t.id, &t.name, &t.createTime, &t.useTime} },
		`SELECT id, name, create_time, use_time FROM api_tokens WHERE user_id = $1 ORDER BY create_time DESC, id`, auth.CallerOf(ctx).UserID)
	response := &accountv1.ListApiTokensResponse{}
	for _, t := range tokens {
		response.ApiTokens = append(response.ApiTokens,
			&accountv1.ApiToken{Id: t.id, Name: t.name, CreateTime: convert.Time(t.createTime), UseTime: timeIfSet(t.useTime)})
	}
	return response, err
}

func (s publicAPI) RevokeApiToken(ctx context.Context, request *accountv1.RevokeApiTokenRequest) (*accountv1.RevokeApiTokenResponse, error) { //nolint:revive // the call's name
	userID, id := auth.CallerOf(ctx).UserID, ids.Tidy(request.GetId())
	if !ids.Valid(id) {
		return nil, refusal.BadRequest.New("Give an id from ListApiTokens, not the token itself.")
	}
	return &accountv1.RevokeApiTokenResponse{}, s.changeSessions(ctx, func(tx *sql.Tx) ([]string, error) {
		if _, err := s.lockUser(ctx, tx, userID); err != nil {
			return nil, ifNoUser(err, auth.ErrSessionEnded)
		}
		return deleteAPITokens(ctx, tx, `user_id = $1 AND id = $2`, userID, id)
	})
}

// deleteAPITokens returns the ids of the tokens that it deleted, which changeSessions must be given.
func deleteAPITokens(ctx context.Context, tx *sql.Tx, condition string, args ...any) ([]string, error) {
	return sqlstore.Strings(ctx, tx, `DELETE FROM api_tokens WHERE `+condition+` RETURNING id`, args...)
}

// TradeApiToken reads the token and its user in one query, so a ban either shows or recalls the access token that it makes.
func (s clusterAPI) TradeApiToken(ctx context.Context, request *clusterv1.TradeApiTokenRequest) (*clusterv1.TradeApiTokenResponse, error) { //nolint:revive // the call's name
	var u user
	var sessionID string
	var useTime int64
	hash, now := hashToken(request.GetApiToken()), time.Now()
	switch err := s.db.QueryRowContext(ctx, `
		SELECT `+userColumns+`, session_id, use_time
		FROM users JOIN (SELECT user_id, id AS session_id, use_time FROM api_tokens WHERE hash = $1) AS token ON id = user_id`,
		hash).Scan(append(u.columns(), &sessionID, &useTime)...); {
	case errors.Is(err, sql.ErrNoRows):
		return nil, auth.ErrBadAPIToken
	case err != nil:
		return nil, err
	case u.isBanned():
		return nil, u.errBanned()
	}
	if now.Sub(time.UnixMilli(useTime)) > time.Minute {
		if _, err := s.db.ExecContext(ctx, `UPDATE api_tokens SET use_time = $2 WHERE hash = $1`, hash, now.UnixMilli()); err != nil {
			return nil, err
		}
	}
	caller := u.caller(sessionID)
	caller.ByAPIToken = true
	access, expiry, err := s.sign(caller, now)
	return &clusterv1.TradeApiTokenResponse{AccessToken: access, ExpireTime: expiry}, err
}
