package live

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAClockCountsOnlyTimeInWhichAPlayerCouldMove(t *testing.T) {
	var a attendance
	now, outage := time.UnixMilli(1_700_000_000_000), time.Time{}
	after := func(wait time.Duration, connected bool) time.Time {
		now = now.Add(wait)
		return a.note(connected, now, outage)
	}
	require.Zero(t, after(0, false))
	first := after(time.Second, true)
	require.Equal(t, now, first, "the player came")
	require.Zero(t, after(time.Minute, false))
	require.Equal(t, first, after(2*time.Second, true), "a stream reopened at once")
	after(time.Minute, false)
	later := after(3*time.Second, true)
	require.Equal(t, now, later, "a stream reopened later")
	outage = now.Add(time.Minute)
	require.Equal(t, outage, after(time.Hour, true))
}
