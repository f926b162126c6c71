package tournaments

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/spreadsheet"
	"github.com/corazones-online/corazones/internal/platform/users"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

// ListStandings lists a tournament's entrants, best first.
func (s *Tournaments) ListStandings(ctx context.Context, request *tournamentv1.ListStandingsRequest) (*tournamentv1.ListStandingsResponse, error) {
	t, viewer, err := s.find(ctx, request)
	if err != nil {
		return nil, err
	}
	after := store.Top
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	page, err := s.store.Standings(ctx, t.ID, after, size+1)
	if err != nil {
		return nil, err
	}
	page, token := paging.Cut(page, size, (*store.Standing).Rank)
	count, own := len(page), slices.IndexFunc(page, func(line *store.Standing) bool { return line.ID == viewer.ID })
	if own < 0 {
		line, err := s.store.Standing(ctx, t.ID, viewer.ID)
		if err != nil {
			return nil, err
		} else if line != nil {
			page, own = append(page, line), count
		}
	}
	lines, err := s.lines(ctx, t, page)
	if err != nil {
		return nil, err
	}
	response := &tournamentv1.ListStandingsResponse{Standings: lines[:count], NextPageToken: token}
	if own >= 0 {
		response.Own = lines[own]
	}
	return response, nil
}

func (s *Tournaments) lines(ctx context.Context, t *store.Tournament, standings []*store.Standing) ([]*tournamentv1.Standing, error) {
	userIDs := make([]string, len(standings))
	for i, line := range standings {
		userIDs[i] = line.ID
	}
	found, err := users.Find(ctx, s.env.Account, userIDs...)
	lines := make([]*tournamentv1.Standing, len(standings))
	for i, line := range standings {
		lines[i] = &tournamentv1.Standing{
			Score: t.Plan().Score(line.Key(), line.RoundsCounted), Place: int32(line.Place), CardPoints: int32(line.CardPoints),
			RoundsPlayed: int32(line.Played), RoundsMissed: int32(line.Missed), State: line.State, Program: line.Program,
			Won: line.Won && t.State == store.Finished,
		}
		if user := found[line.ID]; user != nil {
			lines[i].UserId, lines[i].Name = line.ID, user.GetUsername()
		}
	}
	return lines, err
}

// ExportStandings returns all of a tournament's standings as a CSV file.
func (s *Tournaments) ExportStandings(ctx context.Context, request *tournamentv1.ExportStandingsRequest) (*tournamentv1.ExportStandingsResponse, error) {
	t, viewer, err := s.find(ctx, request)
	if err == nil {
		err = s.limiter.Pay(ctx, s.env.SQL, exports.Of(viewer.ID))
	}
	if err != nil {
		return nil, err
	}
	all, err := s.store.Standings(ctx, t.ID, store.Top, maxEntrants)
	if err != nil {
		return nil, err
	}
	lines, err := s.lines(ctx, t, all)
	records := make([][]string, len(lines))
	for i, line := range lines {
		records[i] = []string{
			fmt.Sprint(line.GetPlace()), spreadsheet.AsText(line.GetName()), fmt.Sprint(math.Round(100*line.GetScore()) / 100),
			fmt.Sprint(line.GetCardPoints()), fmt.Sprint(line.GetRoundsPlayed()),
			strings.ToLower(strings.TrimPrefix(line.GetState().String(), "ENTRY_STATE_")), fmt.Sprint(line.GetProgram()),
		}
	}
	heading := spreadsheet.Heading("place", "name", "score", "card_points", "rounds_played", "state", "program")
	return &tournamentv1.ExportStandingsResponse{Csv: heading + spreadsheet.Lines(records...)}, err
}
