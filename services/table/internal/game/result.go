package game

import (
	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// Record replays a whole log into its game, and the result that other roles are told.
func Record(log []Entry) (*Game, *clusterv1.GameResult, error) {
	var hands []*gamev1.HandRecord
	g, err := Replay(log, func(s *Step) {
		for _, e := range s.events {
			hands = recordEvent(hands, e)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	commitment, cuts := g.seed.Commitment(), g.cuts()
	result := &clusterv1.GameResult{
		TableId: g.Setup.GetTableId(), Rules: g.Setup.GetRules(), Private: g.Setup.GetCode() != "",
		Standings: g.Result.GetStandings(), Reason: g.Result.GetReason(), Rated: g.Result.GetRated(),
		Practice: g.Setup.GetStakes() == clusterv1.Stakes_STAKES_PRACTICE && !g.hinted && g.Result.GetReason() == gamev1.EndReason_END_REASON_FINISHED,
		Seed:     g.seed[:], Commitment: commitment[:], Cuts: cuts[:], Hands: hands,
		StartTime: convert.Time(log[0].GetTime()), EndTime: convert.Time(log[len(log)-1].GetTime()),
	}
	for _, player := range g.Setup.GetPlayers() {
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

// Leavers are those who gave an ended game up, or cancelled it by not getting ready in time.
func (g *Game) Leavers() (userIDs []string) {
	for at, p := range g.seats {
		if g.Result.GetStandings()[at].GetForfeited() || g.missedReady && !p.ready {
			userIDs = append(userIDs, p.userID)
		}
	}
	return userIDs
}

// Status is how the game stands, for its organiser.
func (g *Game) Status() *clusterv1.GameStatus {
	status := &clusterv1.GameStatus{Players: g.Setup.GetPlayers(), Ended: g.Ended()}
	for _, p := range g.seats {
		if p.status == forfeited {
			status.LeftIds = append(status.LeftIds, p.userID)
		}
	}
	return status
}
