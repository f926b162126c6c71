package account_test

import (
	"context"
	"crypto/ed25519"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func (s *server) guest() login {
	s.t.Helper()
	response, err := s.CreateGuest(s.t.Context(), &accountv1.CreateGuestRequest{})
	require.NoError(s.t, err)
	return s.use(response.GetUser().GetId(), response.GetSession())
}

func TestAGuestCostsNoHashAndCannotBePosedAs(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		guest := s.guest()
		me := s.me(s.refresh(guest))
		require.True(t, me.GetGuest())
		require.Regexp(t, `^Guest \d{4}$`, me.GetUsername())
		require.Contains(t, s.Metrics(t), "corazones_account_hash_seconds_count 0")

		apptest.Refused(t, s.tryLogin(t.Context(), me.GetUsername(), ""), refusal.BadCredentials)
		apptest.Refused(t, s.tryRecover(t.Context(), me.GetUsername(), ""), refusal.BadRecoveryCode)
		apptest.Refused(t, s.tryRegister(t.Context(), me.GetUsername(), password), refusal.BadUsername)

		ana := s.register("ana")
		found, err := s.SearchUsers(ana.ctx, &accountv1.SearchUsersRequest{Prefix: "gue"})
		require.NoError(t, err)
		require.Empty(t, found.GetUsers())
		_, err = s.AddFriend(ana.ctx, &accountv1.AddFriendRequest{UserId: guest.id})
		apptest.Refused(t, err, refusal.NotForGuests)
	})
}

func TestGuestsGetLongerNumbersWhenTheShortOnesAreTaken(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		bytes := `CAST('guest ' || n AS BLOB)`
		if s.Config.Database != "" {
			bytes = `convert_to('guest ' || n, 'UTF8')`
		}
		s.exec(`WITH RECURSIVE numbers (n) AS (SELECT 1000 UNION ALL SELECT n + 1 FROM numbers WHERE n < 9999)
			INSERT INTO users (id, username, name_key, search_key, password_hash, create_time) SELECT 'id' || n, 'taken', ` + bytes + `, ` + bytes + `, '', 0 FROM numbers`)
		require.Regexp(t, `^Guest \d{5}$`, s.me(s.guest()).GetUsername())
	})
}

func TestGuestsAndRegistrationsShareALimit(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		home := from(t, "192.0.2.1")
		requireLimit(t, 40, 10*time.Second, func(i int) error {
			if i%2 == 0 {
				return s.tryRegister(home, ids.New(), password)
			}
			_, err := s.CreateGuest(home, &accountv1.CreateGuestRequest{})
			return err
		})
	}, limited...)
}

func TestAGuestWhoRegistersKeepsTheirIDTheirGamesAndTheirMute(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		guest := apptest.Guest(t, s.GRPC)
		tableID := apptest.Sit(t, &lobbyv1.OpenTableRequest{Private: true, Rules: &gamev1.Rules{TargetScore: 25}}, guest)
		s.mute(guest.Name, time.Hour)
		s.register("taken")
		_, err := guest.Account.Register(t.Context(), &accountv1.RegisterRequest{Username: "TAKEN", Password: password})
		apptest.Refused(t, err, refusal.UsernameTaken)
		_, err = guest.Account.Register(t.Context(), &accountv1.RegisterRequest{Username: "robot9", Password: password, Program: true})
		apptest.Refused(t, err, refusal.BadRequest)

		request := &accountv1.RegisterRequest{Username: "Ana", Password: password, RequestId: "once"}
		for range 2 { // the first reply is lost
			registered, err := guest.Account.Register(t.Context(), request)
			require.NoError(t, err)
			require.Equal(t, guest.ID, registered.GetUser().GetId())
			require.False(t, registered.GetUser().GetGuest())
			require.NotEmpty(t, registered.GetRecoveryCode())
		}
		apptest.Finish(t, tableID, guest) // their session goes on

		ana := s.login("ana")
		require.NotNil(t, s.account(ana).GetMuteEndTime())
		game := (&apptest.Player{Session: ana.Session}).At(t, s.GRPC).Game(t, tableID)
		require.Equal(t, "Ana", game.GetPlayers()[0].GetName())

		// The old token still says "guest", and must neither take the account over nor make one without the games.
		_, err = guest.Account.Register(t.Context(), &accountv1.RegisterRequest{Username: "bea", Password: "another password"})
		apptest.Refused(t, err, refusal.TokenExpired)
		_, err = guest.Account.DeleteAccount(t.Context(), &accountv1.DeleteAccountRequest{})
		apptest.Refused(t, err, refusal.BadCredentials)
	})
}

func TestRegisterHeedsOnlyAGuestsToken(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t))
	ana, guest := s.register("ana"), s.guest()
	expired := func(l login, isGuest bool) string {
		var keyID string
		var seed []byte
		require.NoError(t, s.database().QueryRowContext(t.Context(), `SELECT id, ed25519_seed FROM signing_keys`).Scan(&keyID, &seed))
		token, _, err := auth.Sign(keyID, ed25519.NewKeyFromSeed(seed), auth.Caller{UserID: l.id, SessionID: ids.New(), Guest: isGuest}, time.Now().Add(-time.Hour))
		require.NoError(t, err)
		return token
	}
	with := func(token string) context.Context { return s.use("", &accountv1.Session{AccessToken: token}).ctx }

	apptest.Refused(t, s.tryRegister(with(expired(guest, true)), "late", password), refusal.TokenExpired)
	forged := guest.GetAccessToken()[:strings.LastIndexByte(guest.GetAccessToken(), '.')+1] + strings.Repeat("A", 86)
	for _, token := range []string{ana.GetAccessToken(), expired(ana, false), s.apiToken(ana).GetAccessToken(), forged, "nonsense"} {
		registered, err := s.Register(with(token), &accountv1.RegisterRequest{Username: ids.New(), Password: password})
		require.NoError(t, err)
		require.NotContains(t, []string{ana.id, guest.id}, registered.GetUser().GetId())
	}
}

func TestAGuestRegistersOnceThoughTheyTryFourNamesAtOnce(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		guest := s.guest()
		require.Equal(t, map[string]int{"OK": 1, "TOKEN_EXPIRED": 3}, atOnce(4, func(int) error { return s.tryRegister(guest.ctx, ids.New(), password) }))
	})
}

func TestGuestsAndNewcomersRaceForAName(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		for range 10 {
			name, rivals := ids.New(), []context.Context{s.guest().ctx, t.Context(), s.guest().ctx, t.Context()}
			require.Equal(t, map[string]int{"OK": 1, "USERNAME_TAKEN": 3}, atOnce(4, func(i int) error { return s.tryRegister(rivals[i], name, password) }))
		}
	})
}

func TestAGuestIsDeletedOnRequestOrAfterThirtyIdleDays(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		asks, idle, back, joined := s.guest(), s.guest(), s.guest(), s.guest()
		_, err := s.DeleteAccount(asks.ctx, &accountv1.DeleteAccountRequest{})
		require.NoError(t, err)
		require.NoError(t, s.tryRegister(joined.ctx, "joined", password))
		pass := func(days int) {
			s.exec(`UPDATE users SET visit_time = visit_time - $1`, (time.Duration(days) * 24 * time.Hour).Milliseconds())
		}
		pass(29)
		s.refresh(back)
		pass(2)

		s = s.restart()
		eventually(t, func() bool { return len(s.query(`SELECT id FROM deleted_users`)) == 2 })
		require.ElementsMatch(t, []string{back.id, joined.id}, s.query(`SELECT id FROM users`))
		s.requireEnded(idle)
	})
}
