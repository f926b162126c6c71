package rpc

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// callTimeout bounds a unary call's work, so that a store that hangs is UNAVAILABLE like one that is down.
const callTimeout = 10 * time.Second

// hasTimeout is false for a stream, and for GetReview, which waits in a queue. Those bound their own use of the stores.
func (m Method) hasTimeout() bool {
	return !m.Streaming && m.Path() != ratingv1.RatingService_GetReview_FullMethodName
}

var (
	errUnavailable = refusal.Unavailable.New("The service cannot do this just now; try again in a moment.")
	errInternal    = refusal.Internal.New("The server met a bug and has logged it; please report what you sent.")
	errRedisFull   = refusal.Unavailable.New("The server has no room for games just now; try again later, or tell the people who run it.")
	errDatabase    = refusal.Internal.New("The server's database refuses this, and trying again will not help; tell the people who run it.")
)

// Errors is the one place where a handler's error becomes a status. A refusal goes out as it is, without
// any text that wrapped it. Any other error is a store's or a role's: it is logged, and the caller is
// told only whether to retry.
func Errors(log *slog.Logger) Step {
	return func(m Method) Handler {
		// An outage fails every call in the same way.
		sometimes := &rate.Sometimes{Interval: 5 * time.Second}
		report := func(level slog.Level, message string, err error) {
			sometimes.Do(func() { log.Log(context.Background(), level, message, "method", m.Path(), "error", err) })
		}
		return func(ctx context.Context, x Exchange) (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					log.Error("call panicked", "method", m.Path(), "panic", cause, "stack", string(debug.Stack()))
					err = errInternal
				}
			}()
			bounded := ctx
			if m.hasTimeout() {
				var cancel context.CancelFunc
				bounded, cancel = context.WithTimeout(ctx, callTimeout)
				defer cancel()
			}
			err = m.Serve(bounded, x)
			switch refused, isStatus := errors.AsType[statusError](err); {
			case err == nil:
				return nil
			case isStatus && forCaller(refused):
				return refused
			case ctx.Err() != nil:
				return status.FromContextError(ctx.Err()).Err()
			case sqlstore.IsPermanent(err):
				report(slog.LevelError, "the database refuses a call; check its tables, their data and the user's rights", err)
				return errDatabase
			case redisstore.IsFull(err):
				report(slog.LevelError, "Redis is full; raise its maxmemory, or use corazones admin stop-new-games and end-table", err)
				return errRedisFull
			default:
				report(slog.LevelWarn, "call failed", err)
				return errUnavailable
			}
		}
	}
}

// forCaller reports whether err is a refusal of this call. That another role turned down our credential
// is the operator's business: passed on, it would make a player's client log out.
func forCaller(err error) bool {
	reason := refusal.Info(err).GetReason()
	return reason != "" && (reason != refusal.BadClusterCredential.Name || errors.Is(err, errBadCredential))
}

type statusError interface {
	error
	GRPCStatus() *status.Status
}
