package redisstore

import (
	"context"
	"errors"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/time/rate"
)

const primaryInterval = time.Second

var runID = regexp.MustCompile(`(?m)^run_id:\w+`)

// primaryWatcher closes every connection whenever one of them leads to a replica, or to another server than the
// rest. A planned failover closes none, so subscriptions and readers would stay on the demoted server,
// where no script counts them and what they read is late.
type primaryWatcher struct {
	dial      *dialer
	log       *slog.Logger
	sometimes rate.Sometimes

	server atomic.Value // the run_id of the last that answered
	redial atomic.Bool
}

// onConnect asks each new connection where it leads, since an address that is moving can lead to both
// servers, and a subscription cannot be asked later.
func (w *primaryWatcher) onConnect(ctx context.Context, conn *redis.Conn) error {
	info, err := conn.Info(ctx, "server", "replication").Result()
	w.note(info)
	if _, refused := errors.AsType[redis.Error](err); refused { // a Sentinel may refuse, and Open reports a server that does
		return nil
	}
	return err
}

// note takes an answer to INFO. One without a role is a Sentinel's, or a failure.
func (w *primaryWatcher) note(info string) {
	if !strings.Contains(info, "\nrole:") {
		return
	}
	server, replica := runID.FindString(info), strings.Contains(info, "\nrole:slave")
	if replica {
		w.sometimes.Do(func() {
			w.log.Warn("--redis leads to a replica, so this process reconnects each second; unless a failover is under way, give the primary's address")
		})
	}
	if last := w.server.Swap(server); replica || last != nil && last != "" && last != server {
		w.redial.Store(true)
	}
}

func (w *primaryWatcher) start(client redis.UniversalClient) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	watching.Go(func() {
		for tick := time.Tick(primaryInterval); ; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
			}
			w.note(client.Info(ctx, "server", "replication").Val()) // the roles' own work reports a Redis that is down
			if w.redial.Swap(false) {
				w.dial.closeAll()
			}
		}
	})
	return func() {
		cancel()
		w.dial.closeAll() // a question to a server that hangs would hold the stop up
		watching.Wait()
	}
}

// primaryOf returns the Cluster node that serves a key or a channel, as far as the client knows. Outside
// a Cluster it returns the client itself.
func (s *Store) primaryOf(ctx context.Context, key string) redis.UniversalClient {
	if cluster, ok := s.UniversalClient.(*redis.ClusterClient); ok {
		if node, err := cluster.MasterForKey(ctx, key); err == nil {
			return node
		}
	}
	return s.UniversalClient
}
