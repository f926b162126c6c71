package app

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/corazones-online/corazones/internal/redisstore"
	"github.com/corazones-online/corazones/internal/sqlstore"
)

// openStores connects to the stores that this process's roles use, and no others.
func (a *App) openStores(ctx context.Context) error {
	c := &a.config
	if c.whole() {
		// With real stores the directory would hold only the admin socket, and a process can do without that.
		if err := a.ownDataDir(); err != nil && (c.Redis == "" || c.Database == "") {
			return fmt.Errorf("--data-dir: %w", err)
		}
	}
	for _, store := range []struct {
		flag string
		open func(context.Context) error
	}{{liveStore, a.openRedis}, {lastingStore, a.openSQL}} {
		if slices.ContainsFunc(c.services(), func(s service) bool { return s.store == store.flag }) {
			if err := store.open(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *App) ownDataDir() error {
	dir := a.config.Cluster.DataDir
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if locked, err := lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return fmt.Errorf("another corazones is using %s; stop it, or choose another directory", dir)
	}
	a.ownsDataDir = true
	a.atClose(lock.Unlock)
	return nil
}

func (a *App) openRedis(ctx context.Context) error {
	c := &a.config
	roots, err := certificates("redis-ca", c.RedisCA)
	if err != nil {
		return err
	}
	if c.Redis == "" {
		a.env.Redis, err = redisstore.OpenEmbedded(filepath.Join(c.Cluster.DataDir, "live.json"), a.env.Log)
	} else if a.env.Redis, err = redisstore.Open(ctx, c.Redis, c.RedisPrefix, roots); err != nil {
		err = fmt.Errorf("--redis: %w", err)
	}
	if err != nil {
		return err
	}
	a.atClose(a.env.Redis.Close)
	a.env.Redis.Measure(a.registry)
	return nil
}

func (a *App) openSQL(ctx context.Context) (err error) {
	c := &a.config
	if c.Database == "" {
		a.env.SQL, err = sqlstore.OpenSQLite(ctx, filepath.Join(c.Cluster.DataDir, "corazones.db"))
	} else if a.env.SQL, err = sqlstore.OpenPostgres(ctx, c.Database, c.DatabaseConnections); err != nil {
		err = fmt.Errorf("--database: %w", err)
	}
	if err != nil {
		return err
	}
	a.atClose(a.env.SQL.Close)
	return a.registry.Register(collectors.NewDBStatsCollector(a.env.SQL.DB, "corazones"))
}
