package chat

import (
	"slices"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// Who hears a message is settled when it is said, so a guest's registering does not make theirs public.
const (
	everybody  = storedv1.Audience_AUDIENCE_UNSPECIFIED
	players    = storedv1.Audience_AUDIENCE_PLAYERS
	spectators = storedv1.Audience_AUDIENCE_SPECTATORS
)

// plays reports whether a user is one of a table's players. A latecomer is from when they are promised a seat, and
// somebody who is invited is for as long as the table waits. Whoever has left the game cannot return to it, and is a
// spectator like any other.
func plays(t *seating.Table, userID string) bool {
	return t.HasPlayer(userID) || t.Keeps(userID) || t.State == seating.Waiting && t.Invitation(userID) != nil
}

// Restricted reports whether some of a history is not for everybody, so that Hears needs its table.
func Restricted(history []*storedv1.ChatLine) bool {
	return slices.ContainsFunc(history, func(line *storedv1.ChatLine) bool { return line.Audience != everybody })
}

// Hears reports whether a user may be shown a message now. t is the table at which it was said, or nil. It must
// have been read after the message, or somebody who has just sat down would still pass for a spectator.
func Hears(t *seating.Table, userID string, line *storedv1.ChatLine) bool {
	switch {
	case line.Audience == everybody, line.Message.GetSender().GetUserId() == userID:
		return true
	case t == nil:
		return false
	case line.Audience == spectators:
		return t.State == seating.Finished || !plays(t, userID)
	}
	return plays(t, userID)
}
