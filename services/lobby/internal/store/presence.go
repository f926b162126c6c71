package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

const presenceBatch = 500

// Presence is when each user last had a stream open, anywhere and in each room.
type Presence struct{ client }

// MarkOnline notes that some users are connected now.
func (s Presence) MarkOnline(ctx context.Context, userIDs []string) error {
	return s.mark(ctx, s.keys.seen(), userIDs)
}

// MarkInRoom notes that some people are in a room now.
func (s Presence) MarkInRoom(ctx context.Context, roomID string, people []*lobbyv1.Person) error {
	members := make([]string, len(people))
	for i, person := range people {
		members[i] = roomMember(person)
	}
	return s.mark(ctx, s.keys.people(roomID), members)
}

// mark also forgets those who have been gone for too long to keep a seat.
func (s Presence) mark(ctx context.Context, key string, members []string) error {
	now, pipe := s.Now(), s.redis.Pipeline()
	for batch := range slices.Chunk(members, presenceBatch) {
		entries := make([]redis.Z, len(batch))
		for i, member := range batch {
			entries[i] = redis.Z{Member: member, Score: float64(now.UnixMilli())}
		}
		pipe.ZAdd(ctx, key, entries...)
	}
	pipe.ZRemRangeByScore(ctx, key, "-inf", score(now.Add(-seating.SeatGrace)))
	pipe.PExpire(ctx, key, 2*seating.SeatGrace)
	_, err := pipe.Exec(ctx)
	return err
}

// LeaveRoom takes a person out of a room and announces it, even if ctx has ended. If either step fails,
// time or the next renewal puts the room right.
func (s Presence) LeaveRoom(ctx context.Context, roomID string, person *lobbyv1.Person) {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	if s.redis.ZRem(ctx, s.keys.people(roomID), roomMember(person)).Err() == nil {
		_ = News(s).Publish(ctx, DepartureTopic(person.UserId))
	}
}

// LastSeen returns when each of some users last had a stream open. It is 1970 if that was long ago.
func (s Presence) LastSeen(ctx context.Context, userIDs []string) (map[string]time.Time, error) {
	if len(userIDs) == 0 {
		return nil, nil
	}
	scores, err := s.redis.ZMScore(ctx, s.keys.seen(), userIDs...).Result()
	times := make(map[string]time.Time, len(scores))
	for i, millis := range scores {
		times[userIDs[i]] = time.UnixMilli(int64(millis))
	}
	return times, err
}

// InRoom lists up to count of the people who were seen in a room since a time, the latest first.
func (s Presence) InRoom(ctx context.Context, roomID string, since time.Time, count int64) (people []*lobbyv1.Person, err error) {
	members, err := s.redis.ZRevRangeByScore(ctx, s.keys.people(roomID), &redis.ZRangeBy{Min: score(since), Max: "+inf", Count: count}).Result()
	for _, member := range members {
		id, name, _ := strings.Cut(member, ":")
		people = append(people, &lobbyv1.Person{UserId: id, Name: name})
	}
	return people, err
}

func roomMember(person *lobbyv1.Person) string { return person.UserId + ":" + person.Name }
