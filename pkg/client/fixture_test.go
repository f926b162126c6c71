package client_test

import (
	"context"
	"crypto/ed25519"
	"database/sql"
	"path"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

func patient(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 3*apptest.Patience)
	t.Cleanup(cancel)
	return ctx
}

func dial(t *testing.T, target string, options ...grpc.DialOption) *client.Client {
	t.Helper()
	c, err := client.Dial(target, options...)
	require.NoError(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func register(t *testing.T, target string, options ...grpc.DialOption) *client.Client {
	t.Helper()
	c := dial(t, target, options...)
	_, err := c.Register(t.Context(), "ana", apptest.Password)
	require.NoError(t, err)
	return c
}

// sit starts a short game against three bots.
func sit(t *testing.T, c *client.Client) string {
	t.Helper()
	opened, err := c.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{Rules: &gamev1.Rules{TargetScore: 25}})
	require.NoError(t, err)
	for seat := gamev1.Seat_SEAT_EAST; seat <= gamev1.Seat_SEAT_WEST; seat++ {
		_, err := c.Lobby.AddBot(t.Context(), &lobbyv1.AddBotRequest{TableId: opened.GetTable().GetId(), Seat: seat, Level: gamev1.BotLevel_BOT_LEVEL_EASY})
		require.NoError(t, err)
	}
	return opened.GetTable().GetId()
}

// expireToken swaps the client's access token for one that the server signed an hour ago. The session
// still claims to be fresh, as it would to a client whose clock is slow.
func expireToken(t *testing.T, server *apptest.Server, c *client.Client) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(server.Config.Cluster.DataDir, "corazones.db")+"?_pragma=busy_timeout(60000)")
	require.NoError(t, err)
	defer db.Close()
	var keyID string
	var seed []byte
	require.NoError(t, db.QueryRowContext(t.Context(), `SELECT id, ed25519_seed FROM signing_keys`).Scan(&keyID, &seed))

	session, claims := proto.CloneOf(c.Session()), jwt.MapClaims{}
	_, _, err = jwt.NewParser().ParseUnverified(session.GetAccessToken(), claims)
	require.NoError(t, err)
	caller := auth.Caller{UserID: claims["sub"].(string), Username: claims["name"].(string), SessionID: claims["sid"].(string)}
	session.AccessToken, _, err = auth.Sign(keyID, ed25519.NewKeyFromSeed(seed), caller, time.Now().Add(-time.Hour))
	require.NoError(t, err)
	c.SetSession(session)
}

// wire counts the tries of each call, and loses the replies that lose picks.
type wire struct {
	lose func(method string, try int) bool

	mu    sync.Mutex
	tries map[string]int
}

func (w *wire) count(method string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tries[method]
}

func (w *wire) option() grpc.DialOption {
	w.tries = map[string]int{}
	return grpc.WithChainUnaryInterceptor(func(
		ctx context.Context, method string, request, response any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
	) error {
		w.mu.Lock()
		w.tries[path.Base(method)]++
		lost := w.lose != nil && w.lose(path.Base(method), w.tries[path.Base(method)])
		w.mu.Unlock()
		if err := invoke(ctx, method, request, response, conn, options...); err != nil || !lost {
			return err
		}
		proto.Reset(response.(proto.Message))
		return status.Error(codes.Unavailable, "the reply was lost")
	})
}
