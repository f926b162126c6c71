package seating

import "slices"

// cancelStart notes that the game ended before its first deal. The table's link then opens a successor.
func (t *Table) cancelStart() {
	t.StartCancelled = true
	for _, id := range t.People() {
		t.ReturningIds = remember(t.ReturningIds, id)
	}
}

// Returning reports whether a user had a seat at a cancelled start, here or at a table that this one replaces.
// They need neither code nor invitation.
func (t *Table) Returning(userID string) bool { return slices.Contains(t.ReturningIds, userID) }

// passLinkTo makes an empty table the one to which this table's id and code lead, with all that led here.
func (t *Table) passLinkTo(next *Table) {
	next.Code, next.BarredIds, next.ReturningIds = t.Code, slices.Clone(t.BarredIds), slices.Clone(t.ReturningIds)
	next.EarlierIds = append(slices.Clone(t.EarlierIds), t.Id)
	if len(next.EarlierIds) > maxRemembered {
		next.EarlierIds = slices.Delete(next.EarlierIds, 1, 2) // the first is the link that was sent round
	}
}
