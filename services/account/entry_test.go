package account_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

var byCode = []string{"--registration=code", "--registration-code=Ñu Club 7"}

func (s *server) tryToEnter(ctx context.Context, code string) (register, guest error) {
	_, register = s.Register(ctx, &accountv1.RegisterRequest{Username: ids.New(), Password: password, RegistrationCode: code})
	_, guest = s.CreateGuest(ctx, &accountv1.CreateGuestRequest{RegistrationCode: code})
	return register, guest
}

func (s *server) describe(ctx context.Context) *accountv1.GetServerResponse {
	s.t.Helper()
	response, err := s.GetServer(ctx, &accountv1.GetServerRequest{})
	require.NoError(s.t, err)
	return response
}

func TestACodeLetsInHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t, byCode...))
	for _, code := range []string{"", " ", "Nu Club 7", "Ñu Club", "\x00", strings.Repeat("Ñu Club 7", 1000)} {
		register, guest := s.tryToEnter(t.Context(), code)
		apptest.Refused(t, register, refusal.BadRegistrationCode)
		apptest.Refused(t, guest, refusal.BadRegistrationCode)
	}
	for _, code := range []string{"Ñu Club 7", " ñuclub7\n", "N\u0303U\u00A0CLUB ７\u200E"} {
		register, guest := s.tryToEnter(t.Context(), code)
		require.NoError(t, errors.Join(register, guest), "%+q", code)
	}
}

func TestOnlyMembersAreToldTheCode(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t, "--server-name= Club <b>", "--server-notice=One\nTwo\n"))
	member, guest := s.register("member"), s.guest()
	s = s.restart(append(byCode, "--server-name= Club <b>", "--server-notice=One\nTwo\n")...)

	door := s.describe(t.Context())
	require.Equal(t, []any{"Club <b>", "One\nTwo", accountv1.Registration_REGISTRATION_CODE, true, ""},
		[]any{door.GetName(), door.GetNotice(), door.GetRegistration(), door.GetGuests(), door.GetRegistrationCode()})
	require.Empty(t, s.describe(guest.ctx).GetRegistrationCode())
	require.Empty(t, s.describe(s.apiToken(member).ctx).GetRegistrationCode())
	require.Equal(t, "Ñu Club 7", s.describe(member.ctx).GetRegistrationCode())
	require.NotContains(t, s.Log(), "Ñu Club")
	apptest.Refused(t, s.tryRegister(guest.ctx, "passer-by", password), refusal.BadRegistrationCode)
}

func TestGuessesAtTheCodeAreLimited(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t, slices.Concat(byCode, limited)...))
	guesser := from(t, "192.0.2.1")
	requireLimit(t, 60, 30*time.Second, func(i int) error {
		if i%2 == 0 {
			_, err := s.CreateGuest(guesser, &accountv1.CreateGuestRequest{RegistrationCode: "guess"})
			return err
		}
		_, err := ratingv1.NewRatingServiceClient(apptest.Dial(t, s.GRPC)).GetGame(guesser, &ratingv1.GetGameRequest{TableId: ids.New(), RegistrationCode: "guess"})
		return err
	})
	s.keepEmpty("code_guesses")
	register, _ := s.tryToEnter(guesser, "Ñu Club 7")
	apptest.Refused(t, register, refusal.RateLimited)
	register, _ = s.tryToEnter(from(t, "192.0.2.2"), "Ñu Club 7")
	require.NoError(t, register)
}

func TestAClosedServerKeepsItsMembersAndNoGuests(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		member, guest := s.register("member"), s.guest()
		s = s.restart("--registration=closed", "--registration-code=old")
		require.False(t, s.describe(t.Context()).GetGuests())
		register, asGuest := s.tryToEnter(t.Context(), "old")
		apptest.Refused(t, register, refusal.RegistrationClosed)
		apptest.Refused(t, asGuest, refusal.RegistrationClosed)
		apptest.Refused(t, s.tryRegister(t.Context(), "member", password), refusal.RegistrationClosed) // which names are taken stays unsaid
		apptest.Refused(t, s.tryRegister(guest.ctx, "inside", password), refusal.RegistrationClosed)
		apptest.Refused(t, s.tryRefresh(guest), refusal.BadToken)
		s.refresh(member)

		added, err := s.cluster().AddUser(t.Context(), &clusterv1.AddUserRequest{Username: "admin"})
		require.NoError(t, err)
		require.NoError(t, s.tryLogin(t.Context(), "admin", added.GetPassword()))
		_, err = s.cluster().AddUser(t.Context(), &clusterv1.AddUserRequest{Username: "MEMBER"})
		apptest.Refused(t, err, refusal.UsernameTaken)
	})
}

func TestGuestsCanBeSwitchedOff(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t))
	earlier := s.guest()
	s = s.restart("--guests=false")
	require.NoError(t, s.tryRegister(s.refresh(earlier).ctx, "earlier", password), "those who are in can still keep their games")
	register, guest := s.tryToEnter(t.Context(), "")
	require.NoError(t, register)
	apptest.Refused(t, guest, refusal.NoGuests)
}
