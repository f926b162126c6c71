package table

import "github.com/corazones-online/corazones/internal/platform/refusal"

var (
	errNotSeated  = refusal.NotSeated.New("You have no seat at this table; you can only watch it.")
	errNotStarted = refusal.NotYourTurn.New("The game starts when all four seats are filled; watch the table and wait for a prompt.")
)
