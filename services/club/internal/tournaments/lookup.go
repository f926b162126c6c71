package tournaments

import (
	"cmp"
	"context"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/users"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/view"
)

// GetTournament returns a tournament.
func (s *Tournaments) GetTournament(ctx context.Context, request *tournamentv1.GetTournamentRequest) (*tournamentv1.GetTournamentResponse, error) {
	t, viewer, err := s.find(ctx, request)
	if err != nil {
		return nil, err
	}
	shown, err := s.show(ctx, t, viewer)
	return &tournamentv1.GetTournamentResponse{Tournament: shown}, err
}

// openTimeout bounds the reads with which a stream begins, as a unary call's are bounded.
const openTimeout = 10 * time.Second

// WatchTournament streams a tournament until it is over.
func (s *Tournaments) WatchTournament(request *tournamentv1.WatchTournamentRequest, stream tournamentv1.TournamentService_WatchTournamentServer) error {
	ctx, cancel := context.WithTimeout(stream.Context(), openTimeout)
	defer cancel()
	t, viewer, err := s.find(ctx, request)
	if err == nil {
		viewer.Entry, err = s.store.Entrant(ctx, t.ID, viewer.ID)
	}
	if err != nil {
		return err
	}
	return s.hub.Stream(stream.Context(), t, viewer, stream.Send)
}

// ListTournaments lists the whole server's tournaments, a club's, or the caller's.
func (s *Tournaments) ListTournaments(ctx context.Context, request *tournamentv1.ListTournamentsRequest) (*tournamentv1.ListTournamentsResponse, error) {
	page := store.Page{Finished: request.GetFinished()}
	size, err := paging.Read(request, &page.After)
	if err != nil {
		return nil, err
	}
	page.Limit = size + 1
	userID, clubID := auth.CallerOf(ctx).UserID, ids.Tidy(request.GetClubId())
	roles, err := s.store.Roles(ctx, []string{userID})
	var found []*store.Tournament
	switch {
	case err != nil:
	case request.GetOwn():
		found, err = s.store.OfUser(ctx, userID, page)
	case request.GetClubId() != "" && roles[store.Membership{ClubID: clubID, UserID: userID}] == members.Outsider:
		err = members.ErrNoSuchClub
	default:
		found, err = s.store.OfClub(ctx, clubID, page)
	}
	if err != nil {
		return nil, err
	}
	response := &tournamentv1.ListTournamentsResponse{}
	found, response.NextPageToken = paging.Cut(found, size, (*store.Tournament).Position)
	tournamentIDs := make([]string, len(found))
	for i, t := range found {
		tournamentIDs[i] = t.ID
	}
	own, err := s.store.Entries(ctx, userID, tournamentIDs)
	organisers := view.Organisers(ctx, s.env.Account, found...)
	for _, t := range found {
		viewer := view.Viewer{ID: userID, Role: roles[store.Membership{ClubID: t.ClubID, UserID: userID}], Entry: own[t.ID]}
		response.Tournaments = append(response.Tournaments, viewer.Tournament(t, organisers))
	}
	return response, err
}

// ListWins lists the tournaments that somebody has won.
func (s *Tournaments) ListWins(ctx context.Context, request *tournamentv1.ListWinsRequest) (*tournamentv1.ListWinsResponse, error) {
	var after store.Position
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	callerID := auth.CallerOf(ctx).UserID
	userID, errNoSuchUser := ids.Tidy(cmp.Or(request.GetUserId(), callerID)), refusal.NoSuchUser.New("There is no such user; check the id.")
	if !ids.Valid(userID) {
		return nil, errNoSuchUser
	}
	if found, err := users.Find(ctx, s.env.Account, userID); found[userID] == nil {
		return nil, cmp.Or[error](err, errNoSuchUser)
	}
	won, err := s.store.Wins(ctx, callerID, userID, after, size+1)
	response := &tournamentv1.ListWinsResponse{}
	won, response.NextPageToken = paging.Cut(won, size, (*store.Tournament).Position)
	for _, t := range won {
		response.Wins = append(response.Wins, &tournamentv1.Win{
			TournamentId: t.ID, Name: t.Name, Format: t.Format, PlayerCount: int32(t.PlayerCount), EndTime: convert.Time(t.EndTime),
		})
	}
	return response, err
}
