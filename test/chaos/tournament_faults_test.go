//go:build linux

package chaos

import (
	"hash/crc32"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

// circuitFault chooses its moment, breaks something, and returns once that is mended.
type circuitFault struct {
	name   string
	strike func(*circuit)
}

var (
	killEveryClub = asAGameEnds(fault{"kill every club replica", func(w *world) { w.killAll(w.roles["club"]) }})

	// The replica has missed the end of a game, which club may have counted.
	failOverAsAGameEnds = circuitFault{"kill the Redis primary, whose replica is behind", func(c *circuit) {
		c.failRedis(func() { c.redis.FailOver(c.awaitGameEnd, c.lag) })
	}}

	emptyRedis = circuitFault{"empty Redis", func(c *circuit) {
		c.inMidGame(func(string) {
			for _, n := range c.redis.Primaries() {
				require.NoError(c.t, n.Client.FlushAll(c.t.Context()).Err())
			}
		})
	}}

	// Lobby still has this game's table.
	loseOneLog = circuitFault{"lose one game's log", func(c *circuit) {
		c.inMidGame(func(tableID string) {
			key, owner := partitionKey(crc32.ChecksumIEEE([]byte(tableID))%partitions, "log:"+tableID), c.redis.Primaries()[0]
			if len(c.redis.Primaries()) > 1 {
				owner = c.redis.Owner(key)
			}
			require.NoError(c.t, owner.Client.Del(c.t.Context(), key).Err())
		})
	}}
)

// asAGameEnds strikes while a result is counted, and perhaps a round is ended and the next one seated.
func asAGameEnds(f fault) circuitFault {
	return circuitFault{f.name, func(c *circuit) {
		c.awaitGameEnd()
		time.Sleep(c.between(0, 30*time.Millisecond))
		f.strike(c.world)
	}}
}

func killAsAGameEnds(roles ...string) circuitFault {
	return asAGameEnds(fault{"kill " + strings.Join(roles, ", "), func(w *world) {
		var servers []*rig.Server
		for _, role := range roles {
			servers = append(servers, pick(w, w.roles[role]))
		}
		w.killAll(servers)
	}})
}

func (w *world) killAll(servers []*rig.Server) {
	for _, s := range servers {
		s.Kill()
	}
	time.Sleep(w.between(0, time.Second))
	for _, s := range servers {
		s.Launch()
	}
}

func (c *circuit) awaitGameEnd() {
	select {
	case <-c.gameEnded:
	case <-c.stopped:
	}
}

// inMidGame has Redis lose data while an entrant holds a move back, so that their game is sure to be in play.
func (c *circuit) inMidGame(lose func(tableID string)) {
	c.redis.Settle()
	select {
	case tableID := <-c.aboutToMove:
		c.lost[tableID] = time.Now()
		c.failRedis(func() { lose(tableID) })
		select {
		case c.released <- struct{}{}:
		case <-c.stopped:
		}
	case <-c.stopped:
	}
}
