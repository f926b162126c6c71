// Package sqllimit keeps rate limits in SQL, where all replicas of a role share them.
package sqllimit

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"math"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// Limiter keeps one role's buckets.
type Limiter struct {
	Table    string // with the columns bucket and full_time
	Enabled  bool
	Refusals *prometheus.CounterVec // by the limit's name
}

// Limit is a token bucket for each subject, such as an address or a user.
type Limit struct {
	Name   string // in the bucket's key, and a metric's label
	What   string // completes "Too many ..."
	Burst  int64
	Refill time.Duration // for one token
}

// Charge is some tokens of one bucket.
type Charge struct {
	Limit
	subject string
	Tokens  int64
}

// Of returns the charge of one token to a subject.
func (l Limit) Of(subject string) Charge { return Charge{l, subject, 1} }

// bucket hashes the subject, which may be any text, even a password typed in the wrong field.
func (c Charge) bucket() string {
	sum := sha256.Sum256([]byte(c.subject))
	return c.Name + ":" + hex.EncodeToString(sum[:16])
}

func (c Charge) cost() int64 { return c.Tokens * c.Refill.Milliseconds() }

// slack is how far from full, in milliseconds, the bucket may be and still pay. Calls made at once reach
// SQL out of order, so the last may have read the clock first: half a token allows for that.
func (c Charge) slack() int64 {
	refill := c.Refill.Milliseconds()
	return c.Burst*refill - c.cost() + refill/2
}

// Pay takes the charges, or refuses the call. It reads every bucket first, so that a flood of refused calls
// never takes the write lock that other people's calls need.
func (l Limiter) Pay(ctx context.Context, q sqlstore.Querier, charges ...Charge) error {
	for _, c := range charges {
		if err := l.Check(ctx, q, c); err != nil {
			return err
		}
	}
	for _, c := range charges {
		if paid, err := l.TryPay(ctx, q, c); err != nil {
			return err
		} else if !paid { // another call took the last token
			wait, err := l.WaitFor(ctx, q, c)
			return cmp.Or(err, l.refuse(c, wait))
		}
	}
	return nil
}

// Check refuses the call if a charge could not be paid, and takes nothing.
func (l Limiter) Check(ctx context.Context, q sqlstore.Querier, c Charge) error {
	wait, err := l.WaitFor(ctx, q, c)
	if err != nil || wait == 0 {
		return err
	}
	return l.refuse(c, wait)
}

func (l Limiter) refuse(c Charge, wait time.Duration) error {
	l.Refusals.WithLabelValues(c.Name).Inc()
	wait = max(wait, time.Millisecond)
	return refusal.RateLimited.New("Too many %s; try again in %.0f s.", c.What, math.Ceil(wait.Seconds())).RetryAfter(wait)
}

// TryPay takes a charge if it can be paid, and reports whether it was.
func (l Limiter) TryPay(ctx context.Context, q sqlstore.Querier, c Charge) (bool, error) {
	if !l.Enabled {
		return true, nil
	}
	now := time.Now().UnixMilli()
	return sqlstore.Changes(ctx, q, `
		INSERT INTO `+l.Table+` AS l (bucket, full_time) VALUES ($1, $2)
		ON CONFLICT (bucket) DO UPDATE SET full_time = CASE WHEN l.full_time > $3 THEN l.full_time + $4 ELSE $2 END
		WHERE l.full_time <= $5`,
		c.bucket(), now+c.cost(), now, c.cost(), now+c.slack())
}

// WaitFor returns how long it is until a charge can be paid.
func (l Limiter) WaitFor(ctx context.Context, q sqlstore.Querier, c Charge) (time.Duration, error) {
	if !l.Enabled {
		return 0, nil
	}
	var full int64
	err := q.QueryRowContext(ctx, `SELECT full_time FROM `+l.Table+` WHERE bucket = $1`, c.bucket()).Scan(&full)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil
	}
	return max(time.Until(time.UnixMilli(full-c.slack())), 0), err
}

// Refund gives a charge back.
func (l Limiter) Refund(ctx context.Context, q sqlstore.Querier, c Charge) error {
	if !l.Enabled {
		return nil
	}
	_, err := q.ExecContext(ctx, `UPDATE `+l.Table+` SET full_time = full_time - $2 WHERE bucket = $1`, c.bucket(), c.cost())
	return err
}

// Prune deletes the buckets that have filled again.
func (l Limiter) Prune(ctx context.Context, q sqlstore.Querier) error {
	_, err := q.ExecContext(ctx, `DELETE FROM `+l.Table+` WHERE full_time < $1`, time.Now().UnixMilli())
	return err
}
