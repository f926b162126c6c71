// Package refusal holds every reason for which a call is refused, and turns one into a gRPC status.
package refusal

import (
	"fmt"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"
)

const domain = "corazones"

// Reason is a cause that clients can act on. It always travels with the same status code.
type Reason struct {
	Name string
	Code codes.Code
}

// New refuses a call with a sentence that says what to do about it.
func (r Reason) New(format string, args ...any) *Error {
	return &Error{reason: r, message: fmt.Sprintf(format, args...)}
}

// Matches reports whether err, made here or received from another role, has this reason.
func (r Reason) Matches(err error) bool {
	return Info(err).GetReason() == r.Name
}

// Info returns the reason and metadata of a refusal, and nil for any other error.
func Info(err error) *errdetails.ErrorInfo {
	for _, detail := range status.Convert(err).Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok && info.GetDomain() == domain {
			return info
		}
	}
	return nil
}

// Error is a refusal. It is immutable, so one value can be shared.
type Error struct {
	reason     Reason
	message    string
	metadata   map[string]string
	retryAfter time.Duration
}

// With returns a copy that carries facts for programs, such as the id of the caller's table.
func (e *Error) With(metadata map[string]string) *Error {
	c := *e
	c.metadata = metadata
	return &c
}

// RetryAfter returns a copy that says how long to wait.
func (e *Error) RetryAfter(wait time.Duration) *Error {
	c := *e
	c.retryAfter = wait
	return &c
}

func (e *Error) Error() string { return e.message }

// GRPCStatus gives the refusal its form on the wire.
func (e *Error) GRPCStatus() *status.Status {
	// WithDetails fails only for the code OK, which no reason has.
	s, _ := status.New(e.reason.Code, e.message).
		WithDetails(&errdetails.ErrorInfo{Reason: e.reason.Name, Domain: domain, Metadata: e.metadata})
	if e.retryAfter > 0 {
		s, _ = s.WithDetails(&errdetails.RetryInfo{RetryDelay: durationpb.New(e.retryAfter)})
	}
	return s
}
