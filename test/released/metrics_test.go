//go:build linux

package released_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	"github.com/corazones-online/corazones/pkg/client"
	"github.com/corazones-online/corazones/test/released"
)

// Each kind of store has a list of its own, so that a metric may exist with only one of them.
func TestReleasedMetricsAreStillReported(t *testing.T) {
	t.Parallel()
	var offered []string
	t.Run("embedded", func(t *testing.T) { offered = keepMetrics(t, "testdata/metrics-embedded.txt") })
	t.Run("real", func(t *testing.T) {
		offered = append(offered, keepMetrics(t, "testdata/metrics-real.txt", apptest.RealStores(t)...)...)
	})
	if *released.Updating {
		requireDocumentedMetrics(t, offered)
	}
}

func keepMetrics(t *testing.T, metrics released.Baseline, args ...string) (offered []string) {
	server := rig.New(t).Server("corazones", append(args, "--rate-limit")...)
	server.Start()
	reachRateLimits(t, server.GRPC)
	// Some gauges appear only once a background job has measured them.
	apptest.Eventually(t, func() error {
		page, err := server.Get("/metrics")
		require.NoError(t, err)
		offered = describeMetrics(page)
		return metrics.Lost(t, offered)
	})
	metrics.Keep(t, offered)
	return offered
}

// reachRateLimits causes the events without which some series do not exist.
func reachRateLimits(t *testing.T, addr string) {
	ctx, ann, bob := t.Context(), apptest.Register(t, addr, "ann"), apptest.Register(t, addr, "bob")
	register := func(name string) (any, error) {
		return ann.Account.Register(ctx, &accountv1.RegisterRequest{Username: name, Password: apptest.Password})
	}
	guess := func(name string) (any, error) {
		return ann.Account.Login(ctx, &accountv1.LoginRequest{Username: name, Password: "wrong horse"})
	}
	for _, call := range []func(i int) (any, error){
		func(int) (any, error) { return guess("bob") },
		func(i int) (any, error) { return guess(fmt.Sprint("nobody", i)) },
		func(i int) (any, error) { return register(fmt.Sprint("newcomer", i)) },
		func(int) (any, error) { return register("bob") },
		func(int) (any, error) {
			return ann.Account.DeleteAccount(ctx, &accountv1.DeleteAccountRequest{Password: "wrong horse"})
		},
		func(int) (any, error) {
			_, err := ann.Account.RemoveFriend(ctx, &accountv1.RemoveFriendRequest{UserId: bob.ID})
			require.NoError(t, err)
			return ann.Account.AddFriend(ctx, &accountv1.AddFriendRequest{UserId: bob.ID})
		},
	} {
		var err error
		for i := 0; client.Reason(err) != "RATE_LIMITED"; i++ {
			require.Less(t, i, 2000, "no limit was reached; the last call got %v", err)
			_, err = call(i)
		}
	}
}

var (
	typeLine   = regexp.MustCompile(`(?m)^# TYPE (\w+) (\w+)$`)
	seriesLine = regexp.MustCompile(`(?m)^(\w+?)(?:_bucket)?\{(.*)\} `)
	labelPair  = regexp.MustCompile(`(\w+)="(.*?)"`)
)

// describeMetrics lists each metric with its type, its labels, and the values that a query may ask for.
func describeMetrics(page string) (lines []string) {
	var names []string
	for _, match := range typeLine.FindAllStringSubmatch(page, -1) {
		if !strings.HasPrefix(match[1], "process_network_") { // not every kernel reports these
			names, lines = append(names, match[1]), append(lines, match[1]+" "+match[2])
		}
	}
	for _, series := range seriesLine.FindAllStringSubmatch(page, -1) {
		for _, label := range labelPair.FindAllStringSubmatch(series[2], -1) {
			switch name, value := label[1], label[2]; {
			case !slices.Contains(names, series[1]):
			case name == "le" || name == "version" || name == "code" && value != "OK" || name == "method" && !strings.Contains(value, "TableService/"):
				// These values follow the build or the run. One service is enough to show how a method is named.
				lines = append(lines, series[1]+" "+name)
			default:
				lines = append(lines, series[1]+" "+label[0])
			}
		}
	}
	return lines
}

// requireDocumentedMetrics keeps a new metric from being left out of the baseline for want of an event.
func requireDocumentedMetrics(t *testing.T, offered []string) {
	page, err := os.ReadFile(filepath.Join(root, "docs/monitoring.md"))
	require.NoError(t, err)
	for _, match := range regexp.MustCompile("`(corazones_\\w+)`").FindAllStringSubmatch(string(page), -1) {
		reported := slices.ContainsFunc(offered, func(line string) bool { return strings.HasPrefix(line, match[1]+" ") })
		require.True(t, reported, "%s is documented but was not reported: have this test cause its event", match[1])
	}
}
