//go:build linux

package processes

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

// This Caddy listens only on the test's address, and asks nobody for a certificate.
const caddyfile = `{
  admin off
  auto_https off
  ocsp_stapling off
  default_bind %s
  servers {
    %s
  }
}
%s`

// startCaddy runs Caddy with options for its servers, and sites of which one listens at addr.
func startCaddy(r *rig.Rig, addr, options, sites string) {
	caddy := r.Process("caddy", r.Program("caddy"), "run", "--adapter=caddyfile",
		"--config="+r.File("Caddyfile", fmt.Sprintf(caddyfile, r.Host, options, sites)))
	caddy.Env = []string{"XDG_CONFIG_HOME=" + r.Dir(), "XDG_DATA_HOME=" + r.Dir()}
	startProxy(caddy, addr)
}

func TestAQuickMatchGetsItsBotsBehindAProxyThatCutsEveryRequest(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	server, port := r.Server("corazones", "--match-bot-wait=12s", "--rate-limit"), r.Port()
	server.Start()
	addr := r.Host + ":" + port
	startCaddy(r, addr, "protocols h1 h2c\ntimeouts {\nwrite 5s\n}", fmt.Sprintf("http://:%s {\nreverse_proxy h2c://%s\n}", port, server.GRPC))

	ctx, cancel := context.WithTimeout(t.Context(), 3*apptest.Patience)
	defer cancel()
	c, err := client.Dial(addr)
	require.NoError(t, err)
	defer c.Close()
	c.SetSession(apptest.Register(t, server.GRPC, names[0]).Session)
	table, err := c.QuickMatch(ctx, &lobbyv1.QuickMatchRequest{FillWithBots: true, BotLevel: gamev1.BotLevel_BOT_LEVEL_EASY})
	require.NoError(t, err)
	require.Len(t, table.GetPlayers(), 4)

	// The game waits in its first trick until the lobby's stream, which is younger than its own, has been cut.
	waited := false
	result, err := c.Play(ctx, table.GetId(), client.Strategy{See: func(message *tablev1.WatchTableResponse) {
		if !waited && message.GetPrompt().GetAction() == tablev1.Action_ACTION_PLAY {
			waited = true
			awaitSecondSnapshot(ctx, t, c)
		}
	}})
	require.NoError(t, err)
	require.True(t, waited)
	require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, result.GetReason())
}

func awaitSecondSnapshot(ctx context.Context, t *testing.T, c *client.Client) {
	snapshots := 0
	for message, err := range c.WatchLobby(ctx, &lobbyv1.WatchLobbyRequest{}) {
		require.NoError(t, err)
		if message.GetSnapshot() != nil {
			if snapshots++; snapshots == 2 {
				return
			}
		}
	}
	t.Fatal("the lobby's stream was not opened again")
}
