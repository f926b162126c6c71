// Package apptest starts Corazones inside a test, the way the binary does, and plays on it over real sockets.
package apptest

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/app"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

// Patience is how long a test waits for something that must happen. It allows for a busy machine.
const Patience = time.Minute

// Server is a running process.
type Server struct {
	app.Addrs
	Config app.Config
	// Stop drains the server and waits for it. The end of the test does so too.
	Stop func()

	log *logBuffer
}

// Log returns all that the server has logged, at every level. A test that fails shows it.
func (s *Server) Log() string {
	s.log.Lock()
	defer s.log.Unlock()
	return s.log.text.String()
}

type logBuffer struct {
	sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(line)
}

// Start runs corazones serve with the arguments until the test ends, and waits until it is ready. Unless
// they say otherwise it has free ports, a new data directory, embedded stores and no rate limits.
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	var config app.Config
	_, err := kong.Must(&config).Parse(slices.Concat([]string{
		"--grpc-listen=127.0.0.1:0", "--http-listen=127.0.0.1:0", "--admin-listen=127.0.0.1:0",
		"--data-dir=" + DataDir(t), "--rate-limit=false", "--slow-move=0", "--weak-password-hashes",
	}, args))
	require.NoError(t, err)
	log := &logBuffer{}
	process, err := app.Open(t.Context(), config, slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug})))
	require.NoError(t, err)

	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error, 1)
	go func() { stopped <- process.Run(ctx) }()
	s := &Server{Addrs: process.Addrs(), Config: config, log: log, Stop: sync.OnceFunc(func() {
		cancel()
		require.NoError(t, <-stopped)
	})}
	t.Cleanup(func() {
		s.Stop()
		if t.Failed() {
			t.Log(s.Log())
		}
	})
	select {
	case <-process.Ready():
	case <-time.After(Patience):
		t.Fatal("the server never became ready")
	}
	return s
}

// DataDir returns a new directory whose path, unlike t.TempDir's, is short enough for a Unix socket.
func DataDir(t testing.TB) string {
	dir, err := os.MkdirTemp("", "corazones") //nolint:usetesting // see above
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	return dir
}

// RealStores returns the flags for a Redis and a PostgreSQL of the test's own. Servers that are given the
// same flags are replicas of each other.
func RealStores(t testing.TB) []string {
	t.Helper()
	redisURL, prefix := storetest.RedisURL(t)
	return []string{"--redis=" + redisURL, "--redis-prefix=" + prefix, "--database=" + storetest.DatabaseURL(t), "--database-connections=4"}
}

// Each runs a test against a server on the embedded stores and one on real stores, in parallel.
func Each(t *testing.T, test func(*testing.T, *Server), args ...string) {
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		test(t, Start(t, args...))
	})
	t.Run("real", func(t *testing.T) {
		t.Parallel()
		test(t, Start(t, append(RealStores(t), args...)...))
	})
}

// Dial opens a plain client's connection, which the end of the test closes.
func Dial(t testing.TB, addr string, options ...grpc.DialOption) *grpc.ClientConn {
	t.Helper()
	conn, err := grpc.NewClient(addr, append(options, grpc.WithTransportCredentials(insecure.NewCredentials()))...)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// Operator connects to a role's cluster-only calls as corazones admin does.
func (s *Server) Operator(t testing.TB, role string) *grpc.ClientConn {
	t.Helper()
	conn, err := s.Config.Cluster.Connect(role)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// Refused fails the test unless err has the reason and its code.
func Refused(t testing.TB, err error, reason refusal.Reason) {
	t.Helper()
	got := refusal.Reason{Name: refusal.Info(err).GetReason(), Code: status.Code(err)}
	require.Equal(t, reason, got, "the error was: %v", err)
}

// Tests poll the metrics, and under the race detector compressing them is most of the work.
var scraper = &http.Client{Transport: &http.Transport{DisableCompression: true}}

// Metrics returns the page that Prometheus would scrape.
func (s *Server) Metrics(t testing.TB) string {
	t.Helper()
	response, err := scraper.Get("http://" + s.Admin + "/metrics")
	require.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return string(page)
}
