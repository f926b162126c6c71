//go:build linux

package chaos

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

// fault breaks something, and returns once it is mended.
type fault struct {
	name   string
	strike func(*world)
}

var (
	rollingRestart   = fault{"rolling restart", (*world).restartAll}
	lostReplies      = fault{"lost replies", (*world).loseReplies}
	cutSubscriptions = fault{"cut subscriptions", (*world).cutSubscriptions}
	postgresDown     = fault{"PostgreSQL down", (*world).stopPostgres}
	redisRestart     = fault{"Redis restart", func(w *world) { w.restartRedis(false) }}
	redisPowerCut    = fault{"Redis restart, file cut short", func(w *world) { w.restartRedis(true) }}
	primaryDeath     = fault{"kill a Redis primary", (*world).killPrimary}
	primaryFreeze    = fault{"pause a Redis primary", (*world).pausePrimary}
	slotMove         = fault{"slot move", (*world).moveSlots}
	// A planned switchover may lose nothing, so the checker is told of no failure.
	postgresSwitchover = fault{"PostgreSQL switchover", func(w *world) { w.postgres.Switchover() }}
	redisSwitchover    = fault{"planned Redis failover", func(w *world) { w.redis.Switchover() }}
	// Sentinel promotes the replica without stopping the primary's writes first.
	sentinelSwitchover = fault{"SENTINEL FAILOVER", func(w *world) { w.failRedis(w.redis.Switchover) }}
)

// roleFaults are kill -9 and a pause of each role.
func roleFaults() (faults []fault) {
	for _, role := range rig.RequiredRoles {
		faults = append(faults,
			fault{"kill " + role, func(w *world) { w.kill(pick(w, w.roles[role])) }},
			fault{"pause " + role, func(w *world) { w.pause(pick(w, w.roles[role])) }})
	}
	return faults
}

func (w *world) kill(s *rig.Server) {
	s.Kill()
	time.Sleep(w.between(0, time.Second))
	s.Start()
}

// pause outlasts the leases, and now and then in the long run the keepalives between roles too.
func (w *world) pause(s *rig.Server) {
	length := w.between(time.Second, 2*time.Second)
	if w.long {
		length = pick(w, []time.Duration{length, length, 4 * time.Second, 16 * time.Second})
	}
	s.Pause()
	time.Sleep(length)
	s.Resume()
}

func (w *world) restartAll() {
	for _, s := range w.roles.All() {
		s.Stop()
		s.Start()
	}
}

func (w *world) loseReplies() {
	w.toRating.LoseReply(pick(w, w.parties).people[0].userID) // that party's next result to come this way
	for range 3 {
		w.await(w.toGateway.LoseReply(""))
		if w.toRedis != nil {
			w.await(w.toRedis.LoseReply(":log:"))
			w.toRedis.LoseReply("{lobby}:receipt")
		} else {
			w.disconnect("normal")
		}
		time.Sleep(w.between(retryPause, 3*retryPause))
	}
}

func (w *world) cutSubscriptions() {
	w.rig.Await("a subscription to cut", func() error {
		if w.disconnect("pubsub") == 0 {
			return errors.New("there is none")
		}
		return nil
	})
	if w.toRedis != nil {
		time.Sleep(time.Second)
		w.toRedis.Stall("subscribe")
	}
}

// disconnect has Redis drop its clients of one type.
func (w *world) disconnect(kind string) (dropped int64) {
	for _, n := range w.redis.Nodes {
		dropped += n.Client.ClientKillByFilter(w.t.Context(), "type", kind).Val()
	}
	return dropped
}

// stopPostgres also replaces a table replica and a gateway meanwhile, which must come up without it.
func (w *world) stopPostgres() {
	length := 3 * time.Second
	if w.long {
		length = time.Minute
	}
	w.postgres.Kill()
	time.Sleep(length / 2)
	w.kill(pick(w, w.roles["table"]))
	w.kill(pick(w, w.roles["gateway"]))
	w.awaitPlay()
	time.Sleep(length / 2)
	w.postgres.Start()
}

// lag is how much a Redis failure is made to lose. Left to itself, on one machine, it would lose nothing.
func (w *world) lag() { time.Sleep(w.between(200*time.Millisecond, time.Second)) }

// restartRedis kills Redis and starts it from its append-only file. A power cut also takes the file's
// end. Without one the checker is told of no failure, since nothing may be lost.
func (w *world) restartRedis(powerCut bool) {
	n := w.redis.Nodes[0]
	if !powerCut {
		n.Kill()
		w.lag()
		n.Start()
		return
	}
	files, err := filepath.Glob(n.Client.ConfigGet(w.t.Context(), "dir").Val()["dir"] + "/appendonlydir/*.incr.aof")
	require.NoError(w.t, err)
	require.Len(w.t, files, 1)
	w.failRedis(func() {
		synced, err := os.Stat(files[0])
		require.NoError(w.t, err)
		w.lag()
		n.Kill()
		require.NoError(w.t, os.Truncate(files[0], synced.Size()))
		n.Start()
	})
}

// killPrimary lets a primary get ahead of its replica, kills it, and starts it again once it is replaced.
func (w *world) killPrimary() {
	ctx := w.t.Context()
	w.redis.Settle()
	primaries := w.redis.Primaries()
	primary := pick(w, primaries)
	replica := w.redis.ReplicaOf(primary)
	w.failRedis(func() {
		w.redis.Sync(primary)
		replica.Pause()
		require.NoError(w.t, primary.Client.ClientKillByFilter(ctx, "type", "replica").Err())
		w.lag()
		primary.Kill()
		replica.Resume()
		replica.AwaitPromotion()
		// It comes back believing that it is the primary, as it would in production. A client that has not
		// yet been told otherwise may write to it, so the failure lasts until all agree.
		primary.Start()
		w.redis.Settle()
	})
}

// pausePrimary is a lost machine: nothing is refused, and nothing answered. When it wakes, already
// replaced, it acknowledges the writes that were waiting for it.
func (w *world) pausePrimary() {
	w.redis.Settle()
	primary := pick(w, w.redis.Primaries())
	replica := w.redis.ReplicaOf(primary)
	w.failRedis(func() {
		w.redis.Sync(primary)
		primary.Pause()
		replica.AwaitPromotion()
		time.Sleep(w.between(time.Second, 8*time.Second))
		primary.Resume()
		w.redis.Settle()
	})
}

func (w *world) moveSlots() {
	w.redis.Settle()
	w.redis.MoveSlot("{lobby}")
	for range 8 {
		w.redis.MoveSlot(partitionKey(w.random.Uint32N(partitions), ""))
	}
}
