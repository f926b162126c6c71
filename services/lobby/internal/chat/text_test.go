package chat

import (
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

func TestCleanChat(t *testing.T) {
	t.Parallel()
	const family = "👨\u200d👩\u200d👧\u200d👦"
	for _, kept := range []string{
		"<script>&amp;", "שלום\u200f!", "می\u200cخواهم", "❤\ufe0f", "\u2801\u2800\u2803",
		strings.Repeat(family, 500), strings.Repeat("e\u0301", 500), strings.Repeat("🇪🇸", 500),
	} {
		text, err := clean(kept)
		require.NoError(t, err)
		require.Equal(t, kept, text)
	}
	for typed, want := range map[string]string{
		"\t one\r\n\ttwo\u2028three\n":            "one two three",
		"\x1b[2Jclear\x00\u009b":                  "[2Jclear",
		"a\u202egnp.exe\u2066":                    "agnp.exe",
		"z" + strings.Repeat("\u0301\u200d", 100): "z" + strings.Repeat("\u0301\u200d", 8) + strings.Repeat("\u200d", 92),
	} {
		text, err := clean(typed)
		require.NoError(t, err)
		require.Equal(t, want, text)
	}
	for _, bad := range []string{"", " \n", "\u200b\u3164\x07", strings.Repeat("a", 501), "a" + strings.Repeat("\u200d", 20_000)} {
		_, err := clean(bad)
		require.True(t, refusal.BadChat.Matches(err), "%.20q", bad)
	}
}

func TestAMessageThatDrawsNothingIsEmpty(t *testing.T) {
	t.Parallel()
	const invisible = "\u2800\uFFFC\U00013441\U00013442\U0001D159\u3164\u115F\u1160\uFFA0\u00AD\u034F\u180E\u17B4\u2060\uFE0F\uFEFF\uFFFF\U000E0041"
	for _, r := range invisible {
		_, err := clean(string(r) + " " + string(r))
		require.ErrorContains(t, err, "empty", "%U", r)
	}
}

func FuzzCleanChat(f *testing.F) {
	for _, seed := range []string{" a\r\nb ", "a\u202e\x1b[2J", "\u200b", "z" + strings.Repeat("\u0301\x00", 12)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		text, err := clean(typed)
		if err != nil {
			require.True(t, refusal.BadChat.Matches(err))
			return
		}
		require.False(t, strings.ContainsFunc(text, unicode.IsControl))
		require.NotRegexp(t, `[\x{202A}-\x{202E}\x{2066}-\x{2069}]`, text, "these reorder the text around them")
		again, err := clean(text)
		require.NoError(t, err)
		require.Equal(t, text, again)
	})
}
