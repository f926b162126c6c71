package store

import (
	"strings"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// keys names everything that the lobby keeps in Redis. Its value is the operator's prefix.
type keys string

// shared puts a key under the one hash tag, so that a single commit can cover any of them.
func (k keys) shared(parts ...string) string {
	return string(k) + "{lobby}:" + strings.Join(parts, ":")
}

// table is a LobbyTable. It expires once the table is finished or closed.
func (k keys) table(id string) string { return k.shared("table", id) }

// seat is the id of a user's table. It is deleted with the seat.
func (k keys) seat(userID string) string { return k.shared("seat", userID) }

// untimed is the id of a user's untimed game in play, set aside or not. It is deleted when they leave or it ends.
func (k keys) untimed(userID string) string { return k.shared("untimed", userID) }

// dailies is the ids of a user's daily deals in play, set aside or not, with spaces between them. An earlier day's
// may still be among them. It is deleted with the last.
func (k keys) dailies(userID string) string { return k.shared("dailies", userID) }

// successor is the id of the latest table to replace one whose start was cancelled. It expires.
func (k keys) successor(id string) string { return k.shared("successor", id) }

// named is the tables whose record or chat may have a user's name: a sorted set of ids, by time. It expires.
func (k keys) named(userID string) string { return k.shared("named", userID) }

// spoke is the clubs whose room's chat may have a message of a user's: a sorted set of ids, by time. It expires.
func (k keys) spoke(userID string) string { return k.shared("spoke", userID) }

// notices is the users to whom one thing has lately happened: a sorted set, by time, of ids or for a rename in
// the form of encodePerson. It expires.
func (k keys) notices(kind NoticeKind) string { return k.shared(string(kind)) }

// code is the id of a private table, or of its latest successor. It expires with that table.
func (k keys) code(code string) string { return k.shared("code", code) }

// listing is a room's listed tables in one state: a sorted set in the order of listingEntry. It goes with the last.
func (k keys) listing(roomID string, state lobbyv1.TableState) string {
	return k.shared("listing", roomID, stateName(state))
}

// checks is every live table of one kind: a sorted set of ids, by when each is next checked.
func (k keys) checks(kind Kind) string { return k.shared("checks", string(kind)) }

// invited is the tables that have invited a user: a sorted set of ids, by time. It expires.
func (k keys) invited(userID string) string { return k.shared("invited", userID) }

// walkouts is the games in which a user left other people: a sorted set of table ids, by time. It expires.
func (k keys) walkouts(userID string) string { return k.shared("leaves", userID) }

// ticket is a MatchTicket. It expires unless its stream renews it.
func (k keys) ticket(userID string) string { return k.shared("ticket", userID) }

// waited is the milliseconds that a user's search has lasted. It expires soon after their last stream.
func (k keys) waited(userID string) string { return k.shared("waited", userID) }

// queue is the users who have a ticket: a sorted set, by ready time.
func (k keys) queue() string { return k.shared("queue") }

// seen is a sorted set of users, by when each last had a stream open. It is trimmed, and expires.
func (k keys) seen() string { return k.shared("seen") }

// people is like seen for one room, with members in the form of encodePerson.
func (k keys) people(roomID string) string { return k.shared("people", roomID) }

// chat is a list of a place's latest ChatLines. It expires.
func (k keys) chat(p Place) string { return k.shared("chat", p.String()) }

// said is the ChatLine that a user's request made. It expires.
func (k keys) said(userID, requestID string) string { return k.shared("said", userID, requestID) }

// stopped exists while an operator has stopped new games.
func (k keys) stopped() string { return k.shared("stopped") }

// lease exists while some replica does a chore. It expires.
func (k keys) lease(chore string) string { return k.shared("lease", chore) }

// receipt exists for a while after a commit.
func (k keys) receipt(token string) string { return k.shared("receipt", token) }

// news is the channel of topics, with spaces between them.
func (k keys) news() string { return k.shared("news") }

// allowance is a user's use of one rate limit. It expires, and needs no hash tag.
func (k keys) allowance(limit, userID string) string {
	return string(k) + "lobby:allowance:" + limit + ":" + userID
}

// redisID, then a number, is a part of the random name that this Redis was given when it was found empty.
func (k keys) redisID() string { return string(k) + "lobby:redis-id:" }

// databaseMark is the database's id and generation, with a space between them.
func (k keys) databaseMark() string { return k.shared("database") }

// stateName is a state as keys spell it.
func stateName(state lobbyv1.TableState) string {
	return strings.ToLower(strings.TrimPrefix(state.String(), "TABLE_STATE_"))
}
