package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func runArena(t *testing.T, args string) (status int, out, errOut string) {
	t.Helper()
	var o, e strings.Builder
	status = run(t.Context(), strings.Fields("arena "+args), &console{in: strings.NewReader(""), out: &o, err: &e})
	return status, o.String(), e.String()
}

func TestArenaPrintsJSON(t *testing.T) {
	t.Parallel()
	status, out, errOut := runArena(t, "Medium easy --hands 400 --seed 3 --json")
	require.Zero(t, status, errOut)
	assert.Empty(t, errOut, "no progress bar without a terminal")

	var report struct {
		Difference, Interval float64
		Players              []map[string]any
		WithoutMoons         struct{ Hands, Difference, Interval float64 } `json:"without_moons"`
	}
	require.NoError(t, json.Unmarshal([]byte(out), &report))
	assert.Less(t, report.Difference, -report.Interval)
	assert.Positive(t, report.Interval)
	require.Len(t, report.Players, 2)
	assert.Equal(t, "medium", report.Players[0]["name"])
	assert.Less(t, report.Players[0]["points_per_hand"], report.Players[1]["points_per_hand"])
	assert.Contains(t, report.Players[0], "cpu_ms_per_move")
	assert.Contains(t, report.Players[0], "moon_share")
	assert.Less(t, report.WithoutMoons.Difference, -report.WithoutMoons.Interval)
	assert.Positive(t, report.WithoutMoons.Hands)
}

func TestArenaPrintsATable(t *testing.T) {
	t.Parallel()
	status, out, errOut := runArena(t, "easy medium --games 60 --jack-of-diamonds")
	require.Zero(t, status, errOut)
	assert.Contains(t, out, "games won")
	assert.Contains(t, out, "medium is stronger")
}

func TestArenaExplainsBadArguments(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{
		"easy":                            "<second>",
		"easy hard":                       `"hard" is not a player`,
		"easy exec:":                      "exec:COMMAND",
		"easy expert:0":                   "expert:PLAYOUTS",
		"easy medium:5":                   "expert:PLAYOUTS",
		"easy easy --hands 0":             "from 1 to",
		"easy easy --games=-4":            "from 1 to",
		"easy easy --hands 4 --games 4":   "can't be used together",
		"easy easy --workers=-1":          "--workers",
		"easy easy --hand-count 41":       "from 1 to 40",
		"easy easy --patience 0s":         "--patience",
		"easy easy --target-score 100000": "from 25 to 200",
	} {
		status, out, errOut := runArena(t, args)
		assert.Equal(t, usageStatus, status, args)
		assert.Empty(t, out, args)
		assert.Contains(t, errOut, want, args)
	}
}

func TestProgressBar(t *testing.T) {
	t.Parallel()
	var screen strings.Builder
	bar := progressBar{out: &screen}
	bar.erase()
	assert.Empty(t, screen.String())
	bar.draw(50, 100)
	assert.Contains(t, screen.String(), "[===============               ] 50/100")
}
