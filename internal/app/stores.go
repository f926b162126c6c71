package app

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/corazones-online/corazones/internal/platform/datadir"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// openStores connects to the stores that this process's roles use, and no others.
func (a *App) openStores(ctx context.Context) error {
	c := &a.config
	a.disk = sqlstore.NewDiskHealth(a.env.Log, a.registry)
	if c.allInOne() {
		// With real stores the directory may hold only the admin socket, and a process can do without that.
		if unlock, err := datadir.Lock(c.Cluster.DataDir); err == nil {
			a.ownsDataDir = true
			a.atClose(unlock)
		} else if c.Redis == "" || c.Database == "" || c.hasDomain() {
			return fmt.Errorf("--data-dir: %w", err)
		}
	}
	uses := func(store string) bool {
		return slices.ContainsFunc(c.services(), func(s roleSpec) bool { return s.store == store })
	}
	// SQL comes first, because the embedded Redis keeps its keys there.
	if uses(sqlStore) {
		if err := a.openSQL(ctx); err != nil {
			return err
		}
	}
	if uses(redisStore) {
		return a.openRedis(ctx)
	}
	return nil
}

func (a *App) openRedis(ctx context.Context) error {
	c := &a.config
	roots, err := Certificates("redis-ca", c.RedisCA)
	if err != nil {
		return err
	}
	if c.Redis == "" {
		a.env.Redis, err = a.openEmbeddedRedis(ctx)
	} else if a.env.Redis, err = redisstore.Open(ctx, c.Redis, c.RedisPrefix, roots, a.env.Log); err != nil {
		err = fmt.Errorf("--redis: %w", err)
	}
	if err != nil {
		return err
	}
	a.atClose(a.env.Redis.Close)
	a.env.Redis.Measure(a.registry)
	return nil
}

func (a *App) openEmbeddedRedis(ctx context.Context) (_ *redisstore.Store, err error) {
	db := a.env.SQL
	if a.config.Database != "" {
		if db, err = a.openSQLite(ctx, datadir.LiveDatabase); err != nil {
			return nil, err
		}
	}
	return redisstore.OpenEmbedded(ctx, db, filepath.Join(a.config.Cluster.DataDir, datadir.LiveJSON))
}

func (a *App) openSQL(ctx context.Context) (err error) {
	c := &a.config
	if c.Database == "" {
		a.env.SQL, err = a.openSQLite(ctx, datadir.Database)
	} else if a.env.SQL, err = sqlstore.OpenPostgres(ctx, c.Database, c.DatabaseConnections); err == nil {
		a.atClose(a.env.SQL.Close)
	} else {
		err = fmt.Errorf("--database: %w", err)
	}
	if err != nil {
		return err
	}
	return a.registry.Register(collectors.NewDBStatsCollector(a.env.SQL.DB, "corazones"))
}

func (a *App) openSQLite(ctx context.Context, name string) (*sqlstore.DB, error) {
	db, err := sqlstore.OpenSQLite(ctx, filepath.Join(a.config.Cluster.DataDir, name))
	if err != nil {
		return nil, err
	}
	a.atClose(db.Close)
	a.disk.Watch(db)
	return db, nil
}
