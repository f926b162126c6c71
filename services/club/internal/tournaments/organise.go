package tournaments

import (
	"context"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/audit"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/users"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/rounds"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/view"
)

// StartTournament starts the first round.
func (s *Tournaments) StartTournament(ctx context.Context, request *tournamentv1.StartTournamentRequest) (*tournamentv1.StartTournamentResponse, error) {
	t, viewer, err := s.findOwn(ctx, request)
	if err == nil && t.Weekly && t.State == store.Open { // starting it makes next week's
		err = s.limiter.Pay(ctx, s.env.SQL, creations.Of(viewer.ID))
	}
	if err == nil {
		t, err = s.driver.Start(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	shown, err := s.show(ctx, t, viewer)
	return &tournamentv1.StartTournamentResponse{Tournament: shown}, err
}

// EndTournament makes the current round the last.
func (s *Tournaments) EndTournament(ctx context.Context, request *tournamentv1.EndTournamentRequest) (*tournamentv1.EndTournamentResponse, error) {
	t, viewer, err := s.findOwn(ctx, request)
	if err != nil {
		return nil, err
	}
	shown, err := s.change(ctx, t.ID, viewer, func(tx store.Tx, t *store.Tournament) error {
		switch {
		case t.State == store.Open:
			return refusal.TournamentNotStarted.New("This tournament has not started; cancel it instead.")
		case t.State == store.Cancelled:
			return rounds.ErrOver
		case t.Round == t.Rounds:
			return store.ErrUnchanged
		}
		return rounds.End(ctx, tx, t)
	})
	return &tournamentv1.EndTournamentResponse{Tournament: shown}, err
}

// CancelTournament stops a tournament and its games.
func (s *Tournaments) CancelTournament(ctx context.Context, request *tournamentv1.CancelTournamentRequest) (*tournamentv1.CancelTournamentResponse, error) {
	t, viewer, err := s.load(ctx, request)
	if err != nil {
		return nil, err
	}
	cause := tournamentv1.CancelCause_CANCEL_CAUSE_ORGANISER
	if !viewer.Organises(t) {
		if err := s.requireModerator(ctx, t, viewer); err != nil {
			return nil, err
		}
		cause = tournamentv1.CancelCause_CANCEL_CAUSE_MODERATOR
	}
	var byModerator bool
	t, err = s.driver.Change(ctx, t.ID, func(_ store.Tx, t *store.Tournament) error {
		switch {
		case t.State == store.Cancelled:
			return store.ErrUnchanged
		case t.State == store.Finished && cause != tournamentv1.CancelCause_CANCEL_CAUSE_MODERATOR:
			return rounds.ErrOver
		}
		rounds.Cancel(t, cause)
		byModerator = cause == tournamentv1.CancelCause_CANCEL_CAUSE_MODERATOR
		return nil
	})
	if err != nil {
		return nil, err
	}
	if byModerator {
		audit.Record(ctx, s.env, &clusterv1.RecordActRequest{
			Action: accountv1.Action_ACTION_CANCEL_TOURNAMENT, ModeratorId: viewer.ID, UserId: t.OrganiserID, SubjectId: t.ID, SubjectName: t.Name,
		})
	}
	shown, err := s.show(ctx, t, viewer)
	return &tournamentv1.CancelTournamentResponse{Tournament: shown}, err
}

// requireModerator refuses anybody else as any of an organiser's calls would.
func (s *Tournaments) requireModerator(ctx context.Context, t *store.Tournament, viewer view.Viewer) error {
	if !auth.CallerOf(ctx).ByAPIToken {
		if found, err := users.Find(ctx, s.env.Account, viewer.ID); err != nil || found[viewer.ID].GetModerator() {
			return err
		}
	}
	if !viewer.Sees(t) {
		return store.ErrNoSuchTournament
	}
	return errNotOrganiser
}
