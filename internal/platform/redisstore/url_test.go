package redisstore

import (
	"log/slog"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Whatever a password holds, it is read whole once the characters that errURL names are encoded.
func FuzzPassword(f *testing.F) {
	for _, password := range []string{"a+b c", "p@ss/word?#&%", `;=:"<>[]\^{|}` + "`", "contraseña", "%41"} {
		f.Add(password)
	}
	encode := strings.NewReplacer("@", "%40", "/", "%2F", "?", "%3F", "#", "%23", "&", "%26", "%", "%25").Replace
	f.Fuzz(func(t *testing.T, password string) {
		u, err := parseURL("redis://:" + encode(password) + "@host:1?password=" + encode(password))
		if strings.ContainsFunc(password, func(r rune) bool { return r < ' ' || r == 0x7f }) {
			require.ErrorIs(t, err, errURL)
			return
		}
		require.NoError(t, err)
		literal := withLiteralPlus(*u)
		u, err = url.Parse(literal.String()) // as the client does
		require.NoError(t, err)
		beforeHost, _ := u.User.Password()
		require.Equal(t, password, beforeHost)
		require.Equal(t, password, u.Query().Get("password"))
	})
}

func TestAPasswordThatWouldBeMisreadIsRefusedAndNotShown(t *testing.T) {
	t.Parallel()
	for _, rawURL := range []string{
		"redis://:se/cret@127.0.0.1:1",
		"redis://127.0.0.1:1?master_name=main&password=se#cret",
		"redis://127.0.0.1:1?master_name=main&password=se%cret",
		"redis://127.0.0.1:1?master_name=main&password=se&cret",
	} {
		_, err := Open(t.Context(), rawURL, "", nil, slog.Default())
		require.ErrorContains(t, err, "password", rawURL)
		require.NotContains(t, err.Error(), "cret")
	}
}
