//go:build linux

package abuse

import (
	"io"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

// BenchmarkLogins is the median time of a login, alone and while another address goes on guessing a password
// long after its rate limit has begun to refuse it.
func BenchmarkLogins(b *testing.B) {
	const logins, guessers, guessesASecond = 21, 20, 1000
	server := capped(rig.New(b), "--weak-password-hashes=false")
	server.Start()
	player := apptest.Register(b, server.GRPC, "ana")
	median := func() float64 {
		var times []float64
		for range logins {
			start := time.Now()
			_, err := player.Account.Login(b.Context(), &accountv1.LoginRequest{Username: player.Name, Password: apptest.Password})
			require.NoError(b, err)
			times = append(times, time.Since(start).Seconds()*1000)
		}
		slices.Sort(times)
		return times[logins/2]
	}
	b.ReportMetric(median(), "alone-ms")

	a := newAttack(b, server, 0)
	a.spread = true
	guess := []byte(`{"username": "bea", "password": "a wrong guess"}`)
	for range guessers {
		conn, err := a.dial(1, server.HTTP)
		require.NoError(b, err)
		a.Go(func() { _, _ = io.Copy(io.Discard, conn) })
		a.Go(func() { // until the connection is closed, or its deadline
			for post(conn, login, len(guess), guess, "Content-Type", "application/json") == nil {
				time.Sleep(time.Second * guessers / guessesASecond)
			}
		})
	}
	refused := func() float64 { return server.Metric(`corazones_rpc_calls_total\{code="ResourceExhausted".*\}`) }
	apptest.Eventually(b, func() error { return unless(refused() > 2*guessesASecond) })
	before, start := refused(), time.Now()
	b.ReportMetric(median(), "beside-ms")
	b.ReportMetric((refused()-before)/time.Since(start).Seconds(), "refused/s")
}
