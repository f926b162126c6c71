package embeddedredis

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// liveJSON is the file in which stored format v1 has the live state: for each key, the command that makes it.
type liveJSON struct {
	Version int
	Keys    []jsonKey
}

type jsonKey struct {
	Name, Command string
	Values        [][]byte
	TTL           int64 `json:"ttl_ms"`
}

// importLiveJSON puts the file's keys, if there is one, in place of all that is saved, and then renames it.
// Only an older version writes such a file, so it is always the later of the two.
func (d *disk) importLiveJSON(ctx context.Context, path string) error {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var file liveJSON
	err = json.Unmarshal(text, &file)
	if file.Version > 1 {
		return fmt.Errorf("%s was written by a newer version of corazones; run that version", path)
	}
	changed, whole := map[string]*value{}, err == nil && file.Version == 1
	for name := range d.keys {
		changed[name] = nil
	}
	for _, key := range file.Keys {
		changed[key.Name] = key.value(d.clock)
		whole = whole && changed[key.Name] != nil
	}
	if !whole {
		return fmt.Errorf("%s is damaged; restore it, or remove it to start without the games in play", path)
	}
	// The keys must be on the disk before the file goes, and the file gone before they change.
	if err := cmp.Or(d.save(changed), d.saveClock(ctx)); err != nil {
		return fmt.Errorf("cannot import %s: %w", path, err)
	}
	if err := os.Rename(path, path+".imported"); err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	_ = dir.Sync() // Windows cannot
	return dir.Close()
}

// value is nil if the key is malformed.
func (k jsonKey) value(clock time.Duration) *value {
	form, known := map[string]struct {
		kind  string
		width int // how many values make an item
	}{"SET": {stringKind, 1}, "RPUSH": {listKind, 1}, "HSET": {hashKind, 2}, "SADD": {setKind, 1}, "ZADD": {sortedKind, 2}}[k.Command]
	if !known || len(k.Values) == 0 || len(k.Values)%form.width != 0 || k.TTL > math.MaxInt64/2/int64(time.Millisecond) {
		return nil
	}
	var items [][2]string
	for values := range slices.Chunk(k.Values, form.width) {
		first, last := string(values[0]), string(values[form.width-1])
		switch form.kind {
		case stringKind, listKind:
			items = append(items, [2]string{"", first})
		case hashKind:
			items = append(items, [2]string{first, last})
		case setKind:
			items = append(items, [2]string{first, ""})
		case sortedKind:
			if score, err := strconv.ParseFloat(first, 64); err != nil || math.IsNaN(score) {
				return nil
			}
			items = append(items, [2]string{last, first})
		}
	}
	v := newValue(form.kind, items, 0)
	if k.TTL > 0 {
		v.expiry = clock + time.Duration(k.TTL)*time.Millisecond
	}
	return &v
}
