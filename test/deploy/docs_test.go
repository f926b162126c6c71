package deploy_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/app"
)

const root = "../.."

var update = flag.Bool("update", false, "write the managed overlay's copy of the alerts")

// read returns a file of the repository.
func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, path))
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// matches returns the first group of each match.
func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func serveFlags() (flags []*kong.Flag) {
	for _, f := range kong.Must(&app.Config{}, kong.DefaultEnvars("CORAZONES"), kong.NoDefaultHelp()).Model.Flags {
		if !f.Hidden {
			flags = append(flags, f)
		}
	}
	return flags
}

func TestEverySettingIsDocumentedWithItsDefault(t *testing.T) {
	t.Parallel()
	page := read(t, "docs/settings.md")
	var names []string
	for _, f := range serveFlags() {
		names = append(names, f.Name)
		if f.Default != "" {
			require.Equal(t, []string{f.Default}, matches("\\| `--"+f.Name+"` \\| `(.*?)`", page), "the default of --%s in docs/settings.md", f.Name)
		}
	}
	require.ElementsMatch(t, names, matches("(?m)^\\| `--([a-z-]+)` \\|", page), "list A is the flags, and list B the rows of docs/settings.md")
}

func TestEveryAlertIsTestedAndDocumented(t *testing.T) {
	t.Parallel()
	rules := read(t, "deploy/prometheus/alerts.yml")
	alerts := matches(`- alert: (\w+)`, rules)
	require.NotEmpty(t, alerts)
	require.Len(t, matches(`description: (.+)`, rules), len(alerts), "each says what to do")
	require.Subset(t, matches(`alertname="(\w+)"`, read(t, "deploy/prometheus/alerts_test.yml")), alerts)
	require.ElementsMatch(t, alerts, matches("(?m)^\\| `(Corazones\\w+)`", read(t, "docs/monitoring.md")))
}

// Prometheus reads bare rules and its Operator reads a resource, and Kustomize cannot make one of the other.
func TestTheOverlayHasTheSameAlerts(t *testing.T) {
	t.Parallel()
	const path = "deploy/kubernetes/managed/alerts.yaml"
	_, rules, _ := strings.Cut(read(t, "deploy/prometheus/alerts.yml"), "\n")
	want := "# Made from deploy/prometheus/alerts.yml by: go test ./test/deploy -run Alerts -update\n" +
		"apiVersion: monitoring.coreos.com/v1\nkind: PrometheusRule\nmetadata: {name: corazones}\nspec:\n" +
		regexp.MustCompile(`(?m)^.`).ReplaceAllString(rules, "  $0")
	if *update {
		require.NoError(t, os.WriteFile(filepath.Join(root, path), []byte(want), 0o644))
	}
	require.Equal(t, want, read(t, path))
}
