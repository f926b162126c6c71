// Package engine holds the rules of four-player Hearts.
//
// A [Game] takes passes and plays, refuses illegal ones with an error that names
// the rule, and keeps the score. A [Shuffle] makes its deals from a seed and the
// players' cuts, so that anyone can check them afterwards. A [View] is what one
// seat may know. A [Hand] is the card play alone, small and quick enough for a
// search to copy and play out a million times a second.
//
// Every type is a plain value: assignment copies it and == compares it. The
// package has no clock, no I/O and no randomness of its own.
package engine
