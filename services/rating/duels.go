package rating

import (
	"cmp"

	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/bot"
)

// outcome is how a game went for one seat.
type outcome struct {
	place     int32
	forfeited bool
	finished  bool    // the game reached its end, and they had not forfeited it
	share     float64 // as in GameResult.shares
}

// outcomesOf reads a game's outcomes. The first release sends no shares, and then a forfeit is worth nothing to
// the others.
func outcomesOf(game *ratingv1.Game, shares []float64) (outcomes [4]outcome) {
	for seat, standing := range game.GetStandings() {
		o := outcome{place: standing.GetPlace(), forfeited: standing.GetForfeited(), finished: finished(game) && !standing.GetForfeited()}
		if len(shares) > 0 {
			o.share = shares[seat]
		} else if !o.forfeited {
			o.share = 1
		}
		outcomes[seat] = o
	}
	return outcomes
}

// against returns the result of a person's duel with another seat, and how much it is worth to them. A loss always
// counts in full, and a win only as far as it was played for. So nothing is gained by leaving or by letting a bot
// play, nor by having others do so.
func (o outcome) against(other outcome) (result, weight float64) {
	switch {
	case o.forfeited:
		return 0, 1
	case other.forfeited:
		return 1, min(o.share, other.share)
	case !o.finished:
		return 0, 0
	case o.place < other.place:
		return 1, o.share
	}
	return float64(1+cmp.Compare(other.place, o.place)) / 2, 1
}

// finishedWith reports whether two people both played a game to its end. Only that counts towards the leaderboard.
func (o outcome) finishedWith(other outcome) bool { return o.finished && other.finished }

// counts reports whether a rated game counts towards the leaderboard for a seat.
func counts(outcomes [4]outcome, seat int) bool {
	for other := range outcomes {
		if other != seat && outcomes[seat].finishedWith(outcomes[other]) {
			return true
		}
	}
	return false
}

// rate returns four people's ratings after a game, given each pair's weight.
func rate(before [4]skill, outcomes [4]outcome, weights [4][4]float64) (after [4]skill) {
	for seat := range before {
		duels := make([]duel, 0, 3)
		for other, opponent := range before {
			if other != seat {
				result, weight := outcomes[seat].against(outcomes[other])
				duels = append(duels, duel{
					value: opponent.value, variance: opponent.deviation*opponent.deviation + tau*tau,
					result: result, weight: weight * weights[seat][other],
				})
			}
		}
		after[seat] = before[seat].after(duels)
	}
	return after
}

// ratePractice returns one person's rating after a game against three bots, whose ratings are fixed and certain.
func ratePractice(before skill, seat int, game *ratingv1.Game, outcomes [4]outcome) skill {
	var duels []duel
	for other, opponent := range game.GetPlayers() {
		if other != seat {
			result, weight := outcomes[seat].against(outcomes[other])
			duels = append(duels, duel{value: botRating(bot.Level(opponent.GetBotLevel()), outcomes[other].share), result: result, weight: weight})
		}
	}
	if after := before.after(duels); after.value < before.value || !game.GetHinted() {
		return after
	}
	return before
}

// botRating is the rating of a bot that made a share of its choices at its full strength. Load weakens only an
// expert, and at worst to a medium bot, so the rest count as that one's.
func botRating(level bot.Level, share float64) float64 {
	return level.Rating() - (1-share)*(level.Rating()-bot.Medium.Rating())
}
