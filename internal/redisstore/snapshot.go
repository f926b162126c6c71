package redisstore

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/redis/go-redis/v9"
)

const snapshotVersion = 1

//go:embed dump.lua
var dumpScript string

// snapshot is the embedded store on disk, as JSON. Time stands still for it: a key has as long to live
// after a restart as it had before.
type snapshot struct {
	Version int        `json:"version"`
	Keys    []savedKey `json:"keys"`
}

// savedKey is the command that makes a key again.
type savedKey struct {
	Name    string   `json:"name"`
	Command string   `json:"command"`
	Values  [][]byte `json:"values"`
	TTL     int64    `json:"ttl_ms,omitempty"`
}

func dump(client *redis.Client) ([]savedKey, error) {
	rows, err := client.Eval(context.Background(), dumpScript, nil).Slice()
	if err != nil {
		return nil, err
	}
	keys := make([]savedKey, len(rows))
	for i, row := range rows {
		fields := row.([]any)
		keys[i] = savedKey{Name: fields[0].(string), Command: fields[1].(string), TTL: max(0, fields[2].(int64))}
		for _, value := range fields[3].([]any) {
			keys[i].Values = append(keys[i].Values, []byte(value.(string)))
		}
	}
	return keys, nil
}

type snapshotFile struct {
	path    string
	written [sha256.Size]byte
}

// write replaces the file whole or not at all, and leaves the disk of an idle server alone.
func (f *snapshotFile) write(keys []savedKey) error {
	text, err := json.Marshal(snapshot{snapshotVersion, keys})
	if err != nil {
		return err
	}
	sum := sha256.Sum256(text)
	if sum == f.written {
		return nil
	}
	draft, err := os.OpenFile(f.path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = draft.Write(text)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), f.path); err != nil {
		return err
	}
	f.written = sum
	return nil
}

func (f *snapshotFile) restore(client *redis.Client) error {
	text, err := os.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var saved snapshot
	err = json.Unmarshal(text, &saved)
	switch {
	case saved.Version > snapshotVersion:
		return fmt.Errorf("%s was written by a newer version of corazones; run that version", f.path)
	case err != nil || saved.Version < 1:
		return fmt.Errorf("%s is damaged; restore it, or remove it to start without the games in play", f.path)
	}
	ctx := context.Background()
	for _, key := range saved.Keys {
		command := []any{key.Command, key.Name}
		for _, value := range key.Values {
			command = append(command, value)
		}
		err := client.Do(ctx, command...).Err()
		if err == nil && key.TTL > 0 {
			err = client.PExpire(ctx, key.Name, time.Duration(key.TTL)*time.Millisecond).Err()
		}
		if err != nil {
			return fmt.Errorf("%s: key %q: %w", f.path, key.Name, err)
		}
	}
	return nil
}
