package lobby

import (
	"context"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// afterlife is how long a finished or closed table is kept, for chat, a rematch and repeated calls.
const afterlife = 10 * time.Minute

var errStopped = refusal.NewGamesStopped.New("The operator has stopped new games for now; try again later.")

func alreadySeated(tableID string) error {
	return refusal.AlreadySeated.New("You already have a seat at table %s; go back to it, or leave it first.", tableID).
		With(map[string]string{"table_id": tableID})
}

// change applies edit to a table and saves it, or says NO_SUCH_TABLE. It returns the table as saved.
func (s *store) change(ctx context.Context, id string, edit func(*txn, *table) error) (t *table, err error) {
	err = s.transact(ctx, func(tx *txn) (err error) {
		if t, err = tx.table(id); err != nil {
			return err
		} else if t == nil {
			return errNoSuchTable
		}
		if err := edit(tx, t); err != nil {
			return err
		}
		return tx.save(t)
	})
	return t, err
}

// save writes a table, and all that follows from how it differs from the stored one. Every change to a
// table goes through here, which is what keeps seats, listings and the queue in agreement.
func (tx *txn) save(t *table) error {
	old, err := tx.table(t.Id)
	if err != nil {
		return err
	}
	if old == nil {
		old = &table{&storedv1.LobbyTable{}}
	}
	if proto.Equal(old.LobbyTable, t.LobbyTable) {
		return nil
	}
	if err := tx.saveSeats(old, t); err != nil {
		return err
	}
	keys := tx.store.keys
	tx.do("SET", keys.table(t.Id), encode(t.LobbyTable), "KEEPTTL")
	if t.Code != old.Code {
		tx.do("SET", keys.code(t.Code), t.Id)
	}
	if old.listed() {
		tx.do("ZREM", keys.listing(old.Settings.GetRoomId(), old.State), old.listingEntry())
	}
	if t.listed() {
		tx.do("ZADD", keys.listing(t.Settings.GetRoomId(), t.State), 0, t.listingEntry())
	}
	if t.State != old.State {
		tx.saveState(old, t)
	}
	tx.saveInvitations(old, t)
	tx.announce(tableTopic(t.Id))
	for _, id := range slices.Concat(old.people(), t.people()) {
		tx.announce(userTopic(id))
	}
	return nil
}

func (tx *txn) saveSeats(old, t *table) error {
	keys := tx.store.keys
	for _, id := range slices.Concat(old.people(), t.people()) {
		if old.holds(id) == t.holds(id) {
			continue
		}
		at, err := tx.get(keys.seat(id))
		switch {
		case err != nil:
			return err
		case t.holds(id) && at != "" && at != t.Id:
			return alreadySeated(at)
		case t.holds(id):
			tx.do("SET", keys.seat(id), t.Id)
			tx.dropTicket(id)
		case at == t.Id:
			tx.do("DEL", keys.seat(id))
		}
	}
	return nil
}

func (tx *txn) saveState(old, t *table) {
	keys := tx.store.keys
	if old.live() {
		tx.do("ZREM", keys.checks(old.State), t.Id)
	}
	if t.live() {
		// Soon, because this check starts the game if the replica that filled the table dies first.
		tx.do("ZADD", keys.checks(t.State), tx.store.in(recheckTime), t.Id)
		return
	}
	tx.expire(keys.table(t.Id), afterlife)
	tx.expire(keys.chat(place{tableID: t.Id}), afterlife)
	if t.Code != "" {
		tx.expire(keys.code(t.Code), afterlife)
	}
}

func (tx *txn) saveInvitations(old, t *table) {
	for _, was := range old.offers() {
		tx.announce(userTopic(was.UserId))
		if t.State != waiting || t.invitation(was.UserId) == nil {
			tx.do("ZREM", tx.store.keys.invited(was.UserId), t.Id)
		}
	}
	for _, offer := range t.offers() {
		if !proto.Equal(offer, old.invitation(offer.UserId)) {
			key := tx.store.keys.invited(offer.UserId)
			tx.do("ZADD", key, tx.store.now(), t.Id)
			tx.do("ZREMRANGEBYRANK", key, 0, -maxInvitations-1)
			tx.expire(key, invitationLife)
			tx.announce(userTopic(offer.UserId))
		}
	}
}

// allowNewGame refuses while an operator has stopped new games.
func (tx *txn) allowNewGame() error {
	stopped, err := tx.get(tx.store.keys.stopped())
	if stopped != "" {
		return errStopped
	}
	return err
}

// startIfFull puts a full table in play. Whoever commits that goes on to start its game.
func (tx *txn) startIfFull(t *table) error {
	if t.State != waiting || len(t.Players) < tableSize {
		return nil
	}
	t.State, t.StartTime = playing, tx.store.now()
	return tx.allowNewGame()
}
