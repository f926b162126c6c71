package client

import (
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/status"
)

// Reason returns why the server refused a call, such as "TABLE_FULL", or "" if err is no refusal.
// The reasons are listed in docs/errors.md.
func Reason(err error) string { return detail[errdetails.ErrorInfo](err).GetReason() }

// Metadata returns the facts that came with a refusal, such as the "table_id" of ALREADY_SEATED.
func Metadata(err error) map[string]string { return detail[errdetails.ErrorInfo](err).GetMetadata() }

// RetryAfter returns how long the server asked the caller to wait, or zero if it did not say.
func RetryAfter(err error) time.Duration {
	return detail[errdetails.RetryInfo](err).GetRetryDelay().AsDuration()
}

func detail[T any](err error) *T {
	for _, d := range status.Convert(err).Details() {
		if found, ok := d.(*T); ok {
			return found
		}
	}
	return nil
}
