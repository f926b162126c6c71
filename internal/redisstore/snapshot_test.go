package redisstore_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/redisstore"
)

// A file is either refused and left alone, or opened as a store that can be saved and opened again.
func FuzzSavedStore(f *testing.F) {
	for _, seed := range []string{
		`{"version":1,"keys":[{"name":"a","command":"SET","values":["MQ=="],"ttl_ms":600000}]}`,
		`{"version":1,"keys":[{"name":"a","command":"RPUSH","values":["AP8=",""]},{"name":"b","command":"SADD","values":["YQ=="]}]}`,
		`{"version":1,"keys":[{"name":"a","command":"HSET","values":["YQ==","Yg=="]},{"name":"b","command":"ZADD","values":["aW5m","YQ=="]}]}`,
		`{"version":1,"keys":[{"name":"a","command":"SET","values":["MQ=="]},{"name":"a","command":"RPUSH","values":["MQ=="]}]}`,
		`{"version":1,"keys":[{"name":"a","command":"ZADD","values":["bmFu","YQ=="],"ttl_ms":9223372036854775807}]}`,
		`{"version":1,"keys":[{"name":"a","command":"SET","values":[null],"ttl_ms":-1},null]}`,
		`{"version":1,"keys":null}`, `{"version":2}`, `{"version":1,"keys":[{"na`, `null`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		path := filepath.Join(t.TempDir(), "live.json")
		require.NoError(t, os.WriteFile(path, content, 0o600))
		store, err := redisstore.OpenEmbedded(path, quiet)
		if err != nil {
			require.ErrorContains(t, err, path)
			after, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, content, after)
			return
		}
		require.NoError(t, store.Close())
		require.NoError(t, openEmbedded(t, path).Close())
	})
}
