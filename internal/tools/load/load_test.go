package load_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/tools/load"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func plan(server *apptest.Server) load.Plan {
	return load.Plan{
		Target: server.GRPC, Security: insecure.NewCredentials(), Tables: 1, Duration: 3 * apptest.Patience,
		Prefix: "load-", Password: apptest.Password,
	}
}

// start runs a plan until its counted time has begun. interrupt ends it.
func start(t *testing.T, p load.Plan) (interrupt func() *load.Report) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	counting, done := make(chan struct{}), make(chan struct{})
	begin := sync.OnceFunc(func() { close(counting) })
	p.Progress = func(line string) {
		if strings.Contains(line, "moves a second") {
			begin()
		}
	}
	var report *load.Report
	var err error
	go func() {
		defer close(done)
		report, err = p.Run(ctx)
	}()
	t.Cleanup(func() { <-done })
	select {
	case <-counting:
	case <-done:
		require.NoError(t, err)
	}
	return func() *load.Report {
		cancel()
		<-done
		require.NoError(t, err)
		return report
	}
}

// awaitGame waits until the player has finished a game that began after a time, and sat down again.
func awaitGame(t *testing.T, p *apptest.Player, after time.Time) (finished *ratingv1.Game) {
	t.Helper()
	apptest.Eventually(t, func() error {
		list, err := p.Rating.ListGames(t.Context(), &ratingv1.ListGamesRequest{})
		require.NoError(t, err)
		for _, finished = range list.GetGames() {
			if finished.GetReason() == gamev1.EndReason_END_REASON_FINISHED && finished.GetStartTime().AsTime().After(after) {
				_, err := p.Lobby.GetTable(t.Context(), &lobbyv1.GetTableRequest{})
				return err
			}
		}
		return errors.New("no game has finished")
	})
	return finished
}

func TestItPlaysWholeGamesAndLeaves(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	players := apptest.Players(t, server.GRPC, "load-1", "load-2", "load-3", "load-4")
	apptest.Sit(t, nil, players[0], players[1]) // as a killed run leaves them
	_, err := players[2].Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
	require.NoError(t, err)

	began := time.Now()
	interrupt := start(t, plan(server))
	game := players[0].Game(t, awaitGame(t, players[0], began).GetTableId())
	report := interrupt()

	require.True(t, game.GetRated())
	require.Zero(t, report.Errors, report.FirstError)
	require.GreaterOrEqual(t, report.Moves, int64(52*len(game.GetHands())))
	require.Positive(t, report.P50)
	require.GreaterOrEqual(t, report.P99, report.P50)
	for _, p := range players {
		_, err := p.Lobby.GetTable(t.Context(), &lobbyv1.GetTableRequest{})
		apptest.Refused(t, err, refusal.NoSuchTable)
	}
}

func TestBrowsersComeChatFinishGamesAndGo(t *testing.T) {
	t.Parallel()
	for _, as := range []string{load.AsBrowser, load.AsGRPCWeb} {
		t.Run(as, func(t *testing.T) {
			t.Parallel()
			server := apptest.Start(t)
			metric := func(series string) (value float64) {
				if match := regexp.MustCompile(series + `.* (\S+)\n`).FindStringSubmatch(server.Metrics(t)); match != nil {
					value, _ = strconv.ParseFloat(match[1], 64)
				}
				return value
			}
			calls := func(name string) float64 {
				return metric(`calls_total\{code="OK",method="\S+/` + name + `",port="public"`)
			}
			player, p := apptest.Register(t, server.GRPC, "load-1"), plan(server)
			p.As, p.Target, p.Churn = as, server.HTTP, true
			p.Seated = func() {
				assert.GreaterOrEqual(t, metric(`streams\{method="\S+WatchLobby",port="public"`), 4.0)
			}
			interrupt := start(t, p)
			game := awaitGame(t, player, time.Time{})
			apptest.Eventually(t, func() error {
				if calls("Logout") < 1 || calls("Login") < 2 || calls("Refresh") < 1 || calls("SendChat") <= calls("Logout")+calls("Refresh")+1 {
					return errors.New("they have not yet chatted at the table, and come back both with a session and without")
				}
				return nil
			})
			report := interrupt()
			require.Zero(t, report.Errors, report.FirstError)
			require.NotZero(t, game.GetRules().GetHandCount())
			require.GreaterOrEqual(t, calls("GetGame"), 4.0)
		})
	}
}

func TestItKeepsToItsPace(t *testing.T) {
	t.Parallel()
	p := plan(apptest.Start(t))
	// The beats of three tables fall at 0, 10 and 20 s, so only the first comes in time.
	p.Tables, p.Pace, p.Duration, p.Private = 3, 30*time.Second, 3*time.Second, true
	report, err := p.Run(t.Context())
	require.NoError(t, err)
	require.Equal(t, []int64{1, 0}, []int64{report.Moves, report.Errors})
	require.GreaterOrEqual(t, report.EndTime-report.StartTime, 2.99)
}

func TestItCountsAForfeitAndPlaysOn(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	leaver := apptest.Register(t, server.GRPC, "load-2")
	interrupt := start(t, plan(server))
	var own *lobbyv1.GetTableResponse
	apptest.Eventually(t, func() (err error) {
		if own, err = leaver.Lobby.GetTable(t.Context(), &lobbyv1.GetTableRequest{}); own.GetTable().GetState() != lobbyv1.TableState_TABLE_STATE_PLAYING {
			return fmt.Errorf("between games: %w", err)
		}
		_, err = leaver.Lobby.LeaveTable(t.Context(), &lobbyv1.LeaveTableRequest{TableId: own.GetTable().GetId()})
		if err == nil && !leaver.Game(t, own.GetTable().GetId()).GetStandings()[1].GetForfeited() {
			return errors.New("the game ended first")
		}
		return err
	})
	awaitGame(t, leaver, leaver.Game(t, own.GetTable().GetId()).GetEndTime().AsTime().Add(-time.Millisecond))
	require.Positive(t, interrupt().Errors)
}

// cuttable is plain transport security that remembers its connections.
type cuttable struct {
	credentials.TransportCredentials
	conns chan net.Conn
}

func (c cuttable) ClientHandshake(ctx context.Context, authority string, conn net.Conn) (net.Conn, credentials.AuthInfo, error) {
	c.conns <- conn
	return c.TransportCredentials.ClientHandshake(ctx, authority, conn)
}

func TestItCountsWhatItsRetriesMend(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	player, p, conns := apptest.Register(t, server.GRPC, "load-1"), plan(server), make(chan net.Conn, 100)
	p.Security = cuttable{p.Security, conns}
	interrupt := start(t, p)
	require.Len(t, conns, 4, "a connection for each player")
	for range 4 {
		require.NoError(t, (<-conns).Close())
	}
	awaitGame(t, player, time.Time{})
	require.Positive(t, interrupt().Errors)
}
