// Package naming checks the names that users give to clubs, seasons and tournaments, and makes their ids.
package naming

import (
	"context"
	"time"
	"unicode/utf8"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/plaintext"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/users"
)

const (
	maxName      = 60
	maxRequestID = 64
)

// Read returns a name as one line of plain text, or refuses it.
func Read(typed string) (string, error) {
	name := plaintext.Line(typed)
	if name == "" || utf8.RuneCountInString(name) > maxName {
		return "", refusal.BadRequest.New("Give it a name of 1 to %d characters.", maxName)
	}
	return name, nil
}

// CheckNotMuted refuses a muted user, who could otherwise say in a name what they may not in chat.
func CheckNotMuted(ctx context.Context, account clusterv1.AccountServiceClient, userID string) error {
	found, err := users.Find(ctx, account, userID)
	if end := found[userID].GetMuteEndTime(); end != nil {
		until := end.AsTime().Format(time.RFC3339)
		return refusal.Muted.New("You are muted until %s, so you cannot name anything yet.", until).With(map[string]string{"end_time": until})
	}
	return err
}

// NewID returns the id of the thing that a user is making. A retry with the same request_id gets the same id.
func NewID(kind, userID, requestID string) (string, error) {
	switch {
	case requestID == "":
		return ids.New(), nil
	case len(requestID) > maxRequestID:
		return "", refusal.BadRequest.New("Keep request_id within %d bytes.", maxRequestID)
	}
	return ids.From(kind + " " + userID + " " + requestID), nil
}
