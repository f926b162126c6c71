package lobby

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
)

const (
	// formatVersion marks every stored message. It rises only for a change that older replicas would
	// mishandle: they keep fields that they do not know.
	formatVersion = 1

	leaseTime = 5 * time.Second
	maxSpeed  = 100
)

// store is the lobby's Redis, and the clock that all replicas share through it.
type store struct {
	redis *redisstore.Store
	keys  keys
	speed time.Duration
}

func newStore(client *redisstore.Store, speed int) *store {
	return &store{redis: client, keys: keys(client.Key("")), speed: time.Duration(min(max(speed, 1), maxSpeed))}
}

// span returns how long one of the lobby's waits really lasts.
func (s *store) span(d time.Duration) time.Duration { return d / s.speed }

// now is Redis's time in Unix milliseconds, so a replica with a wrong clock frees nobody's seat early.
func (s *store) now() int64 { return s.redis.Now().UnixMilli() }

// in returns the time after a span, or before it if d is negative.
func (s *store) in(d time.Duration) int64 { return s.now() + s.span(d).Milliseconds() }

// get reads strings. One that is absent is empty.
func (s *store) get(ctx context.Context, keys ...string) ([]string, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	replies, err := s.redis.MGet(ctx, keys...).Result()
	values := make([]string, len(replies))
	for i, reply := range replies {
		values[i], _ = reply.(string)
	}
	return values, err
}

// getEach reads the string of each id.
func (s *store) getEach(ctx context.Context, key func(id string) string, ids []string) ([]string, error) {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = key(id)
	}
	return s.get(ctx, keys...)
}

// lookUp reads one string.
func (s *store) lookUp(ctx context.Context, key string) (string, error) {
	value, err := s.redis.Get(ctx, key).Result()
	if errors.Is(err, redis.Nil) {
		return "", nil
	}
	return value, err
}

// table reads a table. It is nil if there is none.
func (s *store) table(ctx context.Context, id string) (*table, error) {
	if id == "" {
		return nil, nil
	}
	value, err := s.lookUp(ctx, s.keys.table(id))
	if err != nil {
		return nil, err
	}
	return decodeTable(value)
}

// tables reads those of the tables that exist and that this version can read, in order.
func (s *store) tables(ctx context.Context, ids []string) ([]*table, error) {
	values, err := s.getEach(ctx, s.keys.table, ids)
	var tables []*table
	for _, value := range values {
		if t, _ := decodeTable(value); t != nil {
			tables = append(tables, t)
		}
	}
	return tables, err
}

// tableOf reads the table at which a user sits. It is nil if they have no seat.
func (s *store) tableOf(ctx context.Context, userID string) (*table, error) {
	id, err := s.lookUp(ctx, s.keys.seat(userID))
	if err != nil {
		return nil, err
	}
	t, err := s.table(ctx, id)
	if t == nil || !t.holds(userID) {
		return nil, err
	}
	return t, nil
}

// publish wakes the streams that follow any of the topics, on every replica.
func (s *store) publish(ctx context.Context, topics ...string) error {
	return s.redis.Do(ctx, s.redis.PublishCommand(), s.keys.news(), strings.Join(topics, " ")).Err()
}

// alone does a chore unless another replica is at it. That only saves work: commits keep a chore right
// even when a slow one outlasts its lease.
func (s *store) alone(ctx context.Context, chore string, do func() error) error {
	lease := s.keys.lease(chore)
	if mine, err := s.redis.SetNX(ctx, lease, formatVersion, leaseTime).Result(); !mine {
		return err
	}
	failure := do()
	ctx, cancel := parting(ctx)
	defer cancel()
	return errors.Join(failure, s.redis.Del(ctx, lease).Err())
}

// parting returns a context for tidying up after ctx has ended. What it fails to tidy expires.
func parting(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
}

func score(time int64) string { return strconv.FormatInt(time, 10) }

type versioned interface {
	proto.Message
	GetVersion() uint32
}

func encode(message versioned) string {
	value, err := proto.Marshal(message)
	if err != nil {
		panic(err) // only text that is not UTF-8 fails, and gRPC lets none in
	}
	return string(value)
}

func decode(value string, into versioned) error {
	if err := proto.Unmarshal([]byte(value), into); err != nil {
		return fmt.Errorf("reading a stored %s: %w", proto.MessageName(into).Name(), err)
	}
	if version := into.GetVersion(); version > formatVersion {
		return fmt.Errorf("a stored %s has format %d, and this replica reads up to %d: upgrade it",
			proto.MessageName(into).Name(), version, formatVersion)
	}
	return nil
}

func decodeTable(value string) (*table, error) {
	if value == "" {
		return nil, nil
	}
	t := &table{&storedv1.LobbyTable{}}
	if err := decode(value, t.LobbyTable); err != nil {
		return nil, err
	}
	return t, nil
}
