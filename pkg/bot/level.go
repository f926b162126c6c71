package bot

import (
	"fmt"
	"strings"
)

// Level is how well a bot plays.
type Level uint8

// The levels, weakest first.
const (
	// Easy plays plausibly and makes a beginner's mistakes.
	Easy Level = iota + 1
	// Medium follows a club player's rules, and takes microseconds.
	Medium
	// Expert searches over the deals that fit what it has seen.
	Expert
)

// String returns "easy", "medium" or "expert".
func (l Level) String() string {
	if l < Easy || l > Expert {
		return fmt.Sprintf("Level(%d)", uint8(l))
	}
	return [...]string{Easy: "easy", Medium: "medium", Expert: "expert"}[l]
}

// ParseLevel reads what [Level.String] writes, in any case.
func ParseLevel(text string) (Level, error) {
	for l := Easy; l <= Expert; l++ {
		if strings.EqualFold(strings.TrimSpace(text), l.String()) {
			return l, nil
		}
	}
	return 0, fmt.Errorf("%.40q is not a level: choose easy, medium or expert", text)
}

// Rating returns the level's fixed strength on the players' rating scale, with
// Medium at 1500. The gaps are those that explain the levels' results against each other.
func (l Level) Rating() float64 {
	switch l {
	case Easy:
		return 1150
	case Expert:
		return 1780
	default:
		return 1500
	}
}
