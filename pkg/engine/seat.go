package engine

import "fmt"

// Seat is a place at the table.
type Seat uint8

// The seats, clockwise.
const (
	North Seat = iota
	East
	South
	West
)

// String returns the seat's name, such as "north".
func (s Seat) String() string {
	if s > West {
		return fmt.Sprintf("Seat(%d)", uint8(s))
	}
	return [...]string{"north", "east", "south", "west"}[s]
}

// Direction says where the three passed cards go.
type Direction uint8

// The directions, in the order in which hands use them. Left is the next seat clockwise.
const (
	Left Direction = iota
	Right
	Across
	Hold
)

// String returns the direction's name, such as "left".
func (d Direction) String() string {
	if d > Hold {
		return fmt.Sprintf("Direction(%d)", uint8(d))
	}
	return [...]string{"left", "right", "across", "hold"}[d]
}

// Receiver returns the seat that gets the cards that giver passes.
func (d Direction) Receiver(giver Seat) Seat { return (giver + d.steps()) & 3 }

// Giver returns the seat whose passed cards receiver gets.
func (d Direction) Giver(receiver Seat) Seat { return (receiver - d.steps()) & 3 }

func (d Direction) steps() Seat { return [...]Seat{Left: 1, Right: 3, Across: 2, Hold: 0}[d&3] }

// Exchange returns what each seat holds once all have given their passes away.
func (d Direction) Exchange(dealt, passes [4]Cards) [4]Cards {
	for s := range Seat(4) {
		dealt[s] = dealt[s]&^passes[s] | passes[d.Giver(s)]
	}
	return dealt
}
