package bot

import (
	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

// clubPlayer counts cards, remembers who has shown out of a suit, and follows rules of thumb.
type clubPlayer struct {
	model.Table
	held, choices engine.Cards
	out           engine.Cards // what the others still hold
	prize         engine.Cards // the jack of diamonds, if it counts
	threat        moonThreat
}

func mediumPass(v *engine.View) engine.Cards {
	p := clubPlayer{held: v.Held, out: engine.Deck &^ v.Held}
	if v.Rules.JackOfDiamonds {
		p.prize = jack
	}
	for range 3 {
		passed := v.Held &^ p.held
		p.held &^= 1 << best(p.held, func(c engine.Card) int { return p.burden(c) - p.helpToShoot(c, passed) })
	}
	return v.Held &^ p.held
}

func mediumPlay(v *engine.View) engine.Card {
	p := clubPlayer{Table: model.TableOf(v), held: v.Held, choices: v.Choices}
	p.threat = readThreat(v, &p.Table)
	p.out = engine.Deck &^ (p.Gone() | p.Trick() | p.held)
	if v.Rules.JackOfDiamonds {
		p.prize = jack &^ p.Gone()
	}
	switch {
	case p.Trick() == 0:
		return best(p.choices, p.leadMerit)
	case p.choices&p.Winning().Card.Suit().Cards() != 0:
		return p.follow()
	default:
		return p.discard()
	}
}

// burden is how glad the player would be to be rid of a card.
func (p *clubPlayer) burden(c engine.Card) int {
	suit := c.Suit().Cards()
	guards := (p.held & below(c)).Len()
	switch {
	case c == engine.QueenOfSpades && (guards < 4 || p.Played() > 0):
		return 1000
	case highSpades.Has(c) && p.out&queen != 0 && guards < 5:
		return 900
	case c.Suit() == engine.Spades && (p.out|p.held)&queen != 0:
		return int(c.Rank()) - 100
	case p.prize != 0 && c.Suit() == engine.Diamonds && c >= engine.JackOfDiamonds:
		return -200
	}
	// A high card is safe for as long as lower ones can be played in its place.
	burden := 14*(p.out&below(c)).Len() - 5*(p.out&above(c)).Len() +
		12*(p.out&below((p.held&suit).Lowest())).Len() - 9*guards
	if c.Suit() == engine.Hearts {
		burden += 20
	}
	return burden
}

func (p *clubPlayer) leadMerit(c engine.Card) int {
	lower, higher := (p.out & below(c)).Len(), (p.out & above(c)).Len()
	switch {
	case c == engine.QueenOfSpades, highSpades.Has(c) && p.out&queen != 0:
		return -1000
	case p.prize.Has(c) && higher == 0:
		return 500
	case p.prize.Has(c), lower+higher == 0:
		return -500
	}
	length := (p.held & c.Suit().Cards()).Len()
	merit := -100*lower/(lower+higher) - 4*length
	if p.held&queen != 0 {
		merit -= 20 * length // An empty suit is a way to be rid of her.
	}
	if lower > 0 {
		merit -= 30 * p.VoidsBehind(c.Suit())
	}
	switch {
	case c.Suit() != engine.Spades:
	case p.out&queen != 0 && p.held&highSpades == 0:
		return 100 + int(c.Rank()) // Flush the queen out.
	case (p.out|p.held)&queen != 0:
		merit -= 70 // These spades are guards.
	}
	return merit
}

func (p *clubPlayer) follow() engine.Card {
	top := p.Winning().Card
	ducks, safe := p.choices&below(top), preferWithout(p.choices, queen|p.prize)
	last := p.Played()%4 == 3
	unbeatable := func(c engine.Card) bool { return c > top && (last || p.out&above(c) == 0) }
	winner := safe.Highest()
	if p.choices&p.prize != 0 && unbeatable(engine.JackOfDiamonds) {
		winner = engine.JackOfDiamonds
	}
	switch {
	case p.shouldOvertake(winner):
		return winner
	case ducks&queen != 0:
		return engine.QueenOfSpades
	case p.Trick()&queen != 0 && ducks != 0:
		return p.spare(ducks).Highest()
	case p.prize.Has(winner) && unbeatable(winner), p.Trick()&p.prize != 0 && winner > top:
		return winner
	case top.Suit() == engine.Spades && p.out&queen != 0 && !last:
		return p.spare(preferWithout(safe, highSpades&above(top))).Highest()
	case p.Trick()&engine.PenaltyCards == 0 && (last || p.likelyToGoRound(top.Suit())):
		return p.spare(safe).Highest() // A clean trick is the time to spend a high card.
	case ducks != 0:
		return p.spare(ducks).Highest()
	case unbeatable(safe.Lowest()):
		return safe.Highest()
	default:
		return safe.Lowest()
	}
}

// likelyToGoRound reports whether those yet to play can be expected to follow suit.
func (p *clubPlayer) likelyToGoRound(s engine.Suit) bool {
	return p.Played() < 4 || p.VoidsBehind(s) == 0 && (p.out&s.Cards()).Len() >= 7
}

func (p *clubPlayer) discard() engine.Card {
	if spoilers := p.spoilers(); spoilers != 0 {
		return best(spoilers, p.burden)
	}
	return best(p.spare(p.choices), p.burden)
}
