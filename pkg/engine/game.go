package engine

import (
	"errors"
	"fmt"
)

// Phase says what a game is waiting for.
type Phase uint8

// The phases.
const (
	// Passing waits for every seat to pass three cards.
	Passing Phase = iota
	// Playing waits for one seat to play a card.
	Playing
	// Scored follows a hand that did not end the game, and waits for [Game.NextHand].
	Scored
	// Over is final.
	Over
)

// String returns the phase's name, such as "passing".
func (p Phase) String() string {
	if p > Over {
		return fmt.Sprintf("Phase(%d)", uint8(p))
	}
	return [...]string{"passing", "playing", "scored", "over"}[p]
}

// Game is a whole game, hidden cards included. Show a player only their [View].
type Game struct {
	rules   Rules
	shuffle Shuffle
	number  int
	phase   Phase
	totals  [4]int
	passes  [4]Cards
	hand    Hand
	plays   [deckSize]Play
	scored  [4]Cards // what each seat took in the last finished hand
}

// NewGame starts a game and deals its first hand. The rules must pass [Rules.Validate].
func NewGame(rules Rules, shuffle Shuffle) Game {
	g := Game{rules: rules, shuffle: shuffle}
	g.start(1, shuffle.Deal(1))
	return g
}

// Position is the start of any one hand: a puzzle, a test or a duplicate deal.
type Position struct {
	// HandNumber counts from 1, and sets the direction of the pass.
	HandNumber int
	// Totals are the scores before this hand.
	Totals [4]int
	// Deal is each seat's cards before the pass.
	Deal [4]Cards
}

// NewGameAt starts a game from a position. The shuffle deals the hands that follow it.
func NewGameAt(rules Rules, shuffle Shuffle, p Position) (Game, error) {
	if err := rules.Validate(); err != nil {
		return Game{}, err
	}
	if p.HandNumber < 1 || rules.Ends(p.HandNumber-1, p.Totals) {
		return Game{}, fmt.Errorf("no game reaches hand %d with totals %v: by these rules it would have ended before",
			p.HandNumber, p.Totals)
	}
	for _, cards := range p.Deal {
		if cards.Len() != suitSize || p.Deal[North]|p.Deal[East]|p.Deal[South]|p.Deal[West] != Deck {
			return Game{}, errors.New("a deal must share out the whole deck, 13 cards to each seat")
		}
	}
	g := Game{rules: rules, shuffle: shuffle, totals: p.Totals}
	g.start(p.HandNumber, p.Deal)
	return g, nil
}

func (g *Game) start(number int, deal [4]Cards) {
	g.number, g.phase = number, Passing
	g.hand, g.passes, g.plays = NewHand(g.rules, deal), [4]Cards{}, [deckSize]Play{}
	if g.Direction() == Hold {
		g.phase = Playing
	}
}

// Rules returns the rules that the game is played by.
func (g *Game) Rules() Rules { return g.rules }

// Phase returns what the game is waiting for.
func (g *Game) Phase() Phase { return g.phase }

// HandNumber returns the number of the current hand, from 1.
func (g *Game) HandNumber() int { return g.number }

// Direction returns where the current hand's passes go.
func (g *Game) Direction() Direction { return g.rules.direction(g.number) }

// Totals returns each seat's score over all finished hands.
func (g *Game) Totals() [4]int { return g.totals }

// Score returns the result of the last finished hand, and zeros before there is one.
func (g *Game) Score() (points [4]int, moonShooter Seat, moon bool) { return g.rules.Score(g.scored) }

// Choices returns the cards that a seat may pass or play now, and none when it has nothing to do.
func (g *Game) Choices(s Seat) Cards {
	switch {
	case g.expect(Passing, s) == nil:
		return g.hand.held[s]
	case g.expect(Playing, s) == nil:
		return g.hand.Legal()
	default:
		return 0
	}
}

// expect returns nil if the game is waiting for a move of this phase from this seat.
func (g *Game) expect(phase Phase, s Seat) error {
	switch {
	case g.phase == Over:
		return ErrGameOver
	case g.phase != phase, s > West, phase == Passing && g.passes[s] != 0, phase == Playing && g.hand.turn != s:
		return ErrNotYourTurn
	default:
		return nil
	}
}

// Pass sets three of a seat's cards aside. The fourth pass hands them all over and starts the play.
func (g *Game) Pass(s Seat, cards Cards) error {
	if err := g.expect(Passing, s); err != nil {
		return err
	}
	if cards.Len() != 3 {
		return ErrMustPassThree
	}
	if cards&^g.hand.held[s] != 0 {
		return ErrCardNotHeld
	}
	g.passes[s] = cards
	if min(g.passes[North], g.passes[East], g.passes[South], g.passes[West]) != 0 {
		g.hand, g.phase = NewHand(g.rules, g.Direction().Exchange(g.hand.held, g.passes)), Playing
	}
	return nil
}

// Play plays a seat's card. The last card of a hand scores it.
func (g *Game) Play(s Seat, c Card) error {
	if err := g.expect(Playing, s); err != nil {
		return err
	}
	if err := g.hand.Play(c); err != nil {
		return err
	}
	g.plays[g.hand.played-1] = Play{Seat: s, Card: c}
	if !g.hand.Done() {
		return nil
	}

	g.scored, g.phase = g.hand.taken, Scored
	points, _, _ := g.Score()
	for seat, p := range points {
		g.totals[seat] += p
	}
	if g.rules.Ends(g.number, g.totals) {
		g.phase = Over
	}
	return nil
}

// NextHand deals again once a hand has been scored.
func (g *Game) NextHand() error {
	switch g.phase {
	case Over:
		return ErrGameOver
	case Scored:
		g.start(g.number+1, g.shuffle.Deal(g.number+1))
		return nil
	default:
		return ErrHandNotOver
	}
}
