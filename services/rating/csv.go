package rating

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/corazones-online/corazones/internal/platform/spreadsheet"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func csvHeading() string {
	heading := []string{
		"end_time_utc", "table_id", "kind", "private", "ending", "seat", "place", "total", "forfeited", "rating_before", "rating_after",
	}
	for _, seat := range []string{"north", "east", "south", "west"} {
		heading = append(heading, seat+"_name", seat+"_kind", seat+"_total")
	}
	return spreadsheet.Heading(heading...)
}

// csvLines has a line for each of a user's games, which have their names.
func csvLines(userID string, games []*ratingv1.Game) string {
	records := make([][]string, len(games))
	for i, game := range games {
		records[i] = slices.Concat([]string{
			game.GetEndTime().AsTime().Format(time.DateTime), game.GetTableId(), gameKind(game),
			strconv.FormatBool(game.GetPrivate()), lowerName(game.GetReason().String(), "END_REASON_"),
		}, ownCells(userID, game))
		for seat, p := range game.GetPlayers() {
			records[i] = append(records[i], spreadsheet.AsText(p.GetName()), playerKind(p), strconv.Itoa(int(game.GetStandings()[seat].GetTotal())))
		}
	}
	return spreadsheet.Lines(records...)
}

// ownCells returns the columns from seat to rating_after.
func ownCells(userID string, game *ratingv1.Game) []string {
	var seat, place, total, before, after string
	forfeited := true // by whoever has lost their seat to a latecomer
	for _, p := range everybody(game) {
		if p.GetUserId() == userID {
			seat = lowerName(p.GetSeat().String(), "SEAT_")
		}
	}
	if at := slices.IndexFunc(game.GetPlayers(), func(p *gamev1.Player) bool { return p.GetUserId() == userID }); at >= 0 {
		standing := game.GetStandings()[at]
		total, forfeited = strconv.Itoa(int(standing.GetTotal())), standing.GetForfeited()
		if finished(game) {
			place = strconv.Itoa(int(standing.GetPlace()))
		}
		for _, change := range game.GetRatingChanges() {
			if change.GetSeat() == standing.GetSeat() {
				before, after = wholeRating(change.GetBefore()), wholeRating(change.GetAfter())
			}
		}
	}
	return []string{seat, place, total, strconv.FormatBool(forfeited), before, after}
}

// wholeRating is a rating as it is shown. Having no decimal point, it is a number in every locale.
func wholeRating(rating *ratingv1.Rating) string {
	return strconv.Itoa(int(rounded(rating.GetValue())))
}

func gameKind(game *ratingv1.Game) string {
	switch {
	case game.GetRated():
		return "rated"
	case game.GetPractice():
		return "practice"
	}
	return "unrated"
}

func playerKind(p *gamev1.Player) string {
	switch {
	case p.GetBotLevel() != gamev1.BotLevel_BOT_LEVEL_UNSPECIFIED:
		return lowerName(p.GetBotLevel().String(), "BOT_LEVEL_") + "_bot"
	case p.GetUserId() == "":
		return "deleted"
	case p.GetProgram():
		return "program"
	case p.GetGuest():
		return "guest"
	}
	return "person"
}

func lowerName(enumValue, prefix string) string {
	return strings.ToLower(strings.TrimPrefix(enumValue, prefix))
}
