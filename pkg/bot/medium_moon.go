package bot

import (
	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

// The club player's defence against a moon. The stronger the signs of one, the more it pays to stop it.

// What each sign adds to the suspicion of a seat.
const (
	signPenaltyCard = 2  // for each that it has taken
	signHighLead    = 4  // a jack or higher
	signLowLead     = -1 // any other that it chose
	signLowPass     = 4  // for each seven or lower that it passed to us
)

// The suspicion at which a defence is worth its price.
const (
	worthAHeart   = 2 // or the risk of keeping a high card
	worthATrick   = 8 // of four hearts
	worthTheQueen = 14
)

// moonThreat is the other seat that is likeliest to be shooting. Without a suspicion, nobody is.
type moonThreat struct {
	shooter   engine.Seat
	suspicion int
}

func readThreat(v *engine.View, t *model.Table) (worst moonThreat) {
	var signs [4]int
	for i, play := range v.Plays() {
		switch {
		case i == 0 || i%4 != 0:
		case play.Card.Rank() >= engine.Jack:
			signs[play.Seat] += signHighLead
		default:
			signs[play.Seat] += signLowLead
		}
	}
	for c := range v.Received.All() {
		if c.Rank() <= engine.Seven {
			signs[v.Direction.Giver(v.Seat)] += signLowPass
		}
	}
	taken := t.Gone() & engine.PenaltyCards
	for s := range engine.Seat(4) {
		suspicion := signs[s] + signPenaltyCard*taken.Len()
		if s != v.Seat && t.TakenBy(s)&taken == taken && suspicion > worst.suspicion {
			worst = moonThreat{shooter: s, suspicion: suspicion}
		}
	}
	return worst
}

// shooterMayWin reports whether the shooter is winning the open trick, or has yet to play to it.
func (p *clubPlayer) shooterMayWin() bool {
	seatsAway, seatsToPlay := int(p.threat.shooter+4-p.Turn())%4, 3-p.Played()%4
	return p.Winning().Seat == p.threat.shooter || seatsAway <= seatsToPlay
}

// shouldOvertake reports whether to follow with c, so as to take points that the shooter needs.
func (p *clubPlayer) shouldOvertake(c engine.Card) bool {
	price := worthAHeart
	invitesQueen := highSpades.Has(c) && p.Gone()&queen == 0 && p.Played()%4 != 3
	switch {
	case c < p.Winning().Card || p.Trick()&engine.PenaltyCards == 0 || !p.shooterMayWin():
		return false
	case c == engine.QueenOfSpades || p.Trick()&queen != 0 || invitesQueen:
		price = worthTheQueen
	case c.Suit() == engine.Hearts:
		price = worthATrick
	}
	return p.threat.suspicion >= price
}

// spoilers returns the discards that end the moon, by giving points to somebody else.
func (p *clubPlayer) spoilers() engine.Cards {
	if p.threat.suspicion < worthAHeart || p.Trick()&engine.PenaltyCards != 0 || p.shooterMayWin() {
		return 0
	}
	return p.choices & engine.PenaltyCards
}

// spare returns those of the cards that the player can best do without. While a moon is on, it
// holds on to its heart stopper above all, then to the queen, then to its other stoppers.
func (p *clubPlayer) spare(cards engine.Cards) engine.Cards {
	cards = preferWithout(cards, p.prize)
	if p.threat.suspicion < worthAHeart || p.Trick()&engine.PenaltyCards != 0 && !p.shooterMayWin() {
		return cards
	}
	cards = preferWithout(cards, p.stopper(engine.Hearts))
	if p.threat.suspicion >= worthTheQueen {
		cards = preferWithout(cards, queen)
	}
	return preferWithout(cards, p.stopper(engine.Clubs)|p.stopper(engine.Diamonds)|p.stopper(engine.Spades)&^queen)
}

// stopper returns the top card of a suit and the guards that let it outlast the higher ones,
// or nothing if it cannot expect a trick.
func (p *clubPlayer) stopper(s engine.Suit) engine.Cards {
	mine := p.held & s.Cards()
	if mine == 0 {
		return 0
	}
	top := mine.Highest()
	guards := (p.out & above(top)).Len()
	if guards >= mine.Len() || p.out&below(top) == 0 {
		return 0
	}
	cards := engine.CardsOf(top)
	if p.Trick() != 0 && p.Winning().Card.Suit() == s {
		return cards // This is the time to spend a guard.
	}
	for n := range guards {
		cards |= engine.CardsOf(mine.Nth(n))
	}
	return cards
}

// helpToShoot is how much adding a card to the pass would help its receiver to a moon, in the units of burden.
func (p *clubPlayer) helpToShoot(c engine.Card, passed engine.Cards) int {
	hearts := (p.held | passed) & engine.Hearts.Cards()
	switch {
	case !hearts.Has(c):
		return 0
	case c.Rank() == engine.Ace && hearts.Len() >= 3:
		return 300 // The surest stopper, and the lesser hearts that go in its place must lose to it.
	default:
		return 30 * (passed & hearts).Len()
	}
}
