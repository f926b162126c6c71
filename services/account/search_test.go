package account_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

// search reads every match, a page of one at a time.
func (s *server) search(l login, prefix string) (names []string) {
	for request := (&accountv1.SearchUsersRequest{Prefix: prefix, PageSize: 1}); ; {
		page, err := s.SearchUsers(l.ctx, request)
		require.NoError(s.t, err)
		for _, user := range page.GetUsers() {
			names = append(names, user.GetUsername())
		}
		if request.PageToken = page.GetNextPageToken(); request.GetPageToken() == "" {
			return names
		}
	}
}

// registerAsFirstRelease writes a user as that release does, with another user's password if there is one.
func (s *server) registerAsFirstRelease(name, key string) (id string) {
	id = ids.New()
	s.exec(`INSERT INTO users (id, username, name_key, password_hash, create_time)
		VALUES ($1, $2, $3, (SELECT COALESCE(MAX(password_hash), '') FROM users), 1)`, id, name, []byte(key))
	return id
}

func TestSearchUsers(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		for _, name := range []string{"Josh", "jo", "José", "jo_b", "Juan", "Κώστας", "김민준"} {
			s.register(name)
		}
		for prefix, want := range map[string][]string{
			"JO": {"jo", "jo_b", "José", "Josh"}, "jose": {"José"}, "jo_": {"jo_b"}, "ΚΩΣ": {"Κώστας"}, "기": {"김민준"}, "%": nil, "\x00": nil,
		} {
			require.Equal(t, want, s.search(ana, prefix), prefix)
		}
		_, err := s.SearchUsers(ana.ctx, &accountv1.SearchUsersRequest{Prefix: " "})
		apptest.Refused(t, err, refusal.BadRequest)
		_, err = s.SearchUsers(ana.ctx, &accountv1.SearchUsersRequest{Prefix: "j", PageToken: "?"})
		apptest.Refused(t, err, refusal.BadPageToken)
	})
}

func TestSearchIgnoresAccents(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		for _, name := range []string{"Mariano", "María", "Maria", "Nguyễn", "Łukasz", "Søren", "Đặng", "Ærø", "Пётр", "مُحَمَّد", "דָּוִד", "किरण", "करण"} {
			s.register(name)
		}
		marias := []string{"Maria", "María", "Mariano"}
		for prefix, want := range map[string][]string{
			"maria": marias, "MARÍA": marias, "mari\u0301a": marias, "\u00A0Marìa\u00A0": marias, "ｍａｒｉａ": marias,
			"nguyen": {"Nguyễn"}, "luk": {"Łukasz"}, "soren": {"Søren"}, "sör": {"Søren"}, "dang": {"Đặng"}, "aero": {"Ærø"},
			"петр": {"Пётр"}, "محمد": {"مُحَمَّد"}, "דוד": {"דָּוִד"}, "कर": {"करण"}, "\u0301": nil,
		} {
			require.Equal(t, want, s.search(ana, prefix), prefix)
		}
		require.Equal(t, "María", s.me(s.login("maría")).GetUsername())
		apptest.Refused(t, s.tryLogin(t.Context(), "soren", password), refusal.BadCredentials)
	})
}

func TestSearchFindsWhomTheFirstReleaseRegisters(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		s.registerAsFirstRelease("María", "mari\u0301a")
		first, err := s.SearchUsers(ana.ctx, &accountv1.SearchUsersRequest{Prefix: "maría"})
		require.NoError(t, err)
		require.Len(t, first.GetUsers(), 1, "it is found as before, even until it has a search key")
		eventually(t, func() bool { return slices.Equal(s.search(ana, "maria"), []string{"María"}) })

		db := s.database()
		for i := range 450 {
			_, err := db.ExecContext(t.Context(), `INSERT INTO users (id, username, name_key, password_hash, create_time) VALUES ($1, '', $2, '', 1)`,
				ids.New(), fmt.Append(nil, "user", i))
			require.NoError(t, err)
		}
		eventually(t, func() bool { return len(s.query(`SELECT id FROM users WHERE search_key IS NULL`)) == 0 })
	})
}
