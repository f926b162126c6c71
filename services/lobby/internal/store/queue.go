package store

import (
	"context"
	"strconv"
	"time"

	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
)

const (
	// ticketLife is how long a ticket lasts unless it is renewed, and so how long it outlives its replica.
	ticketLife = 7 * time.Second
	// resumeTime is how long after its last stream a search can be continued. The server cannot tell a proxy
	// that cuts a stream from a user who cancels, so it treats both alike.
	resumeTime = 30 * time.Second
	// A user's latest maxWalkouts are remembered, each for walkoutMemory.
	maxWalkouts   = 11
	walkoutMemory = 24 * time.Hour
)

// Queue is the tickets of the users who are searching for a quick match, one each.
type Queue struct{ client }

// First lists up to count of the users in the queue, from its front.
func (s Queue) First(ctx context.Context, count int64) ([]string, error) {
	return s.redis.ZRange(ctx, s.keys.queue(), 0, count-1).Result()
}

// Len counts the users in the queue.
func (s Queue) Len(ctx context.Context) (int64, error) {
	return s.redis.ZCard(ctx, s.keys.queue()).Result()
}

// Among returns those of some users who are in the queue.
func (s Queue) Among(ctx context.Context, userIDs []string) (queued []string, err error) {
	if len(userIDs) == 0 {
		return nil, nil
	}
	readyTimes, err := s.redis.ZMScore(ctx, s.keys.queue(), userIDs...).Result()
	for i, readyTime := range readyTimes {
		if readyTime != 0 {
			queued = append(queued, userIDs[i])
		}
	}
	return queued, err
}

// Tickets reads those of some users' tickets that this version can, and takes the users whose tickets
// have expired out of the queue. If one has just come back, their next renewal returns them to it.
func (s Queue) Tickets(ctx context.Context, userIDs []string) (tickets []*storedv1.MatchTicket, err error) {
	values, err := s.getAll(ctx, keysOf(s.keys.ticket, userIDs)...)
	var gone []any
	for i, value := range values {
		if ticket := decodeTicket(value); ticket != nil {
			tickets = append(tickets, ticket)
		} else if value == "" {
			gone = append(gone, userIDs[i])
		}
	}
	if len(gone) > 0 {
		err = s.redis.ZRem(ctx, s.keys.queue(), gone...).Err()
	}
	return tickets, err
}

// LastSearch returns a user's ticket, or nil, and how long their latest search lasted if it can be continued.
func (s Queue) LastSearch(ctx context.Context, userID string) (*storedv1.MatchTicket, time.Duration, error) {
	values, err := s.getAll(ctx, s.keys.ticket(userID), s.keys.waited(userID))
	if err != nil {
		return nil, 0, err
	}
	millis, _ := strconv.ParseInt(values[1], 10, 64) // zero if there is none
	return decodeTicket(values[0]), time.Duration(millis) * time.Millisecond, nil
}

// Renew keeps a user in the queue, unless they are busy at a table, or have begun an untimed game during the search:
// then it returns the table's id. A ticket that is there already, which may be another stream's, stays unless replace is set.
func (s Queue) Renew(ctx context.Context, ticket *storedv1.MatchTicket, replace bool, waited time.Duration) (tableID string, err error) {
	userID := ticket.Person.UserId
	err = s.transact(ctx, func(tx *Tx) error {
		if tableID = tx.BusyAt(userID); tableID != "" {
			return nil
		}
		key := s.keys.ticket(userID)
		stored := tx.read(key)
		if stored == "" && !replace { // taking a seat drops the ticket
			if t := tx.Table(tx.TableIDOf(userID)); t != nil && t.StartTime > tx.Now().Add(-waited).UnixMilli() {
				tableID = t.Id
				return nil
			}
		}
		if err := decode(stored, &storedv1.MatchTicket{}); err != nil {
			return err
		}
		if tx.newGamesStopped() {
			return ErrStopped
		}
		if stored == "" || replace {
			tx.write("SET", key, encode(ticket))
		}
		tx.expire(key, ticketLife)
		tx.write("ZADD", s.keys.queue(), ticket.ReadyTime, userID)
		tx.noteWaited(userID, waited) // in case this replica dies before it can withdraw
		return nil
	})
	return tableID, err
}

// Withdraw takes a ticket out of the queue, even if ctx has ended; if that fails, the ticket expires. Any
// other stream of the user's hears of it, and puts its own ticket in.
func (s Queue) Withdraw(ctx context.Context, ticket *storedv1.MatchTicket, waited time.Duration) {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	_ = s.transact(ctx, func(tx *Tx) error {
		if userID := ticket.Person.UserId; tx.HasTicket(ticket) {
			tx.dropTicket(userID)
			tx.noteWaited(userID, waited)
			tx.announce(UserTopic(userID))
		}
		return nil
	})
}

// Walkouts counts the games in which a user has lately walked out on other people.
func (s Queue) Walkouts(ctx context.Context, userID string) (int64, error) {
	return s.redis.ZCount(ctx, s.keys.walkouts(userID), score(s.Now().Add(-walkoutMemory)), "+inf").Result()
}

// NoteWalkouts counts a game against some users, once however often it is noted.
func (tx *Tx) NoteWalkouts(tableID string, userIDs []string) {
	for _, key := range keysOf(tx.keys.walkouts, userIDs) {
		tx.write("ZADD", key, "NX", score(tx.Now()), tableID)
		tx.write("ZREMRANGEBYRANK", key, 0, -maxWalkouts-1)
		tx.expire(key, walkoutMemory)
	}
}

// HasTicket reports whether a ticket is still in the queue, unchanged.
func (tx *Tx) HasTicket(ticket *storedv1.MatchTicket) bool {
	return proto.Equal(ticket, decodeTicket(tx.read(tx.keys.ticket(ticket.GetPerson().GetUserId()))))
}

// dropTicket ends a search, so that the user's next one starts afresh.
func (tx *Tx) dropTicket(userID string) {
	tx.write("DEL", tx.keys.waited(userID))
	tx.write("DEL", tx.keys.ticket(userID))
	tx.write("ZREM", tx.keys.queue(), userID)
}

// noteWaited keeps how long a search has lasted, for its next stream.
func (tx *Tx) noteWaited(userID string, waited time.Duration) {
	tx.write("SET", tx.keys.waited(userID), waited.Milliseconds())
	tx.expire(tx.keys.waited(userID), resumeTime)
}
