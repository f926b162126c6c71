// Package cheats has only a test: a seeded simulation of the ways to gain rating, or dodge a loss, without playing.
// The table's own rules play each game on a simulated clock, and a real rating service rates it.
package cheats
