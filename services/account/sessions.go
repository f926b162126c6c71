package account

import (
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const maxSessions = 50

func (s *Service) startSession(ctx context.Context, tx *sql.Tx, u user) (*accountv1.Session, error) {
	id := ids.New()
	if _, err := tx.ExecContext(ctx,
		`INSERT INTO sessions (id, user_id, user_agent, address, create_time, refresh_time) VALUES ($1, $2, '', '', $3, $3)`,
		id, u.id, time.Now().UnixMilli()); err != nil {
		return nil, err
	}
	return s.issueTokens(ctx, tx, u.caller(id), "")
}

// makeRoomForSession deletes the session that has been idle longest, if the user has as many as they may.
func makeRoomForSession(ctx context.Context, tx *sql.Tx, userID string) ([]string, error) {
	return deleteSessions(ctx, tx,
		`user_id = $1 AND id NOT IN (SELECT id FROM sessions WHERE user_id = $1 ORDER BY refresh_time DESC LIMIT $2)`,
		userID, maxSessions-1)
}

// deleteSessions returns the ids of the sessions that it deleted, which changeSessions must be given.
func deleteSessions(ctx context.Context, tx *sql.Tx, condition string, args ...any) ([]string, error) {
	return sqlstore.Strings(ctx, tx, `DELETE FROM sessions WHERE `+condition+` RETURNING id`, args...)
}

// deleteSessionsAndTokens ends every way into an account but its password.
func deleteSessionsAndTokens(ctx context.Context, tx *sql.Tx, userID string) ([]string, error) {
	sessions, err := deleteSessions(ctx, tx, `user_id = $1`, userID)
	if err != nil {
		return nil, err
	}
	tokens, err := deleteAPITokens(ctx, tx, `user_id = $1`, userID)
	return append(sessions, tokens...), err
}

// recallAccessTokens makes a locked user's access tokens expire now, with their streams. Their sessions and API tokens
// get new ones. It returns what changeSessions must be given.
func recallAccessTokens(ctx context.Context, tx *sql.Tx, u user) ([]string, error) {
	if _, err := tx.ExecContext(ctx, `UPDATE users SET token_generation = $2 WHERE id = $1`, u.id, u.tokenGeneration+1); err != nil {
		return nil, err
	}
	recalled, err := sqlstore.Strings(ctx, tx,
		`SELECT id FROM sessions WHERE user_id = $1 UNION ALL SELECT id FROM api_tokens WHERE user_id = $1`, u.id)
	for i, id := range recalled {
		recalled[i] = auth.RecallID(id, u.tokenGeneration)
	}
	return recalled, err
}

// changeSessions runs a transaction, and makes known the sessions that it ended.
func (s *Service) changeSessions(ctx context.Context, change func(*sql.Tx) (ended []string, err error)) error {
	var ended []string
	err := s.db.Transact(ctx, func(tx *sql.Tx) (err error) {
		if ended, err = change(tx); err != nil || len(ended) == 0 {
			return err
		}
		return recordEnded(ctx, tx, ended)
	})
	if err == nil {
		s.trust.addEnded(ended)
	}
	return err
}

func (s publicAPI) Logout(ctx context.Context, _ *accountv1.LogoutRequest) (*accountv1.LogoutResponse, error) {
	return &accountv1.LogoutResponse{}, s.endOwnSession(ctx, auth.CallerOf(ctx).SessionID)
}

func (s publicAPI) EndSession(ctx context.Context, request *accountv1.EndSessionRequest) (*accountv1.EndSessionResponse, error) {
	if !ids.Valid(request.GetSessionId()) {
		return nil, refusal.BadRequest.New("Give an id from ListSessions as session_id.")
	}
	return &accountv1.EndSessionResponse{}, s.endOwnSession(ctx, request.GetSessionId())
}

func (s *Service) endOwnSession(ctx context.Context, sessionID string) error {
	userID := auth.CallerOf(ctx).UserID
	return s.changeSessions(ctx, func(tx *sql.Tx) ([]string, error) {
		if _, err := s.lockUser(ctx, tx, userID); err != nil {
			return nil, ifNoUser(err, auth.ErrSessionEnded)
		}
		return deleteSessions(ctx, tx, `user_id = $1 AND id = $2`, userID, sessionID)
	})
}

type session struct {
	sessionPosition
	refreshTime        int64
	userAgent, address string
}

type sessionPosition struct {
	CreateTime int64
	ID         string
}

func (s publicAPI) ListSessions(ctx context.Context, request *accountv1.ListSessionsRequest) (*accountv1.ListSessionsResponse, error) {
	after := sessionPosition{CreateTime: math.MaxInt64}
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	caller := auth.CallerOf(ctx)
	sessions, err := sqlstore.Select(ctx, s.db,
		func(r *session) []any { return []any{&r.ID, &r.CreateTime, &r.refreshTime, &r.userAgent, &r.address} }, `
		SELECT id, create_time, refresh_time, user_agent, address FROM sessions
		WHERE user_id = $1 AND (create_time, id) < ($2, $3) ORDER BY create_time DESC, id DESC LIMIT $4`,
		caller.UserID, after.CreateTime, after.ID, size+1)
	if err != nil {
		return nil, err
	}
	sessions, next := paging.Cut(sessions, size, func(r session) sessionPosition { return r.sessionPosition })
	response := &accountv1.ListSessionsResponse{NextPageToken: next}
	for _, r := range sessions {
		response.Sessions = append(response.Sessions, &accountv1.SessionInfo{
			Id: r.ID, Current: r.ID == caller.SessionID, UserAgent: r.userAgent, Address: r.address,
			CreateTime: convert.Time(r.CreateTime), RefreshTime: convert.Time(r.refreshTime),
		})
	}
	return response, nil
}
