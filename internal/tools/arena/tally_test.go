package arena

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAMatchOfNothingButMoonsHasAReport(t *testing.T) {
	t.Parallel()
	var sum tally
	for range 2 {
		sum.add(outcome{hands: 2, points: [2]int{52, 104}, moons: [2]int{2, 0}, moves: [2]int{56, 56}})
	}
	report := sum.report(&Match{})
	assert.Zero(t, report.WithoutMoons)
	assert.NotContains(t, report.String(), "Without moons")
	_, err := json.Marshal(report)
	require.NoError(t, err)
}
