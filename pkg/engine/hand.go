package engine

// Hand is the card play of one hand, from the first lead to the last trick, with
// all four seats' cards. None of its methods allocates.
type Hand struct {
	held  [4]Cards
	taken [4]Cards
	gone  Cards // in finished tricks
	trick Cards // in the open trick

	// top is the winning card's bit, shifted up over the seat that played it. Who wins
	// is a coin toss to the processor, and this way max settles it without a branch.
	top Cards

	// Every rule of play comes down to two masks. The player must choose from
	// required if they can, and failing that from outside barred if they can.
	required Cards
	barred   Cards
	breakers Cards // the cards that break hearts

	turn   Seat
	played uint8
}

// NewHand starts the play with what each seat holds after the pass.
func NewHand(rules Rules, held [4]Cards) Hand {
	h := Hand{held: held, required: 1 << TwoOfClubs, barred: PenaltyCards, breakers: allHearts}
	if rules.PointsOnFirstTrick {
		h.barred = 0
	}
	if rules.QueenBreaksHearts {
		h.breakers = PenaltyCards
	}
	for s := range Seat(4) {
		if held[s].Has(TwoOfClubs) {
			h.turn = s
		}
	}
	return h
}

// Turn returns the seat that plays next.
func (h *Hand) Turn() Seat { return h.turn }

// Held returns the cards that a seat has yet to play.
func (h *Hand) Held(s Seat) Cards { return h.held[s&3] }

// Taken returns the cards of the tricks that each seat has won. [Rules.Score] scores them.
func (h *Hand) Taken() [4]Cards { return h.taken }

// TakenBy returns the cards of the tricks that one seat has won.
func (h *Hand) TakenBy(s Seat) Cards { return h.taken[s&3] }

// Gone returns the cards of all finished tricks.
func (h *Hand) Gone() Cards { return h.gone }

// Trick returns the cards of the open trick, which is empty before a lead.
func (h *Hand) Trick() Cards { return h.trick }

// Winning returns the play that is winning the open trick, which must not be empty.
func (h *Hand) Winning() Play { return Play{Seat: Seat(h.top & 3), Card: (h.top >> 2).Lowest()} }

// Played returns how many cards have been played, from 0 to 52.
func (h *Hand) Played() int { return int(h.played) }

// Done reports whether the last trick has been taken.
func (h *Hand) Done() bool { return h.played == deckSize }

// HeartsBroken reports whether a card that frees hearts to be led has been played.
func (h *Hand) HeartsBroken() bool { return (h.gone|h.trick)&h.breakers != 0 }

// Suppose replaces the cards that the seats have yet to play. A search uses it to
// try one guess after another at the cards that it cannot see.
func (h *Hand) Suppose(held [4]Cards) { h.held = held }

// Legal returns the cards that the seat whose turn it is may play.
func (h *Hand) Legal() Cards {
	legal := h.held[h.turn&3]
	if allowed := legal &^ h.barred; allowed != 0 {
		legal = allowed
	}
	if required := legal & h.required; required != 0 {
		legal = required
	}
	return legal
}

// Play plays a card for the seat whose turn it is, or returns the rule that forbids it.
func (h *Hand) Play(c Card) error {
	held := h.Held(h.turn)
	switch {
	case h.Legal().Has(c):
		h.PlayUnchecked(c)
		return nil
	case !held.Has(c):
		return ErrCardNotHeld
	case h.played == 0:
		return ErrMustLeadTwoOfClubs
	case h.trick == 0:
		return ErrHeartsNotBroken
	case held&h.required != 0:
		return ErrMustFollowSuit
	default:
		return ErrNoPointsOnFirstTrick
	}
}

// PlayUnchecked is [Hand.Play] for a card that is known to be legal.
func (h *Hand) PlayUnchecked(c Card) {
	card, seat := Cards(1)<<(c&63), h.turn&3
	h.held[seat] &^= card
	h.trick |= card
	h.turn = (seat + 1) & 3
	h.played++
	if h.played&3 == 1 {
		h.required, h.top = c.Suit().Cards(), 0
	}
	h.top = max(h.top, (card&h.required)<<2|Cards(seat))
	if h.played&3 == 0 {
		h.takeTrick()
	}
}

// Inlined, this would bring the branch back: the compiler avoids a conditional
// move whose result picks an address.
//
//go:noinline
func (h *Hand) takeTrick() {
	taker := h.Winning().Seat
	h.taken[taker] |= h.trick
	h.gone |= h.trick
	leads := Deck
	if h.gone&h.breakers == 0 {
		leads = Deck &^ allHearts
	}
	h.trick, h.barred, h.required, h.turn = 0, 0, leads, taker
}
