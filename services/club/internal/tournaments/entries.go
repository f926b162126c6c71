package tournaments

import (
	"cmp"
	"context"
	"errors"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/club/internal/formats"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/rounds"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

// maxEntered is in how many unfinished tournaments one user may be active.
const maxEntered = 20

// JoinTournament enters the caller, or brings them back.
func (s *Tournaments) JoinTournament(ctx context.Context, request *tournamentv1.JoinTournamentRequest) (*tournamentv1.JoinTournamentResponse, error) {
	t, viewer, err := s.find(ctx, request)
	caller := auth.CallerOf(ctx)
	switch {
	case err != nil:
		return nil, err
	case caller.Guest:
		return nil, refusal.NotForGuests.New("A guest cannot enter a tournament; register first, which keeps your games.")
	case caller.Program && !t.AllowPrograms:
		return nil, refusal.NoPrograms.New("This tournament does not let programs in; choose one with allow_programs.")
	case len(request.GetCut()) > engine.MaxCut:
		return nil, refusal.BadCut.New("A cut has at most %d bytes; send a shorter one, or none.", engine.MaxCut)
	}
	// This looks first without the lock, which a flood of repeats or refusals would keep from everybody else.
	switch _, err = s.admit(ctx, s.store.Reader, t, caller, request.GetCut()); {
	case errors.Is(err, store.ErrUnchanged):
		shown, err := s.show(ctx, t, viewer)
		return &tournamentv1.JoinTournamentResponse{Tournament: shown}, err
	case err != nil:
		return nil, err
	}
	shown, err := s.change(ctx, t.ID, viewer, func(tx store.Tx, t *store.Tournament) error {
		if err := members.LockUser(ctx, tx.SQL, caller.UserID); err != nil {
			return err
		}
		e, err := s.admit(ctx, tx.Reader, t, caller, request.GetCut())
		if err == nil {
			err = s.limiter.Pay(ctx, tx.SQL, entries.Of(caller.UserID))
		}
		if err != nil {
			return err
		}
		return tx.PutEntrants(ctx, e)
	})
	return &tournamentv1.JoinTournamentResponse{Tournament: shown}, err
}

// admit returns the caller's entry as joining leaves it, and counts a new one in t. It writes nothing.
func (s *Tournaments) admit(ctx context.Context, r store.Reader, t *store.Tournament, caller auth.Caller, cut []byte) (*store.Entrant, error) {
	e, err := r.Entrant(ctx, t.ID, caller.UserID)
	switch {
	case err != nil:
		return nil, err
	case e != nil && e.State == formats.Removed:
		return nil, refusal.RemovedByOrganiser.New("The organiser has removed you from this tournament.")
	case e != nil && e.State != formats.Withdrawn:
		if len(e.Cut) > 0 || len(cut) == 0 || !t.TakesEntries() {
			return nil, store.ErrUnchanged
		}
		e.Cut = cut
		return e, nil
	case t.Over():
		return nil, rounds.ErrOver
	case !t.TakesEntries():
		return nil, refusal.TournamentStarted.New("It is too late to enter this tournament; look for the next one.")
	case e == nil && (t.EntrantCount >= t.MaxEntrants || t.RemovedCount >= maxEntrants):
		return nil, refusal.TournamentFull.New("This tournament is full, at %d entrants.", t.EntrantCount)
	}
	if entered, err := r.CountEntered(ctx, caller.UserID); err != nil || entered >= maxEntered {
		return nil, cmp.Or[error](err, refusal.TooManyTournaments.New("You are in %d tournaments that are not over; withdraw from one first.", maxEntered))
	}
	if e == nil {
		t.EntrantCount, t.LastSeed = t.EntrantCount+1, t.LastSeed+1
		e = &store.Entrant{TournamentID: t.ID, Program: caller.Program, Entrant: formats.Entrant{ID: caller.UserID, Seed: t.LastSeed}}
	}
	if e.State, e.Missed = formats.Active, 0; len(e.Cut) == 0 {
		e.Cut = cut
	}
	return e, s.limiter.Check(ctx, r.SQL, entries.Of(caller.UserID))
}

// Withdraw takes the caller out of the rounds to come.
func (s *Tournaments) Withdraw(ctx context.Context, request *tournamentv1.WithdrawRequest) (*tournamentv1.WithdrawResponse, error) {
	t, viewer, err := s.find(ctx, request)
	if err != nil {
		return nil, err
	}
	shown, err := s.show(ctx, t, viewer)
	if shown.GetOwnState() == formats.Active {
		shown, err = s.change(ctx, t.ID, viewer, func(tx store.Tx, t *store.Tournament) error {
			switch e, err := tx.Entrant(ctx, t.ID, viewer.ID); {
			case e == nil || e.State != formats.Active:
				return cmp.Or(err, store.ErrUnchanged)
			case t.Over():
				return rounds.ErrOver
			default:
				return tx.Withdraw(ctx, t, e)
			}
		})
	}
	return &tournamentv1.WithdrawResponse{Tournament: shown}, err
}

// RemoveEntrant takes an entrant out of their game and the standings.
func (s *Tournaments) RemoveEntrant(ctx context.Context, request *tournamentv1.RemoveEntrantRequest) (*tournamentv1.RemoveEntrantResponse, error) {
	t, viewer, err := s.findOwn(ctx, request)
	if err != nil {
		return nil, err
	}
	userID, errNoEntrant := ids.Tidy(request.GetUserId()), refusal.NoSuchUser.New("No entrant of this tournament has that user_id.")
	if !ids.Valid(userID) {
		return nil, errNoEntrant
	}
	var e *store.Entrant
	shown, err := s.change(ctx, t.ID, viewer, func(tx store.Tx, t *store.Tournament) (err error) {
		switch e, err = tx.Entrant(ctx, t.ID, userID); {
		case e == nil:
			return cmp.Or[error](err, errNoEntrant)
		case e.State == formats.Removed:
			return store.ErrUnchanged
		case t.Over():
			return rounds.ErrOver
		}
		e.State, t.EntrantCount, t.RemovedCount = formats.Removed, t.EntrantCount-1, t.RemovedCount+1
		return tx.PutEntrants(ctx, e)
	})
	if err == nil && e.TableID != "" {
		_ = s.driver.Unseat(ctx, e.TableID, userID) // the driver tries again
	}
	return &tournamentv1.RemoveEntrantResponse{Tournament: shown}, err
}
