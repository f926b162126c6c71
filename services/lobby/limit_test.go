package lobby_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func TestRateLimitsHoldOverReplicas(t *testing.T) {
	t.Parallel()
	check := func(t *testing.T, a, b *apptest.Server) {
		ann, bob, cat := three(t, a)
		code := bob.open(&lobbyv1.OpenTableRequest{Private: true}).Code
		for range 20 {
			ann.ok(ann.get("", code)) // a right code costs nothing
		}
		tabs := []person{ann, ann.at(b)}
		own := ann.open(nil).Id
		for _, limit := range []struct {
			name     string
			burst    int
			interval time.Duration
			call     func(person) (any, error)
		}{
			{"open", 9, 6 * time.Second, func(p person) (any, error) { return p.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{}) }},
			{"chat", 10, 2 * time.Second, func(p person) (any, error) { return p.say("", "hello") }},
			{"invite", 10, 20 * time.Second, func(p person) (any, error) { return p.invite(cat) }},
			{"presence", 30, time.Second, func(p person) (any, error) {
				return p.Lobby.GetPresence(t.Context(), &lobbyv1.GetPresenceRequest{UserId: cat.ID})
			}},
			{"ask", 5, 30 * time.Second, func(p person) (any, error) { return p.ask(own) }},
			{"code", 10, 30 * time.Second, func(p person) (any, error) { return p.get("", "22222222") }},
			{"search", 20, 3 * time.Second, func(p person) (any, error) { return p.search(nil).table() }},
		} {
			began, allowed := time.Now(), 0
			var errs []error
			for range 4 {
				errs = append(errs, together(10, func(i int) error {
					_, err := limit.call(tabs[i%2])
					return err
				})...)
			}
			for _, err := range errs {
				if !refusal.RateLimited.Matches(err) {
					allowed++
					continue
				}
				wait := status.Convert(err).Details()[1].(*errdetails.RetryInfo).RetryDelay.AsDuration()
				require.Positive(t, wait)
				require.LessOrEqual(t, wait, limit.interval+time.Since(began))
			}
			require.GreaterOrEqual(t, allowed, limit.burst, limit.name)
			require.LessOrEqual(t, allowed, limit.burst+1+int(time.Since(began)/limit.interval), limit.name)
		}
		bob.ok(bob.say("", "others are not held back"))
		eventually(t, "the allowance comes back", func() bool {
			_, err := ann.say("", "at last")
			return err == nil
		})
	}
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		s := apptest.Start(t, "--rate-limit")
		check(t, s, s)
	})
	t.Run("real", func(t *testing.T) {
		t.Parallel()
		a, b := replicas(t, "--rate-limit")
		check(t, a, b)
	})
}
