package rating

import (
	"errors"
	"slices"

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
	}
	switch {
	case !ids.Valid(game.GetTableId()):
		return nil, errors.New("its table_id is not an id")
	case len(game.GetPlayers()) != 4 || len(game.GetStandings()) != 4:
		return nil, errors.New("it needs four players and four standings")
	case game.GetReason() == gamev1.EndReason_END_REASON_UNSPECIFIED:
		return nil, errors.New("it has no reason")
	case !game.GetEndTime().IsValid():
		return nil, errors.New("it has no valid end_time")
	}
	for seat := range engine.Seat(4) {
		p, standing := game.GetPlayers()[seat], game.GetStandings()[seat]
		isBot := p.GetBotLevel() != gamev1.BotLevel_BOT_LEVEL_UNSPECIFIED
		switch {
		case p.GetSeat() != convert.Seat(seat) || standing.GetSeat() != convert.Seat(seat):
			return nil, errors.New("its players and standings must run from north to west")
		case isBot && p.GetUserId() != "", !isBot && !ids.Valid(p.GetUserId()):
			return nil, errors.New("each player needs either a user_id or a bot_level")
		case finished(game) && (standing.GetPlace() < 1 || standing.GetPlace() > 4):
			return nil, errors.New("each place must be from 1 to 4")
		case !isBot:
			p.Name = "" // a stored name would outlive its account
		}
	}
	userIDs := slices.Sorted(slices.Values(people(game)))
	switch count := len(userIDs); {
	case len(slices.Compact(userIDs)) != count:
		return nil, errors.New("somebody has two seats")
	case game.GetRated() && (!finished(game) || count != 4):
		return nil, errors.New("only a game that four people finished can be rated")
	case game.GetPractice() && (!finished(game) || count != 1):
		return nil, errors.New("only a game that one person finished against three bots can be practice")
	}
	return game, nil
}

func finished(game *ratingv1.Game) bool {
	return game.GetReason() == gamev1.EndReason_END_REASON_FINISHED
}

// endTime returns when a game ended, as the tables keep times.
func endTime(game *ratingv1.Game) int64 { return game.GetEndTime().AsTime().UnixMilli() }
