package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"database/sql"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	refreshLifetime = 90 * 24 * time.Hour
	// A session has a refresh token for each tab, and one for each reply that was lost.
	maxRefreshTokens = 32
	// The prefix names the format, and lets secret scanners find a token that has leaked.
	refreshPrefix = "czr1_"
)

var errBadRefreshToken = refusal.BadToken.New("The refresh token is wrong, used up or too old, or its session has ended; log in again.")

var errAccountDeleted = refusal.BadToken.New("This account has been deleted.").With(map[string]string{"deleted": "true"})

func (s publicAPI) Refresh(ctx context.Context, request *accountv1.RefreshRequest) (*accountv1.RefreshResponse, error) {
	response, err := s.refresh(ctx, request.GetRefreshToken())
	if errors.Is(err, errBadRefreshToken) && ids.Valid(request.GetUserId()) {
		return nil, s.whyLoggedOut(ctx, request.GetUserId())
	}
	return response, err
}

// whyLoggedOut returns the refusal for a user whose session has ended. A guest has no login at which to hear of a ban.
func (s *Service) whyLoggedOut(ctx context.Context, userID string) error {
	switch u, err := s.userByID(ctx, userID); {
	case u.isBanned():
		return errBanned // without its end, since the caller has proved nothing
	case !errors.Is(err, errNoSuchUser):
		return cmp.Or(err, error(errBadRefreshToken))
	}
	deleted, err := s.deletedAmong(ctx, userID)
	if len(deleted) > 0 {
		return errAccountDeleted
	}
	return cmp.Or(err, error(errBadRefreshToken))
}

// refresh retires a token only when one that it was traded for is used, which proves that a reply arrived.
// Two tabs that trade the same token each go on with a chain of their own.
func (s *Service) refresh(ctx context.Context, presented string) (*accountv1.RefreshResponse, error) {
	hash := hashToken(strings.TrimSpace(presented))
	// The first look finds whom to lock, and keeps a wrong token from taking any lock at all.
	token, err := findRefreshToken(ctx, s.db, hash)
	if err != nil {
		return nil, err
	}
	response := &accountv1.RefreshResponse{}
	return response, s.db.Transact(ctx, func(tx *sql.Tx) error {
		u, err := s.lockUser(ctx, tx, token.userID)
		if err != nil {
			return ifNoUser(err, errBadRefreshToken)
		}
		if u.guest && s.entry.Registration == "closed" {
			return errBadRefreshToken
		}
		if token, err = findRefreshToken(ctx, tx, hash); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `
			DELETE FROM refresh_tokens WHERE session_id = $1 AND hash <> $2 AND hash NOT IN (
				SELECT hash FROM refresh_tokens WHERE session_id = $1 AND hash NOT IN ($2, $3) ORDER BY create_time DESC LIMIT $4)`,
			token.sessionID, hash, token.parentHash, maxRefreshTokens-2); err != nil {
			return err
		}
		response.User = u.public()
		response.Session, err = s.issueTokens(ctx, tx, u.caller(token.sessionID), hash)
		return err
	})
}

type refreshToken struct{ userID, sessionID, parentHash string }

func findRefreshToken(ctx context.Context, q sqlstore.Querier, hash string) (refreshToken, error) {
	var t refreshToken
	err := q.QueryRowContext(ctx, `
		SELECT s.user_id, s.id, t.parent_hash FROM refresh_tokens t JOIN sessions s ON s.id = t.session_id
		WHERE t.hash = $1 AND t.create_time > $2`,
		hash, time.Now().Add(-refreshLifetime).UnixMilli()).Scan(&t.userID, &t.sessionID, &t.parentHash)
	if errors.Is(err, sql.ErrNoRows) {
		err = errBadRefreshToken
	}
	return t, err
}

// issueTokens makes a session's next tokens, and notes where they went.
func (s *Service) issueTokens(ctx context.Context, tx *sql.Tx, caller auth.Caller, parentHash string) (*accountv1.Session, error) {
	now, origin, refresh := time.Now(), rpc.OriginOf(ctx), refreshPrefix+rand.Text()
	if _, err := tx.ExecContext(ctx, `INSERT INTO refresh_tokens (hash, parent_hash, session_id, create_time) VALUES ($1, $2, $3, $4)`,
		hashToken(refresh), parentHash, caller.SessionID, now.UnixMilli()); err != nil {
		return nil, err
	}
	address, _ := origin.Addr.MarshalText() // never fails, and is empty for an unknown address
	if _, err := tx.ExecContext(ctx, `UPDATE sessions SET refresh_time = $2, user_agent = $3, address = $4 WHERE id = $1`,
		caller.SessionID, now.UnixMilli(), origin.UserAgent, string(address)); err != nil {
		return nil, err
	}
	if caller.Guest {
		if _, err := tx.ExecContext(ctx, `UPDATE users SET visit_time = $2 WHERE id = $1`, caller.UserID, now.UnixMilli()); err != nil {
			return nil, err
		}
	}
	access, expiry, err := s.sign(caller, now)
	return &accountv1.Session{AccessToken: access, RefreshToken: refresh, ExpireTime: expiry}, err
}

func (s *Service) sign(caller auth.Caller, now time.Time) (accessToken string, expiry *timestamppb.Timestamp, err error) {
	key := s.trust.signer(now)
	accessToken, end, err := auth.Sign(key.id, key.private(), caller, now)
	return accessToken, timestamppb.New(end), err
}

// hashToken needs no salt and no cost, since a token or a recovery code is at least 100 random bits.
func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

func matchesHash(secret, hash string) bool {
	return subtle.ConstantTimeCompare([]byte(hashToken(secret)), []byte(hash)) == 1
}
