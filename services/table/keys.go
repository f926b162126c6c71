package table

import (
	"fmt"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
)

// partitionsKey holds the number of partitions, on which every other key's name depends.
const partitionsKey = "table:partitions"

// A schedule is a sorted set of table ids, by when some replica should next act on each.
type schedule int

const (
	deadlines schedule = iota
	lobbyOutbox
	ratingOutbox
)

// keys names everything of one partition. They share a hash tag, so one script can change them all, and
// Redis Cluster spreads the partitions.
type keys struct {
	logPrefix   string    // then a table's id: a list of entries
	schedules   [3]string // by schedule
	undelivered string    // a sorted set of the games in an outbox, by when they were first due
	setAside    string    // a set of the games that rating has refused
	channel     string    // each committed entry, after its table's id and the position that it follows
}

func newKeys(redis *redisstore.Store, partition int) keys {
	name := func(name string) string { return redis.Key(fmt.Sprintf("table:{t%d}:%s", partition, name)) }
	return keys{
		logPrefix:   name("log:"),
		schedules:   [3]string{deadlines: name("deadlines"), lobbyOutbox: name("outbox:lobby"), ratingOutbox: name("outbox:rating")},
		undelivered: name("undelivered"),
		setAside:    name("set-aside"),
		channel:     name("entries"),
	}
}

func (k *keys) log(tableID string) string { return k.logPrefix + tableID }
