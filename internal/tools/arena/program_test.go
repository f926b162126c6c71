//go:build unix

package arena_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// firstChoices is a whole player. It answers in lower case with Windows line ends.
const firstChoices = `while read -r line; do
	choices=${line#*'"choices":['}
	choices=${choices%%]*}
	case $line in *'"action":"pass"'*) n=14 ;; *) n=4 ;; esac
	printf "%.${n}s\r\n" "$choices" | command -p tr -d '"' | command -p tr A-Z a-z
done`

func TestProgramPlaysAMatch(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "questions")
	m := match(t, "exec:command -p tee '"+log+"' | "+firstChoices, "medium", 4)
	m.Workers = 1
	r, err := m.Run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 4, r.Hands)
	assert.Positive(t, r.Players[0].CPUMillisPerMove)
	assert.NotContains(t, r.Players[0].Name, "\n")

	text, err := os.ReadFile(log)
	require.NoError(t, err)
	questions := strings.Split(strings.TrimSpace(string(text)), "\n")
	require.Len(t, questions, 4*2*14)
	assert.JSONEq(t, `{
		"protocol": 1, "action": "play", "choices": ["9C", "KC", "AC"], "seat": 2,
		"held": ["9C", "KC", "AC", "7D", "AD", "3S", "4S", "KS", "AS", "2H", "TH", "KH", "AH"],
		"passed": ["4C", "5C", "6C"], "received": ["AD", "KS", "TH"], "plays": [{"seat": 1, "card": "2C"}],
		"direction": "left", "hand_number": 1, "totals": [0, 0, 0, 0],
		"rules": {"target_score": 50, "queen_breaks_hearts": false, "points_on_first_trick": false,
			"jack_of_diamonds": false, "moon_subtracts": false, "no_passing": false}
	}`, questions[2])
	assert.NotContains(t, string(text), "null")
}

func TestProgramIsToldOfAHandCount(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "question")
	m := match(t, `exec:read -r line; echo "$line" > '`+log+"'", "medium", 4)
	m.Workers, m.Rules.HandCount = 1, 3
	_, err := m.Run(t.Context())
	require.Error(t, err, "it does not answer")
	question, err := os.ReadFile(log)
	require.NoError(t, err)
	assert.Contains(t, string(question), `"hand_count":3`)
}

func TestFaultyProgramIsExplained(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"no-such-program 2>/dev/null":            "exit status 127",
		"read -r line; exit 3":                   "exit status 3",
		"read -r line; echo Welcome":             `"Welcome" is not a card`,
		`read -r line; printf '\033[2J\n'`:       `"\x1b[2J"`,
		"read -r line; echo":                     "must name three of",
		"read -r line; echo 2C":                  "must name three of",
		"read -r line; printf '%5000s' too-long": "bytes long",
	} {
		_, err := match(t, "medium", "exec:"+command, 4).Run(t.Context())
		assert.ErrorContains(t, err, want, command)
		assert.ErrorContains(t, err, "exec:"+command+", as east in deal", command)
	}
}

func TestSilentProgramIsStopped(t *testing.T) {
	t.Parallel()
	m := match(t, "exec:command -p sleep 600 | command -p cat", "medium", 4)
	m.Patience = 50 * time.Millisecond
	_, err := m.Run(t.Context())
	assert.ErrorContains(t, err, "no answer in 50ms")
}

func TestMatchEndsWithItsContext(t *testing.T) {
	t.Parallel()
	for _, player := range []string{"easy", "exec:" + firstChoices} {
		ctx, cancel := context.WithCancel(t.Context())
		m := match(t, player, "medium", 1_000_000_000)
		m.Progress = func(int, int) { cancel() }
		_, err := m.Run(ctx)
		assert.ErrorContains(t, err, "stopped")
		cancel()
	}
}
