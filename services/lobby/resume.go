package lobby

import (
	"context"
	"strconv"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
)

// resumeTime is how long after its last stream a search can be continued. The server cannot tell a proxy
// that cuts a stream from a user who cancels, so it treats both alike.
const resumeTime = 30 * time.Second

// searchStart returns when a user's search counts as having begun: now, unless it continues one. Only time
// spent in the queue carries over, so nobody gains a place, a range or the end of a penalty by staying away.
func (s *store) searchStart(ctx context.Context, userID string, penalty time.Duration) (int64, error) {
	values, err := s.get(ctx, s.keys.ticket(userID), s.keys.waited(userID))
	if err != nil {
		return 0, err
	}
	// There is a ticket if another tab is searching, or the end of the last stream has not been noticed yet.
	if t := (&storedv1.MatchTicket{}); values[0] != "" && decode(values[0], t) == nil {
		return min(t.ReadyTime-penalty.Milliseconds(), s.now()), nil
	}
	waited, _ := strconv.ParseInt(values[1], 10, 64) // zero if there is none
	return s.now() - waited, nil
}

// noteWaited keeps how long a search has lasted, for its next stream.
func (tx *txn) noteWaited(userID string, waited time.Duration) {
	key := tx.store.keys.waited(userID)
	tx.do("SET", key, waited.Milliseconds())
	tx.expire(key, resumeTime)
}
