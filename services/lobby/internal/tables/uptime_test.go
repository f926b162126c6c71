package tables

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestUptimeStartsAgainAfterAnOutage(t *testing.T) {
	var u uptime
	start := time.Now()
	require.Zero(t, u.length(start))
	u.beat(start)
	u.beat(start.Add(longestGap))
	require.Equal(t, longestGap, u.length(start.Add(longestGap)))

	back := start.Add(time.Hour)
	require.Zero(t, u.length(back))
	u.beat(back)
	require.Equal(t, time.Second, u.length(back.Add(time.Second)))
}
