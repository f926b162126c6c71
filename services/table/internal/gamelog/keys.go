package gamelog

import (
	"fmt"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
)

// partitionsKey holds the number of partitions, on which every other key's name depends.
const partitionsKey = "table:partitions"

// A Schedule is a sorted set of table ids in each partition, by when some replica should next act on each.
type Schedule string

// Deadlines is the schedule of the games in play.
const Deadlines Schedule = "deadlines"

// Outbox is the schedule of the ended games that a role has yet to confirm.
func Outbox(role string) Schedule { return Schedule("outbox:" + role) }

// keys names everything of one partition. They share a hash tag, so one script can change them all, and
// Redis Cluster spreads the partitions.
type keys struct {
	prefix      string
	undelivered string // a sorted set of the games in an outbox, by when they were first due
	setAside    string // a set of the games whose result a role has refused
	channel     string // each committed entry, after its table's id and the position that it follows
}

func newKeys(redis *redisstore.Store, partition int) keys {
	prefix := redis.Key(fmt.Sprintf("table:{t%d}:", partition))
	return keys{prefix: prefix, undelivered: prefix + "undelivered", setAside: prefix + "set-aside", channel: prefix + "entries"}
}

// log is a list of a game's entries.
func (k *keys) log(tableID string) string      { return k.prefix + "log:" + tableID }
func (k *keys) schedule(which Schedule) string { return k.prefix + string(which) }
