package game

import (
	"errors"
	"fmt"
)

// ErrUnreadable means that a stored log is damaged, or is of a newer format.
var ErrUnreadable = errors.New("the game's log cannot be read")

// Replay plays a log from its start, and shows each step to visit, which may be nil.
func Replay(log []Entry, visit func(*Step)) (*Game, error) {
	g := &Game{}
	for _, e := range log {
		s, err := g.Replay(e)
		if err != nil {
			return nil, err
		}
		if visit != nil {
			visit(s)
		}
		g = &s.Game
	}
	return g, nil
}

// Replay applies a stored entry. If that breaks a rule, the error does not wrap the rule's own, which a player
// would be shown as their mistake.
func (g *Game) Replay(e Entry) (*Step, error) {
	s, err := g.Next(e)
	if err != nil {
		return nil, fmt.Errorf("%w: entry %d: %s", ErrUnreadable, g.Head.Entries+1, err.Error())
	}
	return s, nil
}
