//go:build linux

package chaos

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

const partitions = 32

// run is what the parties of one test share.
type run struct {
	gateways []*grpc.ClientConn
	readList listReader
	thinking time.Duration // the longest that a person takes over a move
	parties  []*party

	acknowledged atomic.Int64
	// steady is locked while a Redis failure is under way, so that no game is judged on a log that is
	// about to be rewound.
	steady sync.RWMutex

	mu       sync.Mutex
	failures []span
}

// listReader reads a list straight from the store.
type listReader func(ctx context.Context, key string) ([]string, error)

func redisLists(t *testing.T, url string) listReader {
	store, err := redisstore.Open(t.Context(), url, redisstore.DefaultPrefix, nil, slog.Default())
	require.NoError(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return func(ctx context.Context, key string) ([]string, error) { return store.LRange(ctx, key, 0, -1).Result() }
}

// newRun registers the parties. Of every four, one plays rated games and one plays with two bots.
func newRun(t *testing.T, gateways []string, readList listReader, parties int, thinking time.Duration) *run {
	r := &run{readList: readList, thinking: thinking}
	for _, addr := range gateways {
		r.gateways = append(r.gateways, apptest.Dial(t, addr, grpc.WithConnectParams(grpc.ConnectParams{
			Backoff: backoff.Config{BaseDelay: retryPause, Multiplier: 1, MaxDelay: retryPause}, MinConnectTimeout: callTimeout,
		})))
	}
	for i := range parties {
		var clients []*client
		for j := range []int{5, 3, 5, 5}[i%4] {
			user := apptest.Register(t, gateways[0], fmt.Sprintf("player-%d-%d", i, j))
			require.NoError(t, user.Conn.Close())
			clients = append(clients, &client{run: r, userID: user.ID, session: user.Session})
		}
		r.parties = append(r.parties, &party{run: r, onlooker: clients[0], people: clients[1:], target: []int32{50, 25, 25, 25}[i%4]})
	}
	return r
}

// failRedis does something that may lose writes, and records when.
func (r *run) failRedis(fail func()) {
	r.steady.Lock()
	defer r.steady.Unlock()
	r.mu.Lock()
	r.failures = append(r.failures, span{time.Now(), time.Now().Add(time.Hour)})
	r.mu.Unlock()
	fail()
	r.mu.Lock()
	r.failures[len(r.failures)-1].to = time.Now()
	r.mu.Unlock()
}

func (r *run) awaitSteady() {
	r.steady.RLock()
	defer r.steady.RUnlock()
}

func (r *run) failuresSoFar() []span {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.failures)
}

func (r *run) failedSince(from time.Time) bool {
	return slices.ContainsFunc(r.failuresSoFar(), span{from, time.Now()}.overlaps)
}

func partitionKey(partition uint32, name string) string {
	return fmt.Sprintf("%stable:{t%d}:%s", redisstore.DefaultPrefix, partition, name)
}

// readLog reads a game straight from the store, without the table service.
func (r *run) readLog(ctx context.Context, tableID string) (log []entry, err error) {
	r.steady.RLock()
	defer r.steady.RUnlock()
	ctx, cancel := context.WithTimeout(ctx, apptest.Patience)
	defer cancel()
	key := partitionKey(crc32.ChecksumIEEE([]byte(tableID))%partitions, "log:"+tableID)
	stored, err := r.readList(ctx, key)
	for err != nil && sleep(ctx, retryPause) {
		stored, err = r.readList(ctx, key)
	}
	for _, text := range stored { // a version byte, the token, the message
		e := entry{&storedv1.LogEntry{}, binary.BigEndian.Uint64([]byte(text[1:9]))}
		if err := proto.Unmarshal([]byte(text[9:]), e.LogEntry); err != nil {
			return nil, err
		}
		log = append(log, e)
	}
	return log, err
}

// readLedger waits for rating to have every finished game.
func (r *run) readLedger(t *testing.T, verdicts []*verdict) ledger {
	l, reader := ledger{map[string]*ratingv1.Game{}, map[string]*ratingv1.Rating{}}, r.parties[0].onlooker
	require.NoError(t, reader.refresh(t.Context()))
	ask := func(question func(context.Context, ratingv1.RatingServiceClient) error) {
		apptest.Eventually(t, func() error {
			return reader.call(t.Context(), func(ctx context.Context, conn *grpc.ClientConn) error {
				return question(ctx, ratingv1.NewRatingServiceClient(conn))
			})
		})
	}
	for _, v := range verdicts {
		if len(v.userIDs) > 0 {
			ask(func(ctx context.Context, rating ratingv1.RatingServiceClient) error {
				response, err := rating.GetGame(ctx, &ratingv1.GetGameRequest{TableId: v.tableID})
				l.games[v.tableID] = response.GetGame()
				return err
			})
		}
	}
	for _, p := range r.parties {
		for _, c := range p.people {
			ask(func(ctx context.Context, rating ratingv1.RatingServiceClient) error {
				response, err := rating.GetRating(ctx, &ratingv1.GetRatingRequest{UserId: c.userID})
				l.ratings[c.userID] = response.GetRating()
				return err
			})
		}
	}
	return l
}
