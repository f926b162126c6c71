package lobby

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/corazones-online/corazones/internal/platform/auth"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	// Every replica, of lobby and of table, says who is connected at each presenceInterval. Nobody has to
	// say who is not, so a replica that dies leaves no ghost for longer than onlineTime.
	presenceInterval = 10 * time.Second
	onlineTime       = 25 * time.Second
	// seatGrace is three minutes from the end of a stream, which may be an interval after it was last seen.
	seatGrace = 3*time.Minute + presenceInterval

	presenceBatch = 500
	peopleShown   = 50
)

// visit is a user with a stream open, in a room unless roomID is empty.
type visit struct{ userID, name, roomID string }

func visitBy(caller auth.Caller, roomID string) visit {
	return visit{caller.UserID, caller.Username, roomID}
}

func (v visit) member() string { return v.userID + ":" + v.name }

// presence keeps Redis told of this replica's streams.
type presence struct {
	store *store

	mu      sync.Mutex
	streams map[visit]int
}

func newPresence(store *store) *presence { return &presence{store: store, streams: map[visit]int{}} }

// arrive counts a stream. depart must follow, even if it fails.
func (p *presence) arrive(ctx context.Context, v visit) error {
	p.count(v, 1)
	if err := p.mark(ctx, v); err != nil {
		return err
	}
	return p.store.publish(ctx, userTopic(v.userID))
}

// depart takes a user out of a room at once. Any stream of theirs on another replica puts them back.
func (p *presence) depart(ctx context.Context, v visit) {
	if p.count(v, -1) > 0 || v.roomID == "" {
		return
	}
	ctx, cancel := parting(ctx)
	defer cancel()
	if p.store.redis.ZRem(ctx, p.store.keys.people(v.roomID), v.member()).Err() == nil {
		_ = p.store.publish(ctx, departureTopic(v.userID)) // or else the next renewal does
	}
}

func (p *presence) count(v visit, change int) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.streams[v] += change; p.streams[v] == 0 {
		delete(p.streams, v)
	}
	return p.streams[v]
}

func (p *presence) renew(ctx context.Context) error {
	p.mu.Lock()
	visits := slices.Collect(maps.Keys(p.streams))
	p.mu.Unlock()
	return p.mark(ctx, visits...)
}

func (p *presence) mark(ctx context.Context, visits ...visit) (err error) {
	keys, members := p.store.keys, map[string][]string{}
	for _, v := range visits {
		members[keys.seen()] = append(members[keys.seen()], v.userID)
		if v.roomID != "" {
			members[keys.people(v.roomID)] = append(members[keys.people(v.roomID)], v.member())
		}
	}
	for key, list := range members {
		err = errors.Join(err, p.store.markSeen(ctx, key, list...))
	}
	return err
}

// markSeen notes members as connected now, and forgets those who no longer matter.
func (s *store) markSeen(ctx context.Context, key string, members ...string) error {
	now, pipe := float64(s.now()), s.redis.Pipeline()
	for batch := range slices.Chunk(members, presenceBatch) {
		entries := make([]redis.Z, len(batch))
		for i, member := range batch {
			entries[i] = redis.Z{Member: member, Score: now}
		}
		pipe.ZAdd(ctx, key, entries...)
	}
	pipe.ZRemRangeByScore(ctx, key, "-inf", score(s.in(-seatGrace)))
	pipe.PExpire(ctx, key, s.span(2*seatGrace))
	_, err := pipe.Exec(ctx)
	return err
}

// onlineSince is the earliest time at which someone who is online can have been seen.
func (s *store) onlineSince() int64 { return s.in(-onlineTime) }

// lastSeen returns when each user last had a stream open, or 0 if that was long ago.
func (s *store) lastSeen(ctx context.Context, userIDs []string) ([]int64, error) {
	if len(userIDs) == 0 {
		return nil, nil
	}
	scores, err := s.redis.ZMScore(ctx, s.keys.seen(), userIDs...).Result()
	times := make([]int64, len(scores))
	for i, score := range scores {
		times[i] = int64(score)
	}
	return times, err
}

// peopleIn returns a bounded view of who is in a room.
func (s *store) peopleIn(ctx context.Context, roomID string) (*lobbyv1.PeopleList, error) {
	key, since, pipe := s.keys.people(roomID), score(s.onlineSince()), s.redis.Pipeline()
	members := pipe.ZRevRangeByScore(ctx, key, &redis.ZRangeBy{Min: since, Max: "+inf", Count: peopleShown})
	count := pipe.ZCount(ctx, key, since, "+inf")
	_, err := pipe.Exec(ctx)
	list := &lobbyv1.PeopleList{Count: int32(count.Val())}
	for _, member := range members.Val() {
		id, name, _ := strings.Cut(member, ":")
		list.People = append(list.People, &lobbyv1.Person{UserId: id, Name: name})
	}
	slices.SortFunc(list.People, func(a, b *lobbyv1.Person) int { return compareNames(a.Name, b.Name) })
	return list, err
}

func compareNames(a, b string) int {
	return cmp.Or(cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
}
