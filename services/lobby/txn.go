package lobby

import (
	"context"
	_ "embed"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
)

//go:embed commit.lua
var commitSource string

var commitScript = redisstore.NewScript(commitSource)

// txn is one attempt at a change. It notes the strings that it reads and queues its writes, so it does
// not see those writes itself.
type txn struct {
	ctx   context.Context
	store *store

	readKeys, readValues []string
	writeKeys            []string
	writeArgs            []any
	topics               []string
}

// transact calls decide until what it read is still true at the commit. decide must have no effect but
// through its txn. If it fails nothing is written, and its error too rests on one consistent reading.
func (s *store) transact(ctx context.Context, decide func(*txn) error) error {
	for attempt := 1; ; attempt++ {
		tx := &txn{ctx: ctx, store: s}
		verdict := decide(tx)
		finish := tx.commit
		if verdict != nil || len(tx.writeKeys) == 0 {
			finish = tx.confirm
		}
		switch stands, err := finish(); {
		case err != nil:
			return err
		case stands:
			return verdict
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(time.Duration(min(attempt, 20)) * time.Millisecond)):
		}
	}
}

// get reads a string, which is empty if absent.
func (tx *txn) get(key string) (string, error) {
	if i := slices.Index(tx.readKeys, key); i >= 0 {
		return tx.readValues[i], nil
	}
	value, err := tx.store.lookUp(tx.ctx, key)
	if err == nil {
		tx.readKeys, tx.readValues = append(tx.readKeys, key), append(tx.readValues, value)
	}
	return value, err
}

// table reads a table. It is nil if there is none.
func (tx *txn) table(id string) (*table, error) {
	value, err := tx.get(tx.store.keys.table(id))
	if err != nil {
		return nil, err
	}
	return decodeTable(value)
}

// do queues a command on one key.
func (tx *txn) do(command, key string, args ...any) {
	tx.writeKeys = append(tx.writeKeys, key)
	tx.writeArgs = append(append(tx.writeArgs, len(args), command), args...)
}

// expire queues the end of a key after a span.
func (tx *txn) expire(key string, life time.Duration) {
	tx.do("PEXPIRE", key, tx.store.span(life).Milliseconds())
}

// announce has the commit publish topics.
func (tx *txn) announce(topics ...string) { tx.topics = append(tx.topics, topics...) }

func (tx *txn) commit() (bool, error) {
	s := tx.store
	if len(tx.topics) > 0 {
		slices.Sort(tx.topics)
		tx.do(s.redis.PublishCommand(), s.keys.news(), strings.Join(slices.Compact(tx.topics), " "))
	}
	args := []any{len(tx.readKeys)}
	for _, value := range tx.readValues {
		args = append(args, value)
	}
	keys := slices.Concat([]string{s.keys.receipt(ids.New())}, tx.readKeys, tx.writeKeys)
	return commitScript.Run(tx.ctx, s.redis, keys, append(args, tx.writeArgs...)...).Bool()
}

// confirm reports whether all that was read holds at one instant.
func (tx *txn) confirm() (bool, error) {
	if len(tx.readKeys) < 2 {
		return true, nil
	}
	values, err := tx.store.get(tx.ctx, tx.readKeys...)
	return slices.Equal(values, tx.readValues), err
}
