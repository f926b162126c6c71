package gateway

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// client is an exchange whose request takes so long to arrive.
type client time.Duration

func (client) Size() (int, error)  { return 0, nil }
func (client) Abort(error)         {}
func (c client) Receive(any) error { time.Sleep(time.Duration(c)); return nil }
func (client) Send(any) error      { return nil }

func TestSlowMovesTurnAwayNewGamesAndLoginsButNoMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := &overload{slowAfter: 100 * time.Millisecond}
		user := ids.New
		call := func(service, name string, from client, takes time.Duration) error {
			return o.shed(rpc.Method{Service: service, Name: name, Serve: func(_ context.Context, x rpc.Exchange) error {
				defer time.Sleep(takes)
				return x.Receive(nil)
			}})(auth.WithCaller(t.Context(), auth.Caller{UserID: user()}), from)
		}
		second := func(quick, slow int, from client) {
			var moves sync.WaitGroup
			for i := range quick + slow {
				takes := time.Millisecond
				if i >= quick {
					takes = 200 * time.Millisecond
				}
				moves.Go(func() { require.NoError(t, call("corazones.table.v1.TableService", "PlayCard", from, takes)) })
			}
			time.Sleep(time.Second)
			moves.Wait()
		}
		login := func() error { return call("corazones.account.v1.AccountService", "Login", 0, 0) }

		second(0, slowPlayers-1, 0)
		user = func() string { return "flooder" }
		second(0, 1000, 0)
		user = ids.New
		second(1000, 100, 0)
		second(100, 0, client(500*time.Millisecond))
		require.NoError(t, login())

		second(100, slowPlayers, 0)
		require.ErrorIs(t, login(), errOverloaded)
		require.ErrorIs(t, call("corazones.lobby.v1.LobbyService", "OpenTable", 0, 0), errOverloaded)
		require.NoError(t, call("corazones.account.v1.AccountService", "Refresh", 0, 0))
		second(100, 0, 0)

		time.Sleep(shedFor)
		require.NoError(t, login())
	})
}
