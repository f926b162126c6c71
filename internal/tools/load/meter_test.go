package load

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestPercentilesAreWithinOnePercent(t *testing.T) {
	var m meter
	start := time.Unix(100, 0)
	require.Equal(t, &Report{StartTime: 100, EndTime: 100}, m.report(start, start))

	for i := range 9998 {
		m.record(time.Duration(i+1) * 100 * time.Microsecond)
	}
	m.record(0)
	m.record(1000 * time.Hour)
	m.fail(errors.New("too early"))
	m.counting.Store(true)
	m.fail(errors.New("first"))
	m.fail(errors.New("second"))

	report := m.report(start, start.Add(4*time.Second))
	require.InEpsilon(t, 500, report.P50, 0.01)
	require.InEpsilon(t, 990, report.P99, 0.01)
	report.P50, report.P99 = 0, 0
	require.Equal(t, &Report{Moves: 10000, MovesPerSecond: 2500, Errors: 2, FirstError: "first", StartTime: 100, EndTime: 104}, report)
}
