package live

import (
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/services/table/internal/bots"
	"github.com/corazones-online/corazones/services/table/internal/game"
	"github.com/corazones-online/corazones/services/table/internal/gamelog"
)

// shared is what all the tables of a replica use.
type shared struct {
	store      *gamelog.Store
	bots       *bots.Bots
	goroutines *group
	metrics    *metrics
	log        *slog.Logger
	warnings   rate.Sometimes // an outage fails every table alike
	started    time.Time
	draining   func() bool
	ended      func(*game.Game)
}

func newShared(env role.Env, store *gamelog.Store, bots *bots.Bots, ended func(*game.Game)) *shared {
	return &shared{
		store: store, bots: bots, goroutines: newGroup(), metrics: newMetrics(env.Metrics),
		log: env.Log, warnings: rate.Sometimes{Interval: 10 * time.Second}, started: store.Now(), draining: env.Draining, ended: ended,
	}
}

// table is one game on this replica, in three parts. Each has a lock of its own, and they are taken in this order.
type table struct {
	copy     *gameCopy // the state
	driver   *driver   // the moves that no call brings
	audience *audience // the streams

	// Guarded by the cache's lock.
	users    int
	lastUsed time.Time
}

// newTable connects the parts: it says what follows from each change of the copy.
func newTable(tableID string, s *shared) *table {
	t := &table{copy: newCopy(tableID, s), audience: &audience{game: notStarted, now: s.store.Now}}
	t.driver = &driver{shared: s, copy: t.copy, audience: t.audience}
	t.copy.onStep = func(step *game.Step) {
		t.audience.tell(step)
		t.driver.setAlarm()
	}
	t.copy.onReplace = func(g *game.Game) {
		t.audience.restart(g)
		t.driver.setAlarm()
	}
	// What a commit has made due is left to the replica that committed it.
	t.copy.onCommit = func(step *game.Step) {
		s.metrics.count(step)
		if step.BotMove() != nil {
			t.driver.wake(playBots)
		} else if step.Entry.GetActor() == storedv1.Actor_ACTOR_CLOCK { // the same deadline may be other seats' too
			t.driver.wake(runClock)
		}
		if step.Ended() {
			s.ended(&step.Game)
		}
	}
	t.copy.onDoubt = func() { t.driver.wake(reread) }
	return t
}
