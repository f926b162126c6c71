package seasons

import (
	"cmp"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
)

// starter is somebody who had a seat at a game's first deal.
type starter struct {
	userID    string
	total     int32
	forfeited bool
}

// score is what one game gives to one member.
type score struct {
	starter
	halfPoints, wins int64
}

// startersOf returns a game's starters. A latecomer is none, since they chose a seat knowing its total, and whoever they
// replaced has forfeited.
func startersOf(result *clusterv1.GameResult) (starters []starter) {
	for at, player := range result.GetPlayers() {
		standing := result.GetStandings()[at]
		s := starter{userID: player.GetUserId(), total: standing.GetTotal(), forfeited: standing.GetForfeited()}
		for _, change := range slices.Backward(result.GetSubstitutions()) {
			if change.GetPlayer().GetSeat() == player.GetSeat() {
				s.userID, s.forfeited = change.GetReplaced().GetUserId(), true
			}
		}
		if ids.Valid(s.userID) {
			starters = append(starters, s)
		}
	}
	return starters
}

// scoresOf compares the members who started a game. One that stopped early counts only if one of them had forfeited,
// and then settles nothing among the others.
func scoresOf(starters []starter, finished bool) (scores []score) {
	if !finished && !slices.ContainsFunc(starters, func(s starter) bool { return s.forfeited }) {
		return nil
	}
	for at, own := range starters {
		s, won := score{starter: own}, finished && !own.forfeited && len(starters) > 1
		for otherAt, other := range starters {
			switch {
			case otherAt == at, own.forfeited:
			case other.forfeited:
				s.halfPoints += 2
			case finished:
				s.halfPoints += int64(1 + cmp.Compare(other.total, own.total))
				won = won && own.total <= other.total
			}
		}
		if won {
			s.wins = 1
		}
		scores = append(scores, s)
	}
	return scores
}
