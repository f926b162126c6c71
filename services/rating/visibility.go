package rating

import (
	"context"
	"fmt"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// visibleToCaller is the condition that the game in the row named "this" is public, or that the user $2 played in it.
const visibleToCaller = `(NOT this.private OR EXISTS (
	SELECT 1 FROM rating_seats own WHERE own.user_id = $2 AND own.end_time = this.end_time AND own.table_id = this.table_id))`

// dailyIsOpen is the condition that the user $2 may see the games of a day's deal: that day is over, or their own
// game of it is. Its arguments are SQL.
func dailyIsOpen(date, today string) string {
	return fmt.Sprintf(`(%[1]s <> '' AND (%[1]s < %[2]s OR EXISTS (
		SELECT 1 FROM rating_seats own WHERE own.user_id = $2 AND own.daily_date <> '' AND own.daily_date = %[1]s)))`, date, today)
}

func today() string { return time.Now().UTC().Format(time.DateOnly) }

// dailyDate returns the day whose deal a game is, or nothing.
func dailyDate(game *ratingv1.Game) string { return game.GetOccasion().GetDailyDate() }

// maySee reports whether a user may have all of a game. A visitor has no id.
func (s *Service) maySee(ctx context.Context, userID string, game *ratingv1.Game) (may bool, err error) {
	switch clubID := game.GetOccasion().GetClubId(); {
	case slices.Contains(people(game), userID):
		return true, nil
	case dailyDate(game) != "":
		err = s.db.QueryRowContext(ctx, `SELECT `+dailyIsOpen("$1", "$3"), dailyDate(game), userID, today()).Scan(&may)
		return may, err
	case !game.GetPrivate() || clubID == "" || userID == "":
		return !game.GetPrivate(), nil
	default:
		if _, err = s.club.CheckMember(ctx, &clusterv1.CheckMemberRequest{ClubId: clubID, UserId: userID}); refusal.NoSuchClub.Matches(err) {
			return false, nil
		}
		return err == nil, err
	}
}
