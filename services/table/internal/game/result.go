package game

import (
	"cmp"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// Record replays a whole log into its game, and the result that other roles are told.
func Record(log []Entry) (*Game, *clusterv1.GameResult, error) {
	result := &clusterv1.GameResult{}
	g, err := Replay(log, func(s *Step) {
		for _, e := range s.events {
			result.Hands = recordEvent(result.Hands, e)
			if change := e.public.GetSubstitution(); change != nil {
				result.Substitutions = append(result.Substitutions, &gamev1.Substitution{
					Player: withoutName(change.GetPlayer()), Replaced: withoutName(change.GetReplaced()), HandNumber: change.GetHandNumber(),
				})
			}
			if e.public.GetGameEnded() != nil {
				result.StartTime, result.EndTime = convert.Time(log[0].GetTime()), convert.Time(s.Entry.GetTime())
			}
		}
	})
	if err != nil {
		return nil, nil, err
	}
	commitment, cuts := g.seed.Commitment(), g.cuts()
	result.TableId, result.Rules, result.Private = g.Setup.GetTableId(), g.Setup.GetRules(), g.Setup.GetCode() != ""
	result.Standings, result.Reason, result.Stop = g.Result.GetStandings(), g.Result.GetReason(), g.Result.GetStop()
	result.Rated, result.Practice = g.Result.GetRated(), g.practice() && movesRatings(g.Result.GetReason())
	result.Hinted, result.Occasion = result.Practice && g.hinted, g.Setup.GetOccasion()
	result.Seed, result.Commitment, result.Cuts = g.seed[:], commitment[:], cuts[:]
	for _, at := range allSeats {
		result.Players, result.Shares = append(result.Players, withoutName(g.seats[at].player)), append(result.Shares, g.share(at))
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

// Leavers are those who gave an ended game up, or cancelled it by leaving or by not getting ready in time.
func (g *Game) Leavers() (userIDs []string) {
	for at, p := range g.seats {
		if g.Result.GetStandings()[at].GetForfeited() || g.missedReady && !p.ready || !g.dealt && p.status == forfeited {
			userIDs = append(userIDs, p.userID)
		}
	}
	return userIDs
}

// Status is how the game stands, for its organiser.
func (g *Game) Status() *clusterv1.GameStatus {
	status := &clusterv1.GameStatus{Ended: g.Ended(), NeverDealt: g.Ended() && !g.dealt, SeatChanges: g.seatChanges, LeftIds: slices.Clone(g.goneIDs)}
	for _, p := range g.seats {
		status.Players = append(status.Players, cmp.Or(p.next, p.player))
		if p.status == forfeited {
			status.LeftIds = append(status.LeftIds, p.userID)
		}
		if p.leftLast {
			status.LeftLastIds = append(status.LeftLastIds, p.userID)
		}
	}
	return status
}
