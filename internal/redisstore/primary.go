package redisstore

import (
	"context"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const primaryInterval = time.Second

var runID = regexp.MustCompile(`(?m)^run_id:\w+`)

// followPrimary closes every connection whenever one of them leads to a replica, or to another server than
// before. A planned failover closes none, so subscriptions and readers would stay on the demoted server,
// where no script counts them and what they read is late. info is the server's first answer to INFO.
func followPrimary(client redis.UniversalClient, dial *dialer, info string) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var following sync.WaitGroup
	following.Go(func() {
		ticker := time.NewTicker(primaryInterval)
		defer ticker.Stop()
		for last := runID.FindString(info); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			info, err := client.Info(ctx, "server", "replication").Result()
			if server := runID.FindString(info); err == nil && (server != last || strings.Contains(info, "\nrole:slave")) {
				last = server
				dial.closeAll()
			}
		}
	})
	return func() {
		cancel()
		dial.closeAll() // a question to a server that hangs would hold the stop up
		following.Wait()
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
