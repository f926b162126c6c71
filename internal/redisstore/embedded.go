package redisstore

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
	"google.golang.org/grpc/test/bufconn"
)

const (
	saveInterval = 2 * time.Second
	// The pipes are buffered because a client writes a whole pipeline before it reads any reply.
	pipeBuffer = 128 << 10
)

// embedded is miniredis behind in-memory pipes, so no other program can reach it.
type embedded struct {
	server *miniredis.Miniredis
	pipes  *bufconn.Listener
	saver  *redis.Client
	file   snapshotFile

	serving, saving sync.WaitGroup
	stopSaving      context.CancelFunc
}

// OpenEmbedded starts a Redis inside this process. It resumes from the file at path, and saves itself
// there every two seconds and when closed. It keeps strings, lists, hashes, sets and sorted sets.
func OpenEmbedded(path string, log *slog.Logger) (*Store, error) {
	e := &embedded{server: miniredis.NewMiniRedis(), pipes: bufconn.Listen(pipeBuffer), file: snapshotFile{path: path}}
	first, err := e.server.Dial() // starts the server without a socket
	if err != nil {
		return nil, err
	}
	_ = first.Close()

	e.serving.Go(func() {
		for conn, err := e.pipes.Accept(); err == nil; conn, err = e.pipes.Accept() {
			e.server.Server().ServeConn(conn)
		}
	})
	e.saver = e.connect()
	if err := e.file.restore(e.saver); err != nil {
		return nil, errors.Join(err, e.shutDown())
	}
	ctx, stop := context.WithCancel(context.Background())
	e.stopSaving = stop
	e.saving.Go(func() { e.keep(ctx, log) })
	return &Store{UniversalClient: e.connect(), prefix: DefaultPrefix, embedded: e}, nil
}

func (e *embedded) connect() *redis.Client {
	return redis.NewClient(&redis.Options{
		Dialer:   func(ctx context.Context, _, _ string) (net.Conn, error) { return e.pipes.DialContext(ctx) },
		Protocol: 2, PoolSize: 4, PoolTimeout: time.Minute, ReadTimeout: time.Minute,
		DisableIdentity: true, MaintNotificationsConfig: new(noMaintenance),
	})
}

// keep saves the store, and expires its keys, which miniredis does only when told how much time has passed.
func (e *embedded) keep(ctx context.Context, log *slog.Logger) {
	ticker := time.NewTicker(saveInterval)
	defer ticker.Stop()
	for last := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			e.server.FastForward(now.Sub(last))
			last = now
			if err := e.save(); err != nil {
				log.Error("cannot save the games in play", "error", err)
			}
		}
	}
}

func (e *embedded) save() error {
	keys, err := dump(e.saver)
	if err != nil {
		return err
	}
	return e.file.write(keys)
}

func (e *embedded) close() error {
	e.stopSaving()
	e.saving.Wait()
	return errors.Join(e.save(), e.shutDown())
}

func (e *embedded) shutDown() error {
	err := errors.Join(e.saver.Close(), e.pipes.Close())
	e.serving.Wait()
	e.server.Close()
	return err
}
