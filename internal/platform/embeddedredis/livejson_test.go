package embeddedredis_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

const everyKind = `{"version":1,"keys":[{"name":"string","command":"SET","values":["MQ=="],"ttl_ms":7200000},
	{"name":"list","command":"RPUSH","values":["AP8=",""]},{"name":"set","command":"SADD","values":["YQ=="]},
	{"name":"hash","command":"HSET","values":["YQ==","Yg=="]},{"name":"zset","command":"ZADD","values":["aW5m","YQ==","MC41","Yg=="]}]}`

func TestLiveJSONIsImportedOnceInPlaceOfWhatWasThere(t *testing.T) {
	t.Parallel()
	s := open(t, t.TempDir())
	require.NoError(t, s.runAll([]any{"SET", "stale", 1}, []any{"RPUSH", "list", "stale"}))
	s.close()
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, "live.json"), []byte(everyKind), 0o600))

	s = open(t, s.dir)
	want := map[string]string{
		"string": `string "1" for 2 h`, "list": `list ["\x00\xff" ""] for 0 h`, "set": `set ["a"] for 0 h`,
		"hash": `hash ["a" "b"] for 0 h`, "zset": `zset ["b" "0.5" "a" "inf"] for 0 h`,
	}
	require.Equal(t, want, s.contents())
	require.NoError(t, s.Del(t.Context(), "set").Err())
	s.close()
	delete(want, "set")
	require.Equal(t, want, open(t, s.dir).contents())
}

func TestALiveJSONThatCannotBeReadStopsTheStart(t *testing.T) {
	t.Parallel()
	for content, complaint := range map[string]string{
		`{"version":2,"keys":{}}`: "newer version", `{"vers`: "damaged", ``: "damaged",
		`{"version":1,"keys":[{"name":"a","command":"HSET","values":["YQ=="]}]}`: "damaged",
	} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "live.json"), []byte(content), 0o600))
		_, err := tryOpen(t, dir)
		require.ErrorContains(t, err, complaint)
	}
}

// A file is either refused and left alone, or imported as a store that opens again.
func FuzzLiveJSON(f *testing.F) {
	for _, seed := range []string{
		everyKind,
		`{"version":1,"keys":[{"name":"a","command":"SET","values":["MQ=="]},{"name":"a","command":"RPUSH","values":["MQ=="]}]}`,
		`{"version":1,"keys":[{"name":"a","command":"ZADD","values":["bmFu","YQ=="]}]}`,
		`{"version":1,"keys":[{"name":"a","command":"SET","values":["MQ=="],"ttl_ms":9223372036854775807}]}`,
		`{"version":1,"keys":[{"name":"a","command":"SET","values":[null],"ttl_ms":-1},null]}`,
		`{"version":1,"keys":null}`, `{"version":2}`, `{"version":1,"keys":[{"na`, `null`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		dir := t.TempDir()
		path := filepath.Join(dir, "live.json")
		require.NoError(t, os.WriteFile(path, content, 0o600))
		s, err := tryOpen(t, dir)
		if err != nil {
			require.ErrorContains(t, err, path)
			after, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, content, after)
			return
		}
		s.close()
		open(t, dir)
	})
}
