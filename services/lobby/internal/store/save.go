package store

import (
	"cmp"
	"time"

	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// EndedTableLife is how long a finished or closed table is kept, for chat, a rematch and repeated calls.
const EndedTableLife = 10 * time.Minute

// ErrStopped refuses a search, and a table that would open or start, while an operator has stopped new games.
var ErrStopped = refusal.NewGamesStopped.New("The operator has stopped new games for now; try again later.")

// Save writes a table, and all that follows from how it differs from the stored one. Every change to a
// table goes through here, which is what keeps seats, listings and the queue in agreement.
func (tx *Tx) Save(t *seating.Table) error {
	old := tx.Table(t.Id)
	if (old == nil || t.StartTime != old.StartTime) && tx.newGamesStopped() {
		return ErrStopped
	}
	if old == nil {
		old = &seating.Table{LobbyTable: &storedv1.LobbyTable{}}
	}
	if proto.Equal(old.LobbyTable, t.LobbyTable) {
		return nil
	}
	tx.put(tx.keys.table(t.Id), encode(t.LobbyTable), "KEEPTTL")
	tx.saveDailies(old, t)
	if err := cmp.Or(tx.saveUntimed(old, t), tx.saveSeats(old, t), tx.saveLinks(old, t)); err != nil {
		return err
	}
	if old.Live() && old.Listable() { // the first release lists more tables than Listed does
		tx.write("ZREM", tx.keys.listing(old.Settings.GetRoomId(), old.State), listingEntry(old))
	}
	if t.Listed() {
		tx.write("ZADD", tx.keys.listing(t.Settings.GetRoomId(), t.State), 0, listingEntry(t))
	}
	if t.Settings.GetListedInClub() {
		tx.announce(RoomTopic(t.Settings.RoomId))
	}
	if t.State != old.State || len(t.Promised) > len(old.Promised) {
		tx.saveState(old, t)
	}
	tx.saveInvitations(old, t)
	tx.saveNames(old, t)
	tx.announce(TableTopic(t.Id))
	return nil
}

func (tx *Tx) newGamesStopped() bool { return tx.read(tx.keys.stopped()) != "" }

func (tx *Tx) saveState(old, t *seating.Table) {
	if old.Live() {
		tx.write("ZREM", tx.keys.checks(kindOf(old)), t.Id)
	}
	if t.Live() {
		// Soon, because this check starts the game, or seats a latecomer, if the replica that was to do so dies first.
		tx.write("ZADD", tx.keys.checks(kindOf(t)), score(tx.Now().Add(CheckSoon)), t.Id)
		return
	}
	tx.expire(tx.keys.table(t.Id), EndedTableLife)
	tx.expire(tx.keys.chat(Place{TableID: t.Id}), EndedTableLife)
}

func (tx *Tx) saveInvitations(old, t *seating.Table) {
	for _, was := range old.OpenInvitations() {
		tx.announce(UserTopic(was.UserId))
		if t.State != seating.Waiting || t.Invitation(was.UserId) == nil {
			tx.write("ZREM", tx.keys.invited(was.UserId), t.Id)
		}
	}
	for _, invitation := range t.OpenInvitations() {
		if !proto.Equal(invitation, old.Invitation(invitation.UserId)) {
			key := tx.keys.invited(invitation.UserId)
			tx.write("ZADD", key, score(tx.Now()), t.Id)
			tx.write("ZREMRANGEBYRANK", key, 0, -seating.MaxInvitations-1)
			tx.expire(key, seating.InvitationLife)
			tx.announce(UserTopic(invitation.UserId))
		}
	}
}
