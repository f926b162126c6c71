package store

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// TableIDOf returns the id of the table at which a user sits. It is empty if they have no seat.
func (tx *Tx) TableIDOf(userID string) string { return tx.read(tx.keys.seat(userID)) }

// UntimedIDOf returns the id of the table of a user's one untimed game in play. It is empty if they have none.
func (tx *Tx) UntimedIDOf(userID string) string {
	if id := tx.read(tx.keys.untimed(userID)); !tx.gone(id) {
		return id
	}
	return ""
}

// dailyIDsOf lists the tables of a user's daily deals in play.
func (tx *Tx) dailyIDsOf(userID string) []string {
	return slices.DeleteFunc(strings.Fields(tx.read(tx.keys.dailies(userID))), tx.gone)
}

// ownIDs lists the tables that keep a seat for a user, the one at which they sit first.
func (tx *Tx) ownIDs(userID string) (tableIDs []string) {
	for _, id := range append([]string{tx.TableIDOf(userID), tx.UntimedIDOf(userID)}, tx.dailyIDsOf(userID)...) {
		if id != "" && !slices.Contains(tableIDs, id) {
			tableIDs = append(tableIDs, id)
		}
	}
	return tableIDs
}

// gone reports whether there is no table with an id. One that Redis has lost must keep nobody from another.
func (tx *Tx) gone(tableID string) bool {
	return tableID == "" || tx.read(tx.keys.table(tableID)) == ""
}

// BusyAt returns the id of the table that keeps a user from sitting down at another. It is empty if they have
// no seat, or only one in an untimed game, which sitting down sets aside.
func (tx *Tx) BusyAt(userID string) string {
	id := tx.TableIDOf(userID)
	if tx.gone(id) || id == tx.UntimedIDOf(userID) || slices.Contains(tx.dailyIDsOf(userID), id) {
		return ""
	}
	return id
}

// Busy reports whether a user has such a table.
func (tx *Tx) Busy(userID string) bool { return tx.BusyAt(userID) != "" }

// Release ends a user's search. It returns the id of their table or else of a game that they have set aside, if they
// have either, and the ids of those that they have yet to leave. If a table does not know them, which only damage to
// the store brings about, it is no longer theirs.
func (s Tables) Release(ctx context.Context, userID string) (tableID string, toLeave []string, err error) {
	err = s.transact(EvenIfFull(ctx), func(tx *Tx) error {
		tx.dropTicket(userID)
		own := tx.ownIDs(userID)
		tableID = cmp.Or(own...)
		toLeave = slices.DeleteFunc(own, func(id string) bool {
			t := tx.Table(id)
			return t == nil || !t.Keeps(userID)
		})
		for _, key := range []string{s.keys.seat(userID), s.keys.untimed(userID), s.keys.dailies(userID)} {
			kept := slices.DeleteFunc(strings.Fields(tx.read(key)), func(id string) bool { return !slices.Contains(toLeave, id) })
			tx.put(key, strings.Join(kept, " "))
		}
		return nil
	})
	return tableID, toLeave, err
}

// saveSeats is what keeps each user to one seat.
func (tx *Tx) saveSeats(old, t *seating.Table) error {
	for _, id := range slices.Concat(old.Members(), t.Members()) {
		tx.announce(UserTopic(id))
		if old.Holds(id) == t.Holds(id) {
			continue
		}
		if t.Holds(id) {
			if err := tx.takeSeat(id, t.Id); err != nil {
				return err
			}
		} else if tx.TableIDOf(id) == t.Id {
			tx.put(tx.keys.seat(id), "")
		}
	}
	return nil
}

// takeSeat moves a user to a table, unless they sit at another whose game cannot be set aside.
func (tx *Tx) takeSeat(userID, tableID string) error {
	if at := tx.BusyAt(userID); at != "" && at != tableID {
		return seating.AlreadySeated(at)
	}
	if at := tx.TableIDOf(userID); at != tableID {
		if untimed := tx.Table(at); untimed != nil {
			untimed.SetAside = true
			if err := tx.Save(untimed); err != nil {
				return err
			}
		}
	}
	tx.put(tx.keys.seat(userID), tableID)
	tx.dropTicket(userID)
	return nil
}

// saveUntimed is what keeps each user to one untimed game, however its table came to fill.
func (tx *Tx) saveUntimed(old, t *seating.Table) error {
	switch was, is := old.UntimedPlayer(), t.UntimedPlayer(); {
	case was == is:
	case is == "":
		if tx.UntimedIDOf(was) == t.Id {
			tx.put(tx.keys.untimed(was), "")
		}
	case tx.UntimedIDOf(is) == "":
		tx.put(tx.keys.untimed(is), t.Id)
	case t.StartTime != old.StartTime: // otherwise the game exists, and the lobby is only catching up with it
		return seating.GameSetAside(tx.UntimedIDOf(is))
	}
	return nil
}

// saveDailies is how a daily deal that is set aside can be found again.
func (tx *Tx) saveDailies(old, t *seating.Table) {
	was, is := old.DailyPlayer(), t.DailyPlayer()
	if was == is {
		return
	}
	userID := cmp.Or(is, was)
	tableIDs := slices.DeleteFunc(tx.dailyIDsOf(userID), func(id string) bool { return id == t.Id })
	if is != "" {
		tableIDs = append(tableIDs, t.Id)
	}
	tx.put(tx.keys.dailies(userID), strings.Join(tableIDs, " "))
}
