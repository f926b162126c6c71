package seasons

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/corazones-online/corazones/internal/platform/spreadsheet"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
)

// Position is a place in the order of a season's lines.
type Position struct {
	HalfPoints, CardPoints int64
	UserID                 string
}

// Top comes before every line.
var Top = Position{HalfPoints: math.MaxInt64}

// PositionOf returns where a line is.
func PositionOf(s *clubv1.SeasonStanding) Position {
	return Position{int64(2 * s.GetScore()), int64(s.GetCardPoints()), s.GetUserId()}
}

// Standings returns the lines after a position, without their names. Whoever has left the club keeps their line, and
// whoever is kept out of it has none.
func Standings(ctx context.Context, q sqlstore.Querier, season *clubv1.Season, after Position, count int) ([]*clubv1.SeasonStanding, error) {
	standings, err := sqlstore.Select(ctx, q, func(into **clubv1.SeasonStanding) []any {
		s := new(clubv1.SeasonStanding)
		*into = s
		return []any{&s.UserId, &s.Score, &s.Place, &s.Games, &s.Wins, &s.CardPoints}
	}, `
		SELECT user_id, half_points, place, games, wins, card_points FROM (
			SELECT user_id, half_points, games, wins, card_points, RANK() OVER (ORDER BY half_points DESC) AS place FROM club_season_scores
			WHERE season_id = $1 AND user_id NOT IN (SELECT user_id FROM club_members WHERE club_id = $2 AND role = 0)
		) AS ranked
		WHERE half_points < $3 OR half_points = $3 AND (card_points, user_id) > ($4, $5)
		ORDER BY half_points DESC, card_points, user_id LIMIT $6`,
		season.GetId(), season.GetClubId(), after.HalfPoints, after.CardPoints, after.UserID, count)
	for _, s := range standings {
		s.Score /= 2
	}
	return standings, err
}

// CSV returns standings as a file. half_points is there for a spreadsheet that expects a decimal comma in the score.
func CSV(standings []*clubv1.SeasonStanding) string {
	var lines [][]string
	for _, s := range standings {
		lines = append(lines, []string{
			fmt.Sprint(s.GetPlace()), spreadsheet.AsText(s.GetName()), strconv.FormatFloat(s.GetScore(), 'f', -1, 64), fmt.Sprint(s.GetGames()),
			fmt.Sprint(s.GetWins()), fmt.Sprint(s.GetCardPoints()), fmt.Sprint(PositionOf(s).HalfPoints), strconv.FormatBool(s.GetProgram()), s.GetUserId(),
		})
	}
	return spreadsheet.Heading("place", "name", "score", "games", "wins", "card_points", "half_points", "program", "user_id") + spreadsheet.Lines(lines...)
}
