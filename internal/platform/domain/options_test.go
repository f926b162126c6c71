package domain_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/domain"
)

var names = map[string]domain.Name{
	"hearts.example.org":           "hearts.example.org",
	"\tHearts.Example.ORG.\r\n":    "hearts.example.org",
	"HTTPS://hearts.example.org./": "hearts.example.org",
	"http://hearts.example.org":    "hearts.example.org",
	"Corazón.example":              "xn--corazn-fxa.example",
	"xn--corazn-fxa.example":       "xn--corazn-fxa.example",
	"":                             "",
}

func TestANameIsReadAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	for typed, want := range names {
		var name domain.Name
		require.NoError(t, name.UnmarshalText([]byte(typed)), typed)
		require.Equal(t, want, name)
	}
	for complaint, all := range map[string][]string{
		"is an IP address": {"192.0.2.7", "https://192.0.2.7/", "2001:db8::7", "[2001:db8::7]"},
		"is not one whole name": {
			"hearts", "https://", ".", "a..example", "*.example.org", "a.example,b.example", "a.example b.example", "a_b.example",
			"example.org:8443", "https://example.org/hearts", "ftp://example.org", "you@example.org", "../example.org",
		},
	} {
		for _, typed := range all {
			require.ErrorContains(t, new(domain.Name).UnmarshalText([]byte(typed)), complaint, typed)
		}
	}
}

func FuzzName(f *testing.F) {
	for typed := range names {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		var name domain.Name
		if name.UnmarshalText([]byte(typed)) == nil {
			require.Regexp(t, `^(([a-z0-9-]+\.)+[a-z0-9-]+)?$`, string(name))
		}
	})
}

func TestAnEmailIsReadAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{"you@example.org", " mailto:you@example.org\n", "The Club <you@example.org>"} {
		var email domain.Email
		require.NoError(t, email.UnmarshalText([]byte(typed)))
		require.Equal(t, domain.Email("you@example.org"), email)
	}
	require.ErrorContains(t, new(domain.Email).UnmarshalText([]byte("you")), "not an e-mail address")
}
