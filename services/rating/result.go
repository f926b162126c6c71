package rating

import (
	"errors"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// gameOf turns a result into the game to store, or says why it cannot be stored or rated. The play
// itself is not judged: a newer table service may know house rules that this one does not.
func gameOf(result *clusterv1.GameResult) (*ratingv1.Game, error) {
	game := &ratingv1.Game{
		TableId: result.GetTableId(), Players: result.GetPlayers(), Rules: result.GetRules(),
		Standings: result.GetStandings(), Reason: result.GetReason(),
		Rated: result.GetRated(), Practice: result.GetPractice(), Private: result.GetPrivate(),
		Commitment: result.GetCommitment(), Seed: result.GetSeed(), Cuts: result.GetCuts(), Hands: result.GetHands(),
		StartTime: result.GetStartTime(), EndTime: result.GetEndTime(),
		Stop: result.GetStop(), Substitutions: result.GetSubstitutions(), Hinted: result.GetHinted(), Occasion: result.GetOccasion(),
	}
	shares := result.GetShares()
	_, badDate := time.Parse(time.DateOnly, dailyDate(game))
	switch {
	case !ids.Valid(game.GetTableId()):
		return nil, errors.New("its table_id is not an id")
	case len(game.GetPlayers()) != 4 || len(game.GetStandings()) != 4:
		return nil, errors.New("it needs four players and four standings")
	case game.GetReason() == gamev1.EndReason_END_REASON_UNSPECIFIED:
		return nil, errors.New("it has no reason")
	case !game.GetEndTime().IsValid():
		return nil, errors.New("it has no valid end_time")
	case dailyDate(game) != "" && (badDate != nil || game.GetPrivate() || game.GetRated() || game.GetPractice()):
		return nil, errors.New("a daily game needs a date such as 2027-01-31, and is neither private nor rated")
	case len(shares) != 0 && len(shares) != 4, slices.ContainsFunc(shares, func(share float64) bool { return !(share >= 0 && share <= 1) }):
		return nil, errors.New("it needs four shares from 0 to 1, or none")
	}
	for seat := range engine.Seat(4) {
		p, standing := game.GetPlayers()[seat], game.GetStandings()[seat]
		switch {
		case p.GetSeat() != convert.Seat(seat) || standing.GetSeat() != convert.Seat(seat):
			return nil, errors.New("its players and standings must run from north to west")
		case finished(game) && (standing.GetPlace() < 1 || standing.GetPlace() > 4):
			return nil, errors.New("each place must be from 1 to 4")
		case p.GetBotLevel() == gamev1.BotLevel_BOT_LEVEL_EXPERT && len(shares) > 0 && shares[seat] < 1:
			game.WeakenedSeats = append(game.WeakenedSeats, p.GetSeat())
		}
	}
	for _, p := range everybody(game) {
		switch isBot := p.GetBotLevel() != gamev1.BotLevel_BOT_LEVEL_UNSPECIFIED; {
		case isBot && p.GetUserId() != "", !isBot && !ids.Valid(p.GetUserId()):
			return nil, errors.New("each player needs either a user_id or a bot_level")
		case !isBot:
			p.Name = "" // a stored name would outlive its account
		}
	}
	userIDs := slices.Sorted(slices.Values(people(game)))
	switch count := len(userIDs); {
	case len(slices.Compact(userIDs)) != count:
		return nil, errors.New("somebody has two seats")
	case (game.GetRated() || game.GetPractice()) && (!decided(game) || len(game.GetSubstitutions()) > 0):
		return nil, errors.New("only a game that kept its players, and was finished or cut short, can move ratings")
	case game.GetRated() && count != 4:
		return nil, errors.New("only a game of four people can be rated")
	case game.GetPractice() && count != 1:
		return nil, errors.New("only a game of one person against three bots can be practice")
	}
	return game, nil
}

func finished(game *ratingv1.Game) bool {
	return game.GetReason() == gamev1.EndReason_END_REASON_FINISHED
}

// decided reports whether a game has a loser: it was played to its end, or stopped after somebody had forfeited.
func decided(game *ratingv1.Game) bool {
	return finished(game) || game.GetReason() == gamev1.EndReason_END_REASON_CUT_SHORT
}

// endTime returns when a game ended, as the tables keep times.
func endTime(game *ratingv1.Game) int64 { return game.GetEndTime().AsTime().UnixMilli() }
