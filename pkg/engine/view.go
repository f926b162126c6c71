package engine

import "slices"

// Play is one card and the seat that played it.
type Play struct {
	Seat Seat
	Card Card
}

// View is all that one seat may know of a game, and nothing more.
type View struct {
	// Seat is the viewer's. It means nothing in a spectator's view.
	Seat       Seat
	Rules      Rules
	HandNumber int
	Direction  Direction
	Phase      Phase
	// Totals are the scores over all finished hands.
	Totals [4]int

	// Held is the viewer's cards, without any that they have passed or played.
	Held Cards
	// Passed is what the viewer gave away in this hand.
	Passed Cards
	// Received is what the viewer was given, and is empty until all four have passed.
	Received Cards
	// Choices are the cards that the viewer may pass or play now.
	Choices Cards

	// HasPassed says who has passed in this hand. Nobody has in a hold hand.
	HasPassed [4]bool
	// Turn is the seat that plays next. It means nothing outside [Playing].
	Turn         Seat
	HeartsBroken bool
	// Points are what each seat's tricks in this hand count, short of a moon.
	Points [4]int

	plays  [deckSize]Play
	played int
}

// SpectatorView returns what everyone can see.
func (g *Game) SpectatorView() View {
	v := View{
		Rules: g.rules, HandNumber: g.number, Direction: g.Direction(), Phase: g.phase, Totals: g.totals,
		HeartsBroken: g.hand.HeartsBroken(), plays: g.plays, played: g.hand.Played(),
	}
	// During the pass, the turn would tell who was dealt the two of clubs.
	if g.phase == Playing {
		v.Turn = g.hand.turn
	}
	for s := range Seat(4) {
		v.HasPassed[s] = g.passes[s] != 0
		v.Points[s] = g.rules.Points(g.hand.taken[s])
	}
	return v
}

// View returns what a seat can see. A seat that does not exist sees what a spectator does.
func (g *Game) View(s Seat) View {
	v := g.SpectatorView()
	if s > West {
		return v
	}
	v.Seat, v.Held, v.Passed, v.Choices = s, g.hand.held[s]&^g.passes[s], g.passes[s], g.Choices(s)
	if g.phase != Passing {
		v.Received = g.passes[v.Direction.Giver(s)]
	}
	return v
}

// Plays returns the plays of this hand, in order.
func (v View) Plays() []Play { return slices.Clone(v.plays[:v.played]) }

// WithPlays returns the view with these as the plays of its hand, and with the Points and HeartsBroken that
// follow from them. It is for building a view from what a server has said, and does not check the plays.
func (v View) WithPlays(plays []Play) View {
	v.plays = [deckSize]Play{}
	v.played = copy(v.plays[:], plays)
	hand := v.Hand()
	v.HeartsBroken = hand.HeartsBroken()
	for s := range Seat(4) {
		v.Points[s] = v.Rules.Points(hand.taken[s])
	}
	return v
}

// Trick returns the plays of the open trick, the lead first.
func (v View) Trick() []Play { return slices.Clone(v.plays[v.played&^3 : v.played]) }

// LastTrick returns this hand's latest finished trick, who took it and what it
// counts. The plays are nil if no trick has been finished.
func (v View) LastTrick() (plays []Play, taker Seat, points int) {
	end := v.played &^ 3
	if end == 0 {
		return nil, North, 0
	}
	plays = slices.Clone(v.plays[end-4 : end])
	best, cards := plays[0], Cards(0)
	for _, p := range plays {
		cards |= 1 << p.Card
		if p.Card.Suit() == best.Card.Suit() && p.Card > best.Card {
			best = p
		}
	}
	return plays, best.Seat, v.Rules.Points(cards)
}

// Hand returns the play so far as a [Hand] in which the other seats hold nothing.
// [Hand.Suppose] fills them in. It has a meaning only once the pass is over.
func (v View) Hand() Hand {
	h := NewHand(v.Rules, [4]Cards{})
	h.turn = v.Turn
	for _, p := range v.plays[:v.played] {
		h.turn = p.Seat
		h.PlayUnchecked(p.Card)
	}
	h.held[v.Seat&3] = v.Held
	return h
}
