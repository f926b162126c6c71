package store

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// Streams are told of the latest maxNotices of each kind, each for noticeMemory.
const (
	maxNotices   = 100
	noticeMemory = 10 * time.Minute
)

// Notices is what has lately happened to users, by which clients correct the chat that they have shown.
type Notices struct{ client }

// NoticeKind is what has happened.
type NoticeKind string

// The kinds of notice.
const (
	Deleted NoticeKind = "deleted"
	Banned  NoticeKind = "banned"
	Renamed NoticeKind = "renamed"
)

// Notice is one thing that happened to a user. It stays equal to itself however often it is posted and read.
type Notice struct {
	Kind   NoticeKind
	Time   time.Time
	member string
}

// Person returns whom the notice is about. Only that of a rename has more than their id.
func (n Notice) Person() *lobbyv1.Person { return decodePerson(n.member) }

// Post says that a user has been deleted or banned.
func (s Notices) Post(ctx context.Context, kind NoticeKind, userID string) error {
	return s.transact(ctx, func(tx *Tx) error {
		tx.postNotice(kind, userID)
		return nil
	})
}

// PostRenamed says who a user now is, in place of any earlier such notice.
func (s Notices) PostRenamed(ctx context.Context, person *lobbyv1.Person) error {
	key, member := s.keys.notices(Renamed), encodePerson(person)
	posted, err := s.redis.ZRange(ctx, key, 0, -1).Result()
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *Tx) error {
		for _, earlier := range posted {
			if earlier != member && decodePerson(earlier).UserId == person.UserId {
				tx.write("ZREM", key, earlier)
			}
		}
		tx.postNotice(Renamed, member)
		return nil
	})
}

func (tx *Tx) postNotice(kind NoticeKind, member string) {
	key := tx.keys.notices(kind)
	tx.write("ZREMRANGEBYSCORE", key, "-inf", score(tx.Now().Add(-noticeMemory)))
	tx.write("ZADD", key, "NX", score(tx.Now()), member)
	tx.write("ZREMRANGEBYRANK", key, 0, -maxNotices-1)
	tx.expire(key, noticeMemory)
	tx.announce(NoticesTopic)
}

// Latest lists the notices of each kind, oldest first.
func (s Notices) Latest(ctx context.Context) (notices []Notice, err error) {
	kinds, span := []NoticeKind{Deleted, Banned, Renamed}, &redis.ZRangeBy{Min: score(s.Now().Add(-noticeMemory)), Max: "+inf"}
	pipe, replies := s.redis.Pipeline(), make([]*redis.ZSliceCmd, len(kinds))
	for i, kind := range kinds {
		replies[i] = pipe.ZRangeByScoreWithScores(ctx, s.keys.notices(kind), span)
	}
	_, err = pipe.Exec(ctx)
	for i, kind := range kinds {
		for _, entry := range replies[i].Val() {
			member, _ := entry.Member.(string)
			notices = append(notices, Notice{kind, time.UnixMilli(int64(entry.Score)), member})
		}
	}
	return notices, err
}
