package table

import (
	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// record replays a whole log into its game, and what rating stores of it.
func record(log []entry) (game, *clusterv1.GameResult, error) {
	var hands []*gamev1.HandRecord
	g, err := replay(log, func(s *step) {
		for _, e := range s.events {
			hands = recordEvent(hands, e)
		}
	})
	if err != nil {
		return game{}, nil, err
	}
	commitment, cuts := g.seed.Commitment(), g.cuts()
	result := &clusterv1.GameResult{
		TableId: g.setup.GetTableId(), Rules: g.setup.GetRules(), Private: g.setup.GetCode() != "",
		Standings: g.result.GetStandings(), Reason: g.result.GetReason(), Rated: g.result.GetRated(),
		Practice: g.setup.GetRateable() && g.people() == 1 && !g.hinted && g.result.GetReason() == gamev1.EndReason_END_REASON_FINISHED,
		Seed:     g.seed[:], Commitment: commitment[:], Cuts: cuts[:], Hands: hands,
		StartTime: convert.Time(log[0].GetTime()), EndTime: convert.Time(log[len(log)-1].GetTime()),
	}
	for _, player := range g.setup.GetPlayers() {
		if player.GetUserId() != "" {
			player = &gamev1.Player{Seat: player.GetSeat(), UserId: player.GetUserId()}
		}
		result.Players = append(result.Players, player)
	}
	return g, result, nil
}

func recordEvent(hands []*gamev1.HandRecord, e event) []*gamev1.HandRecord {
	if dealt := e.public.GetHandDealt(); dealt != nil {
		return append(hands, &gamev1.HandRecord{HandNumber: dealt.GetHandNumber(), PassDirection: dealt.GetPassDirection()})
	}
	if len(hands) == 0 {
		return nil
	}
	switch hand := hands[len(hands)-1]; kind := e.public.GetKind().(type) {
	case *tablev1.Event_CardsPassed:
		at, _ := convert.EngineSeat(kind.CardsPassed.GetSeat())
		hand.Passes = append(hand.Passes, &gamev1.Pass{Seat: kind.CardsPassed.GetSeat(), Cards: convert.Cards(e.private[at]), ByBot: kind.CardsPassed.GetByBot()})
	case *tablev1.Event_CardPlayed:
		hand.Plays = append(hand.Plays, &gamev1.Play{Seat: kind.CardPlayed.GetSeat(), Card: kind.CardPlayed.GetCard(), ByBot: kind.CardPlayed.GetByBot()})
	case *tablev1.Event_HandScored:
		hand.Scores, hand.MoonShooter = kind.HandScored.GetScores(), kind.HandScored.GetMoonShooter()
	}
	return hands
}

// leavers are those who gave an ended game up, or cancelled it by not getting ready in time.
func (g *game) leavers() (userIDs []string) {
	for at, p := range g.seats {
		if g.result.GetStandings()[at].GetForfeited() || g.timedOut && !p.ready {
			userIDs = append(userIDs, p.userID)
		}
	}
	return userIDs
}

func (g *game) status() *clusterv1.GameStatus {
	status := &clusterv1.GameStatus{Players: g.setup.GetPlayers(), Ended: g.ended()}
	for _, p := range g.seats {
		if p.status == forfeited {
			status.LeftIds = append(status.LeftIds, p.userID)
		}
	}
	return status
}
