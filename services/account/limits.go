package account

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"math"
	"time"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// limit is a token bucket for each subject, such as an address or a user.
type limit struct {
	name   string // in the bucket's key, and a metric's label
	what   string // completes "Too many ..."
	burst  int64
	refill time.Duration // for one token
}

var (
	registrations           = limit{"registrations", "registrations from your address", 40, 10 * time.Second}
	registrationTries       = limit{"registration_tries", "attempts to register from your address", 300, time.Second}
	loginTries              = limit{"login_tries", "attempts to log in from your address", 120, 2 * time.Second}
	guesses                 = limit{"guesses", "wrong passwords for this name", 10, time.Minute}
	guessesAnywhere         = limit{"guesses_anywhere", "wrong passwords for this name", 30, 30 * time.Second}
	passwordChecks          = limit{"password_checks", "password checks", 10, time.Minute}
	recoveryGuesses         = limit{"recovery_guesses", "wrong recovery codes for this name", 10, time.Minute}
	recoveryGuessesAnywhere = limit{"recovery_guesses_anywhere", "wrong recovery codes for this name", 30, 30 * time.Second}
	codeGuesses             = limit{"code_guesses", "wrong registration codes from your address", 60, 30 * time.Second}
	newAPITokens            = limit{"api_tokens", "new API tokens", 30, time.Minute}
	accountExports          = limit{"account_exports", "downloads of your account", 10, time.Minute}
	reportsByUser           = limit{"reports", "reports", 10, 10 * time.Minute}
	reportsByAddress        = limit{"reports_by_address", "reports from your address", 30, 30 * time.Minute}
	moderatorActs           = limit{"moderator_acts", "acts of moderation", 100, 2 * time.Second}
	friendRequests          = limit{"friend_requests", "friend requests", 50, 30 * time.Second}
)

// charge is some tokens of one bucket.
type charge struct {
	limit
	subject string
	tokens  int64
}

func (l limit) of(subject string) charge { return charge{l, subject, 1} }

// bucket hashes the subject, which may be any text, even a password typed in the wrong field.
func (c charge) bucket() string {
	sum := sha256.Sum256([]byte(c.subject))
	return c.name + ":" + hex.EncodeToString(sum[:16])
}

func (c charge) cost() int64 { return c.tokens * c.refill.Milliseconds() }

// slack is how far from full, in milliseconds, the bucket may be and still pay. Calls made at once reach
// SQL out of order, so the last may have read the clock first: half a token allows for that.
func (c charge) slack() int64 {
	refill := c.refill.Milliseconds()
	return c.burst*refill - c.cost() + refill/2
}

// pay takes the charges, or refuses the call. It reads every bucket first, so that a flood of refused calls
// never takes the write lock that other people's logins need.
func (s *Service) pay(ctx context.Context, q sqlstore.Querier, charges ...charge) error {
	for _, c := range charges {
		if err := s.check(ctx, q, c); err != nil {
			return err
		}
	}
	for _, c := range charges {
		if paid, err := s.tryPay(ctx, q, c); err != nil {
			return err
		} else if !paid { // another call took the last token
			wait, err := s.waitFor(ctx, q, c)
			return cmp.Or(err, s.refuse(c, wait))
		}
	}
	return nil
}

// check refuses the call if a charge could not be paid, and takes nothing.
func (s *Service) check(ctx context.Context, q sqlstore.Querier, c charge) error {
	wait, err := s.waitFor(ctx, q, c)
	if err != nil || wait == 0 {
		return err
	}
	return s.refuse(c, wait)
}

func (s *Service) refuse(c charge, wait time.Duration) error {
	s.metrics.rateLimited.WithLabelValues(c.name).Inc()
	wait = max(wait, time.Millisecond)
	return refusal.RateLimited.New("Too many %s; try again in %.0f s.", c.what, math.Ceil(wait.Seconds())).RetryAfter(wait)
}

func (s *Service) tryPay(ctx context.Context, q sqlstore.Querier, c charge) (bool, error) {
	if !s.env.RateLimit {
		return true, nil
	}
	now := time.Now().UnixMilli()
	return sqlstore.Changes(ctx, q, `
		INSERT INTO account_limits AS l (bucket, full_time) VALUES ($1, $2)
		ON CONFLICT (bucket) DO UPDATE SET full_time = CASE WHEN l.full_time > $3 THEN l.full_time + $4 ELSE $2 END
		WHERE l.full_time <= $5`,
		c.bucket(), now+c.cost(), now, c.cost(), now+c.slack())
}

// waitFor returns how long it is until a charge can be paid.
func (s *Service) waitFor(ctx context.Context, q sqlstore.Querier, c charge) (time.Duration, error) {
	if !s.env.RateLimit {
		return 0, nil
	}
	var full int64
	err := q.QueryRowContext(ctx, `SELECT full_time FROM account_limits WHERE bucket = $1`, c.bucket()).Scan(&full)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil
	}
	return max(time.Until(time.UnixMilli(full-c.slack())), 0), err
}

// refund gives a charge back. Paying first and refunding later keeps calls made at once within a limit.
func (s *Service) refund(ctx context.Context, c charge) {
	if !s.env.RateLimit {
		return
	}
	ctx, cancel := followUpContext(ctx)
	defer cancel()
	if _, err := s.db.ExecContext(ctx, `UPDATE account_limits SET full_time = full_time - $2 WHERE bucket = $1`, c.bucket(), c.cost()); err != nil {
		s.env.Log.Debug("a rate limit was not refunded, and will refill by itself", "limit", c.name, "error", err)
	}
}
