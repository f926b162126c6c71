package account_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

var limited = []string{"--rate-limit=true", "--trusted-proxies=127.0.0.1/32"}

// from makes a call seem to have reached the test's proxy from an address.
func from(t *testing.T, format string, args ...any) context.Context {
	return metadata.AppendToOutgoingContext(t.Context(), "x-forwarded-for", fmt.Sprintf(format, args...))
}

// requireLimit calls until it is refused. That must happen after burst calls, plus those that the time
// spent has earned, to the nearest whole call. It returns the wait that the refusal asks for.
func requireLimit(t *testing.T, burst int, refill time.Duration, call func(i int) error) time.Duration {
	t.Helper()
	start := time.Now().Add(-time.Millisecond) // the buckets' clock drops fractions of one
	for i := 0; ; i++ {
		err := call(i)
		if !refusal.RateLimited.Matches(err) {
			require.Less(t, i, burst+int(time.Since(start).Round(refill)/refill), "the error was: %v", err)
			continue
		}
		require.GreaterOrEqual(t, i, burst)
		retry := status.Convert(err).Details()[1].(*errdetails.RetryInfo).GetRetryDelay().AsDuration()
		require.Positive(t, retry)
		require.LessOrEqual(t, retry, refill)
		return retry
	}
}

func (s *server) pass(d time.Duration) {
	s.exec(`UPDATE account_limits SET full_time = full_time - $1`, d.Milliseconds()+1)
}

// keepEmpty stops the buckets of one limit from refilling while a slow test looks at them.
func (s *server) keepEmpty(limit string) {
	s.exec(`UPDATE account_limits SET full_time = full_time + $1 WHERE bucket LIKE $2`, time.Hour.Milliseconds(), limit+":%")
}

func TestAClassroomRegistersAtOnce(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		school := from(t, "192.0.2.1")
		require.NoError(t, s.tryRegister(from(t, "192.0.2.2"), "taken", password))
		require.Equal(t, map[string]int{"OK": 40, "USERNAME_TAKEN": 40, "BAD_USERNAME": 40}, atOnce(120, func(i int) error {
			return s.tryRegister(school, []string{ids.New(), "taken", "not a name"}[i%3], password)
		}))
	}, limited...)
}

func TestTheLastOfABurstMayHaveReadTheClockFirst(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		school := from(t, "192.0.2.1")
		require.NoError(t, s.tryRegister(school, "first", password))
		// The bucket as 39 calls leave it, if they read the clock two seconds after the next one will.
		s.exec(`UPDATE account_limits SET full_time = $1 WHERE bucket LIKE 'registrations:%'`, time.Now().Add(392*time.Second).UnixMilli())
		require.NoError(t, s.tryRegister(school, "last", password))
	}, limited...)
}

func TestRegistrationsAreLimitedByNetwork(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		register := func(i int) error { return s.tryRegister(from(t, "2001:db8:0:1::%x", i), ids.New(), password) }
		wait := requireLimit(t, 40, 10*time.Second, register)
		require.Contains(t, s.Metrics(t), `corazones_account_rate_limited_total{limit="registrations"} 1`)
		require.NoError(t, s.tryRegister(from(t, "2001:db8:0:2::1"), "neighbour", password))
		s.pass(wait)
		require.NoError(t, register(0))
	}, limited...)
}

func TestLimitsHoldAcrossReplicas(t *testing.T) {
	a, b := replicas(t, limited...)
	a.register("ana")
	require.Equal(t, map[string]int{"BAD_CREDENTIALS": 10, "RATE_LIMITED": 20}, atOnce(30, func(i int) error {
		return []*server{a, b}[i%2].tryLogin(t.Context(), "ana", "a wrong guess")
	}))
}

func TestGuessingLocksOutOnlyTheGuesser(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		s.register("ana")
		s.register("bea")
		home, guesser := from(t, "192.0.2.1"), from(t, "192.0.2.2")
		for _, name := range []string{"ana", "nobody"} {
			requireLimit(t, 10, time.Minute, func(i int) error { return s.tryLogin(guesser, fmt.Sprintf("%s%*s", name, i, ""), "a wrong guess") })
		}
		s.keepEmpty("guesses")
		apptest.Refused(t, s.tryLogin(guesser, "ANA", password), refusal.RateLimited)
		require.NoError(t, s.tryLogin(guesser, "bea", password))
		for range 12 {
			require.NoError(t, s.tryLogin(home, "ana", password))
		}
	}, limited...)
}

func TestGuessesFromManyAddressesGetDearer(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		s.register("ana")
		for i := range 30 {
			apptest.Refused(t, s.tryLogin(from(t, "198.51.100.%d", i), "ana", "a wrong guess"), refusal.BadCredentials)
		}
		s.pass(-time.Hour) // so that a slow test earns no guess
		requireLimit(t, 2, 5*time.Minute, func(int) error { return s.tryLogin(from(t, "192.0.2.2"), "ana", "a wrong guess") })
		home := from(t, "192.0.2.1")
		apptest.Refused(t, s.tryLogin(home, "ana", "shoot the mono"), refusal.BadCredentials)
		require.NoError(t, s.tryLogin(home, "ana", password))
	}, limited...)
}

func TestAttemptsAreLimitedByAddress(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		requireLimit(t, 120, 2*time.Second, func(int) error { return s.tryLogin(t.Context(), ids.New(), password) })
		requireLimit(t, 300, time.Second, func(int) error { return s.tryRegister(t.Context(), "ana", password) })
	}, limited...)
}

func TestPasswordChecksAreLimited(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		requireLimit(t, 10, time.Minute, func(int) error {
			_, err := s.ChangePassword(ana.ctx, &accountv1.ChangePasswordRequest{CurrentPassword: "a wrong guess", NewPassword: password})
			return err
		})
		s.keepEmpty("password_checks")
		_, err := s.DeleteAccount(ana.ctx, &accountv1.DeleteAccountRequest{Password: password})
		apptest.Refused(t, err, refusal.RateLimited)
	}, limited...)
}

func TestFriendRequestsAreLimited(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana, bea := s.register("ana"), s.register("bea")
		requireLimit(t, 50, 30*time.Second, func(int) error {
			s.do("remove", ana, bea)
			return s.try("add", ana, bea)
		})
		s.do("add", bea, ana)
		s.do("add", ana, bea)
		require.Equal(t, friend, s.relation(ana, bea))
	}, limited...)
}

func TestARefusedCallNeedsNoWriteLock(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t, limited...))
	guesser, school := from(t, "192.0.2.1"), from(t, "192.0.2.2")
	guess := func(int) error { return s.tryLogin(guesser, "ana", "a wrong guess") }
	register := func(int) error { return s.tryRegister(school, ids.New(), password) }
	requireLimit(t, 10, time.Minute, guess)
	requireLimit(t, 40, 10*time.Second, register)
	s.exec(`UPDATE account_limits SET full_time = full_time + 60000`) // so that a slow test earns no token

	writer, err := s.database().BeginTx(t.Context(), nil) // SQLite has one write lock
	require.NoError(t, err)
	apptest.Refused(t, guess(0), refusal.RateLimited)
	apptest.Refused(t, register(0), refusal.RateLimited)
	require.NoError(t, writer.Rollback())
}
