package store

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

const presenceBatch = 500

// Presence is when each user last had a stream open, anywhere and in each room.
type Presence struct{ client }

// Visit is a user with a stream open, in a room unless RoomID is empty.
type Visit struct {
	UserID, Name, RoomID string
	Guest, Program       bool
}

// VisitOf returns a person's visit to a room.
func VisitOf(person *lobbyv1.Person, roomID string) Visit {
	return Visit{UserID: person.UserId, Name: person.Name, RoomID: roomID, Guest: person.Guest, Program: person.Program}
}

func (v Visit) member() string {
	return encodePerson(&lobbyv1.Person{UserId: v.UserID, Name: v.Name, Guest: v.Guest, Program: v.Program})
}

// Mark notes that some users are connected now, and forgets those who have been gone too long to keep a seat.
func (s Presence) Mark(ctx context.Context, visits ...Visit) error {
	now, entries := s.Now(), map[string][]redis.Z{} // by key
	add := func(key, member string) {
		entries[key] = append(entries[key], redis.Z{Member: member, Score: float64(now.UnixMilli())})
	}
	for _, v := range visits {
		add(s.keys.seen(), v.UserID)
		if v.RoomID != "" {
			add(s.keys.people(v.RoomID), v.member())
		}
	}
	pipe := s.redis.Pipeline()
	for key, list := range entries {
		for batch := range slices.Chunk(list, presenceBatch) {
			pipe.ZAdd(ctx, key, batch...)
		}
		pipe.ZRemRangeByScore(ctx, key, "-inf", score(now.Add(-seating.PrivateSeatGrace)))
		pipe.PExpire(ctx, key, 2*seating.PrivateSeatGrace)
	}
	_, err := pipe.Exec(ctx)
	return err
}

// LeaveRoom takes a visitor out of their room and announces it, even if ctx has ended. If either step fails,
// time or the next renewal puts the room right.
func (s Presence) LeaveRoom(ctx context.Context, v Visit) {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	if s.redis.ZRem(ctx, s.keys.people(v.RoomID), v.member()).Err() == nil {
		_ = News(s).Publish(ctx, DepartureTopic(v.UserID), RoomTopic(v.RoomID))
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
		people = append(people, decodePerson(member))
	}
	return people, err
}
