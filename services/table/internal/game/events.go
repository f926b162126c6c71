package game

import (
	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// event is something that happened. Hidden cards are kept apart from its message, so that the message is
// safe to show as it is, and only seenBy can add them.
type event struct {
	public  *tablev1.Event
	private [4]engine.Cards
}

func playerReady(at engine.Seat, cut []byte) event {
	return event{public: &tablev1.Event{Kind: &tablev1.Event_PlayerReady{
		PlayerReady: &tablev1.PlayerReady{Seat: convert.Seat(at), Cut: cut},
	}}}
}

func seatChanged(at engine.Seat, status tablev1.SeatStatus) event {
	return event{public: &tablev1.Event{Kind: &tablev1.Event_SeatChanged{
		SeatChanged: &tablev1.SeatChanged{Seat: convert.Seat(at), Status: status},
	}}}
}

func handDealt(play *engine.Game) event {
	e := event{public: &tablev1.Event{Kind: &tablev1.Event_HandDealt{
		HandDealt: &tablev1.HandDealt{HandNumber: int32(play.HandNumber()), PassDirection: convert.Direction(play.Direction())},
	}}}
	for _, at := range allSeats {
		e.private[at] = play.View(at).Held
	}
	return e
}

func cardsPassed(at engine.Seat, cards engine.Cards, forBot bool) event {
	e := event{public: &tablev1.Event{Kind: &tablev1.Event_CardsPassed{
		CardsPassed: &tablev1.CardsPassed{Seat: convert.Seat(at), ByBot: forBot},
	}}}
	e.private[at] = cards
	return e
}

func cardsReceived(play *engine.Game) event {
	e := event{public: &tablev1.Event{Kind: &tablev1.Event_CardsReceived{CardsReceived: &tablev1.CardsReceived{}}}}
	for _, at := range allSeats {
		e.private[at] = play.View(at).Received
	}
	return e
}

func cardPlayed(at engine.Seat, card engine.Card, forBot, breaksHearts bool) event {
	return event{public: &tablev1.Event{Kind: &tablev1.Event_CardPlayed{
		CardPlayed: &tablev1.CardPlayed{Seat: convert.Seat(at), Card: convert.Card(card), ByBot: forBot, BreaksHearts: breaksHearts},
	}}}
}

func trickTaken(taker engine.Seat, points int) event {
	return event{public: &tablev1.Event{Kind: &tablev1.Event_TrickTaken{
		TrickTaken: &tablev1.TrickTaken{Seat: convert.Seat(taker), Points: int32(points)},
	}}}
}

func handScored(play *engine.Game) event {
	scored := &tablev1.HandScored{}
	points, shooter, moon := play.Score()
	if moon {
		scored.MoonShooter = convert.Seat(shooter)
	}
	for _, at := range allSeats {
		scored.Scores = append(scored.Scores, &gamev1.Score{Seat: convert.Seat(at), Points: int32(points[at]), Total: int32(play.Totals()[at])})
	}
	return event{public: &tablev1.Event{Kind: &tablev1.Event_HandScored{HandScored: scored}}}
}

func (g *Game) gameEnded(reason gamev1.EndReason, stop *gamev1.Stop, forfeits [4]bool) *tablev1.GameEnded {
	seed, totals := g.seed, g.play.Totals()
	result := &tablev1.GameEnded{Seed: seed[:], Reason: reason, Stop: stop, Rated: g.rated() && movesRatings(reason)}
	if g.sealed() {
		result.Seed = nil
	}
	for at, place := range engine.Places(totals, forfeits) {
		result.Standings = append(result.Standings, &gamev1.Standing{
			Seat: convert.Seat(engine.Seat(at)), Total: int32(totals[at]), Place: int32(place), Forfeited: forfeits[at],
		})
	}
	return result
}

func ended(result *tablev1.GameEnded) event {
	return event{public: &tablev1.Event{Kind: &tablev1.Event_GameEnded{GameEnded: result}}}
}
