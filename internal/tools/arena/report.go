package arena

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// Report is a match's result. Every interval is half the width of a 95% interval.
type Report struct {
	Hands int    `json:"hands"`
	Games int    `json:"games"`
	Seed  uint64 `json:"seed"`
	// Difference is the first player's points a hand less the second's. Below zero, the first is better.
	Difference float64   `json:"difference"`
	Interval   float64   `json:"interval"`
	Players    [2]Result `json:"players"`
	// WithoutMoons is the same difference over the hands in which nobody shot the moon. It is zero if there were none.
	WithoutMoons struct {
		Hands      int     `json:"hands"`
		Difference float64 `json:"difference"`
		Interval   float64 `json:"interval"`
	} `json:"without_moons"`
}

// Result is how one player did, over both of its seats.
type Result struct {
	Name           string  `json:"name"`
	PointsPerHand  float64 `json:"points_per_hand"`
	PointsInterval float64 `json:"points_interval"`
	// WinShare is the share of rounds in which one of its seats had the lowest score. Ties are split.
	WinShare    float64 `json:"win_share"`
	WinInterval float64 `json:"win_interval"`
	// AheadShare is how often one of its seats finished ahead of a given opponent, which is what a rating predicts.
	AheadShare    float64 `json:"ahead_share"`
	AheadInterval float64 `json:"ahead_interval"`
	Moons         int     `json:"moons"`
	// MoonShare is the share of all hands in which one of its seats shot the moon.
	MoonShare        float64 `json:"moon_share"`
	MoonInterval     float64 `json:"moon_interval"`
	CPUMillisPerMove float64 `json:"cpu_ms_per_move"`
}

// String lays the report out as a table and a verdict.
func (r Report) String() string {
	unit := "hands"
	if r.Games > 0 {
		unit = "games"
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	// A strings.Builder takes every write.
	_, _ = fmt.Fprintf(table, "player\tpoints a hand\t%s won\tmoons\thands with its moon\tCPU ms a move\n", unit)
	for _, p := range r.Players {
		_, _ = fmt.Fprintf(table, "%s\t%.2f ± %.2f\t%.1f%% ± %.1f\t%d\t%.1f%% ± %.1f\t%.3f\n",
			p.Name, p.PointsPerHand, p.PointsInterval, 100*p.WinShare, 100*p.WinInterval,
			p.Moons, 100*p.MoonShare, 100*p.MoonInterval, p.CPUMillisPerMove)
	}
	_ = table.Flush()

	verdict := "too close to call"
	if r.Difference < -r.Interval {
		verdict = r.Players[0].Name + " is stronger"
	} else if r.Difference > r.Interval {
		verdict = r.Players[1].Name + " is stronger"
	}
	fmt.Fprintf(&text, "\nDifference %+.2f ± %.2f points a hand (95%%, %d hands, seed %d): %s.\n",
		r.Difference, r.Interval, r.Hands, r.Seed, verdict)
	if rest := r.WithoutMoons; rest.Hands > 0 {
		fmt.Fprintf(&text, "Without moons %+.2f ± %.2f points a hand (%d hands).\n", rest.Difference, rest.Interval, rest.Hands)
	}
	return text.String()
}
