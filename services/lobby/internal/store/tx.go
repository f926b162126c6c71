package store

import (
	"cmp"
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

// Tx is one attempt at a change. It notes the strings that it reads and queues its writes, of which it
// sees only those made by put. Once a read has failed every key reads as absent, and the change ends with
// that error, whatever was decided.
type Tx struct {
	client
	ctx context.Context
	err error

	readKeys, readValues []string
	writeKeys            []string
	writeArgs            []any
	topics               []string
	putValues            map[string]string // by key
}

// transact calls decide until what it read is still true at the commit. decide must have no effect but
// through its Tx. If it fails nothing is written, and its error too rests on one consistent reading.
func (c client) transact(ctx context.Context, decide func(*Tx) error) error {
	for attempt := 1; ; attempt++ {
		tx := &Tx{client: c, ctx: ctx}
		failure := decide(tx)
		failure = cmp.Or(tx.err, failure)
		finish := tx.commit
		if failure != nil || len(tx.writeKeys) == 0 {
			finish = tx.confirm
		}
		if unchanged, err := finish(); err != nil || unchanged {
			return cmp.Or(err, failure)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(time.Duration(min(attempt, 20)) * time.Millisecond)):
		}
	}
}

// read returns a string, which is empty if absent, and makes the commit depend on it.
func (tx *Tx) read(key string) (value string) {
	if tx.err != nil {
		return ""
	}
	if value, ok := tx.putValues[key]; ok {
		return value
	}
	if i := slices.Index(tx.readKeys, key); i >= 0 {
		return tx.readValues[i]
	}
	if value, tx.err = tx.get(tx.ctx, key); tx.err == nil {
		tx.readKeys, tx.readValues = append(tx.readKeys, key), append(tx.readValues, value)
	}
	return value
}

// write queues a command on one key.
func (tx *Tx) write(command, key string, args ...any) {
	tx.writeKeys = append(tx.writeKeys, key)
	tx.writeArgs = append(append(tx.writeArgs, len(args), command), args...)
}

// put sets a string, or deletes it if the value is empty, so that later reads see it. That lets one change
// free a seat and then take another, or save a table twice.
func (tx *Tx) put(key, value string, options ...any) {
	if value == "" {
		tx.write("DEL", key)
	} else {
		tx.write("SET", key, append([]any{value}, options...)...)
	}
	if tx.putValues == nil {
		tx.putValues = map[string]string{}
	}
	tx.putValues[key] = value
}

func (tx *Tx) expire(key string, life time.Duration) { tx.write("PEXPIRE", key, life.Milliseconds()) }

// announce has the commit publish a topic.
func (tx *Tx) announce(topic string) { tx.topics = append(tx.topics, topic) }

// commit runs the writes, and reports false instead if something that was read has changed.
func (tx *Tx) commit() (bool, error) {
	if len(tx.topics) > 0 {
		slices.Sort(tx.topics)
		tx.write(tx.redis.PublishCommand(), tx.keys.news(), strings.Join(slices.Compact(tx.topics), " "))
	}
	args := []any{len(tx.readKeys)}
	for _, value := range tx.readValues {
		args = append(args, value)
	}
	keys := slices.Concat([]string{tx.keys.receipt(ids.New())}, tx.readKeys, tx.writeKeys)
	return commitScript.Run(tx.ctx, tx.redis, keys, append(args, tx.writeArgs...)...).Bool()
}

// confirm reports whether all that was read holds at one instant.
func (tx *Tx) confirm() (bool, error) {
	if len(tx.readKeys) < 2 {
		return true, nil
	}
	values, err := tx.getAll(tx.ctx, tx.readKeys...)
	return slices.Equal(values, tx.readValues), err
}
