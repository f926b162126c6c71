package app

import (
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"
)

func TestEachServiceIsDialledAtTheFlagWithItsName(t *testing.T) {
	t.Parallel()
	var args []string
	for _, s := range services() {
		args = append(args, "--"+s.name+"-addr="+s.name+":1")
	}
	var cluster Cluster
	_, err := kong.Must(&cluster).Parse(args)
	require.NoError(t, err)
	for _, s := range services() {
		require.Equal(t, s.name+":1", cluster.addr(s.name))
	}
}

// A deployment that was written for the release gives each role these addresses, and may give no more.
func TestARoleNeedsOnlyTheAddressesThatItDidInTheRelease(t *testing.T) {
	t.Parallel()
	for role, needs := range map[string][]string{
		"account": {"lobby"},
		"lobby":   {"account", "table", "rating"},
		"table":   {"account", "lobby", "rating"},
		"rating":  {"account"},
		"gateway": {"account", "lobby", "table", "rating"},
	} {
		args := []string{role, "--cluster-secret=s", "--redis=redis://127.0.0.1:1", "--database=postgres://127.0.0.1:1/x"}
		for _, other := range needs {
			require.ErrorContains(t, parse(t, args...).resolve(), role+" needs --"+other+"-addr")
			args = append(args, "--"+other+"-addr=127.0.0.1:1")
		}
		require.NoError(t, parse(t, args...).resolve(), role)
	}
}

func TestTheReleasedRolesByNameNeedNoNetworkOrRealStores(t *testing.T) {
	t.Parallel()
	config := parse(t, "account", "lobby", "table", "rating", "gateway")
	require.NoError(t, config.resolve())
	require.Empty(t, config.ClusterListen)
}

func parse(t *testing.T, args ...string) *Config {
	config := new(Config)
	_, err := kong.Must(config).Parse(args)
	require.NoError(t, err)
	return config
}
