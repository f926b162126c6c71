package seating

import (
	"slices"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// Close closes a waiting table for a moderator, or for the operator if the id is empty. Its players stay in it, so
// that their streams show what became of it. A table in play is left as it is: its game must be ended.
func (t *Table) Close(moderatorID string) error {
	switch {
	case t.Live() && slices.Contains(slices.Concat(t.Members(), t.ReplacedIds), moderatorID):
		return refusal.CannotModerate.New("You have played at this table; ask another moderator, or the operator, to end it.")
	case t.State == Waiting:
		t.State = Closed
	}
	return nil
}

// HasSeated reports whether a user has a seat here, or is among the last few to have had one.
func (t *Table) HasSeated(userID string) bool {
	return slices.Contains(slices.Concat(t.Members(), t.DepartedIds, t.ReplacedIds), userID)
}
