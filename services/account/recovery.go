package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"strings"
	"time"
	"unicode"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

// recoveryGroups of four base-32 characters make 100 random bits.
const recoveryGroups = 5

var (
	errBadRecoveryCode = refusal.BadRecoveryCode.New(
		"The username or the recovery code is wrong, or the code has been used or replaced; check both, or ask the server's operator.")

	// Base 32 has none of these digits, so each can only be a misread letter.
	misreadDigits = strings.NewReplacer("0", "o", "1", "i", "8", "b")
)

// plainRecoveryCode is the same for every way of typing a recovery code.
func plainRecoveryCode(typed string) string {
	return misreadDigits.Replace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Dash, unicode.White_Space) {
			return -1
		}
		return r
	}, nameKey(typed)))
}

// setRecoveryCode replaces a locked user's code, and returns the new one.
func setRecoveryCode(ctx context.Context, tx *sql.Tx, userID string) (string, error) {
	random, groups := rand.Text(), make([]string, recoveryGroups)
	for i := range groups {
		groups[i] = random[4*i : 4*i+4]
	}
	code := strings.Join(groups, "-")
	_, err := tx.ExecContext(ctx, `UPDATE users SET recovery_hash = $2, recovery_time = $3 WHERE id = $1`,
		userID, hashToken(plainRecoveryCode(code)), time.Now().UnixMilli())
	return code, err
}

// renewRecoveryCode makes a code for a user whose password has been checked.
func (s *Service) renewRecoveryCode(ctx context.Context, verified user) (code string, err error) {
	err = s.db.Transact(ctx, func(tx *sql.Tx) (err error) {
		if err := s.lockVerifiedUser(ctx, tx, verified); err != nil {
			return err
		}
		if code, err = setRecoveryCode(ctx, tx, verified.id); err != nil {
			return err
		}
		_, err = nextBatch(ctx, tx)
		return err
	})
	return code, err
}

func (s publicAPI) CreateRecoveryCode(ctx context.Context, request *accountv1.CreateRecoveryCodeRequest) (*accountv1.CreateRecoveryCodeResponse, error) {
	u, err := s.verifyCallerPassword(ctx, request.GetPassword())
	if err != nil {
		return nil, err
	}
	code, err := s.renewRecoveryCode(ctx, u)
	return &accountv1.CreateRecoveryCodeResponse{RecoveryCode: code}, err
}

func (s publicAPI) RecoverAccount(ctx context.Context, request *accountv1.RecoverAccountRequest) (response *accountv1.RecoverAccountResponse, err error) {
	if err := checkNewPassword(request.GetNewPassword()); err != nil {
		return nil, err
	}
	err = s.limitGuesses(ctx, recoveryGuessing, request.GetUsername(), func() (err error) {
		response, err = s.recoverAccount(ctx, request)
		return err
	})
	return response, err
}

func (s *Service) recoverAccount(ctx context.Context, request *accountv1.RecoverAccountRequest) (*accountv1.RecoverAccountResponse, error) {
	code := plainRecoveryCode(request.GetRecoveryCode())
	u, err := s.userByAnyName(ctx, request.GetUsername())
	if err != nil || !matchesHash(code, u.recoveryHash) {
		return nil, cmp.Or(ifNoUser(err, nil), error(errBadRecoveryCode))
	}
	hash, err := s.hasher.hash(ctx, request.GetNewPassword())
	if err != nil {
		return nil, err
	}
	response := &accountv1.RecoverAccountResponse{}
	return response, s.changeSessions(ctx, func(tx *sql.Tx) (ended []string, err error) {
		switch u, err = s.lockUser(ctx, tx, u.id); {
		case err != nil:
			return nil, ifNoUser(err, errBadRecoveryCode)
		case !matchesHash(code, u.recoveryHash): // another call has used it meanwhile
			return nil, errBadRecoveryCode
		case u.isBanned():
			return nil, u.errBanned()
		}
		if ended, err = deleteSessionsAndTokens(ctx, tx, u.id); err != nil {
			return nil, err
		}
		if err := setPassword(ctx, tx, u.id, hash, ""); err != nil {
			return nil, err
		}
		if response.RecoveryCode, err = setRecoveryCode(ctx, tx, u.id); err != nil {
			return nil, err
		}
		response.User = u.public()
		response.Session, err = s.startSession(ctx, tx, u)
		return ended, err
	})
}
