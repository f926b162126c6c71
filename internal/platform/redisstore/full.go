package redisstore

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

// IsFull reports whether Redis refused a write because it has reached its maxmemory.
func IsFull(err error) bool { return redis.IsOOMError(err) }

type evenIfFullKey struct{}

// EvenIfFull returns a context in which a Script may write to a full Redis. It is for the small writes
// without which nothing would ever be freed, such as a game's last entry.
func EvenIfFull(ctx context.Context) context.Context {
	return context.WithValue(ctx, evenIfFullKey{}, true)
}

// Script is a Lua script that heeds EvenIfFull.
type Script struct{ plain, evenIfFull *redis.Script }

// NewScript returns the script with a source.
func NewScript(source string) Script {
	return Script{redis.NewScript(source), redis.NewScript("#!lua flags=allow-oom\n" + source)}
}

// Run runs the script.
func (s Script) Run(ctx context.Context, store *Store, keys []string, args ...any) *redis.Cmd {
	// The embedded store has no maxmemory, and does not read a script's flags.
	if store.embedded == nil && ctx.Value(evenIfFullKey{}) != nil {
		return s.evenIfFull.Run(ctx, store, keys, args...)
	}
	return s.plain.Run(ctx, store, keys, args...)
}

var setIfAbsent = NewScript(`redis.call('SET', KEYS[1], ARGV[1], 'NX') return redis.call('GET', KEYS[1])`)

// GetOrSet returns a string's value, which it first sets if there is none. It works on a full Redis, and
// writes nothing if the key exists.
func (s *Store) GetOrSet(ctx context.Context, key, value string) (string, error) {
	stored, err := s.Get(ctx, key).Result()
	if errors.Is(err, redis.Nil) {
		return setIfAbsent.Run(EvenIfFull(ctx), s, []string{key}, value).Text()
	}
	return stored, err
}
