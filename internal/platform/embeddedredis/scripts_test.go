package embeddedredis_test

import (
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

func TestScriptsRunAsOnRealRedis(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		for _, c := range []struct {
			script    string
			want      any
			complaint string
		}{
			{`return {KEYS[1] ~= nil, #ARGV, ARGV[1], 2.9, {'inner'}, false}`, []any{int64(1), int64(2), "\x00\xff", int64(2), []any{"inner"}, nil}, ""},
			{`return redis.call('GET', KEYS[1]) == false`, int64(1), ""},
			{`return redis.call('HMGET', KEYS[1], 'a', 'b')[2] == false`, int64(1), ""},
			{`return redis.call('SET', KEYS[1], 1798164769123).ok`, "OK", ""},
			{`return redis.call('SET', KEYS[1], ARGV[2] + 1798164769000)`, "OK", ""},
			{`return redis.call('GET', KEYS[1])`, "1798164769007", ""},
			{`return redis.call('EXISTS', KEYS[1]) + 1`, int64(2), ""},
			{`return string.sub(redis.pcall('RPUSH', KEYS[1], 1).err, 1, 9)`, "WRONGTYPE", ""},
			{`return redis.pcall('RPUSH', KEYS[1], 1)`, nil, "WRONGTYPE"},
			{`redis.call('RPUSH', KEYS[1], 1) return 1`, nil, "WRONGTYPE"},
			{`return`, nil, redis.Nil.Error()},
			{`return (`, nil, "compiling"},
			{`return math.max(unpack({1, 3, 2}))`, int64(3), ""},
		} {
			for range 2 { // by its text, and then by its digest
				got, err := redis.NewScript(c.script).Run(t.Context(), store, []string{store.Key("key")}, "\x00\xff", 7).Result()
				if c.complaint == "" {
					require.NoError(t, err, c.script)
				} else {
					require.ErrorContains(t, err, c.complaint, c.script)
				}
				require.Equal(t, c.want, got, c.script)
			}
		}
	})
}
