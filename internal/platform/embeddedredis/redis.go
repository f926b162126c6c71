// Package embeddedredis is a Redis inside this process that keeps what it has acknowledged in SQLite.
//
// miniredis is the working copy. One goroutine runs every command on it, a batch at a time (batch.go), and
// writes what the batch changed in one transaction (disk.go). Only then does anybody get a reply or a
// message, so nobody ever sees what a kill could take back.
package embeddedredis

import (
	"context"
	"net"
	"sync"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
	"google.golang.org/grpc/test/bufconn"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// The pipes are buffered because a client writes a whole pipeline before it reads any reply.
const pipeBuffer = 128 << 10

// Redis keeps strings, lists, hashes, sets and sorted sets. It is behind in-memory pipes, so no other
// program can reach it.
type Redis struct {
	memory  *miniredis.Miniredis
	pipes   *bufconn.Listener
	disk    *disk
	effects effects

	loads, madeAtLoad int

	calls   chan *call
	closing chan struct{}

	serving, working sync.WaitGroup
}

// Open resumes from the tables in a SQLite database. If there is a live.json at the path, it takes their
// place. The database must stay open until Close.
func Open(ctx context.Context, db *sqlstore.DB, liveJSON string) (*Redis, error) {
	r := &Redis{memory: miniredis.NewMiniRedis(), pipes: bufconn.Listen(pipeBuffer), calls: make(chan *call), closing: make(chan struct{})}
	var err error
	if r.disk, err = openDisk(ctx, db); err != nil {
		return nil, err
	}
	if err := r.disk.importLiveJSON(ctx, liveJSON); err != nil {
		return nil, err
	}
	r.load()
	first, err := r.memory.Dial() // starts the server without a socket
	if err != nil {
		return nil, err
	}
	_ = first.Close()
	commands := r.memory.Server()
	scripts := newScripts(commands)
	commands.SetPreHook(func(peer *server.Peer, command string, args ...string) (answered bool) {
		return scripts.intercept(peer, command, args) || !commands.IsReadOnlyCommand(command) && r.effects.note(peer, command, args)
	})
	r.serving.Go(func() {
		for conn, err := r.pipes.Accept(); err == nil; conn, err = r.pipes.Accept() {
			commands.ServeConn(conn)
		}
	})
	r.working.Go(r.work)
	return r, nil
}

// load gives miniredis a new database with the saved keys. It cannot drop the old one, so that is blanked.
func (r *Redis) load() {
	r.loads, r.madeAtLoad = r.loads+1, r.disk.made
	r.memory.SwapDB(0, r.loads)
	*r.memory.DB(r.loads) = miniredis.RedisDB{}
	for name, saved := range r.disk.keys {
		saved.put(r.memory, name, r.disk.clock)
	}
}

// Client returns a new client. The hooks see each command with its wait for the disk.
func (r *Redis) Client(hooks ...redis.Hook) *redis.Client {
	client := redis.NewClient(&redis.Options{
		Dialer:   func(ctx context.Context, _, _ string) (net.Conn, error) { return r.pipes.DialContext(ctx) },
		Protocol: 2, PoolSize: 1, ReadTimeout: time.Minute, DisableIdentity: true,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
	})
	for _, hook := range append(hooks, batching{r}) {
		client.AddHook(hook)
	}
	return client
}

// Close stops the store. All that it acknowledged is saved already.
func (r *Redis) Close() error {
	close(r.closing)
	r.working.Wait()
	err := r.pipes.Close()
	r.serving.Wait()
	r.memory.Close()
	_ = r.disk.saveClock(context.Background()) // without it, keys only live a little longer
	return err
}
