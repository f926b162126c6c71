package tournaments

import (
	"cmp"
	"context"
	"errors"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/naming"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/rounds"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

// maxMade is how many unfinished tournaments one person may have made.
const maxMade = 20

// CreateTournament makes a tournament, which is open for entries.
func (s *Tournaments) CreateTournament(ctx context.Context, request *tournamentv1.CreateTournamentRequest) (*tournamentv1.CreateTournamentResponse, error) {
	caller := auth.CallerOf(ctx)
	switch {
	case caller.Guest:
		return nil, refusal.NotForGuests.New("A guest cannot make a tournament; register first, which keeps your games.")
	case caller.Program:
		return nil, refusal.NoPrograms.New("A program cannot make a tournament; use a person's account.")
	}
	id, err := naming.NewID("tournament", caller.UserID, request.GetRequestId())
	if err != nil {
		return nil, err
	}
	// A retry is answered before any check, since by now its start time may have passed.
	if _, err = s.store.Tournament(ctx, id); errors.Is(err, store.ErrNoSuchTournament) {
		err = s.create(ctx, id, caller.UserID, request)
	}
	if err != nil {
		return nil, err
	}
	made, err := s.GetTournament(ctx, &tournamentv1.GetTournamentRequest{TournamentId: id})
	return &tournamentv1.CreateTournamentResponse{Tournament: made.GetTournament()}, err
}

func (s *Tournaments) create(ctx context.Context, id, userID string, request *tournamentv1.CreateTournamentRequest) (err error) {
	clubID, rules := ids.Tidy(request.GetClubId()), request.GetRules()
	if request.GetClubId() != "" {
		if err = members.Require(ctx, s.env.SQL, clubID, userID, members.Organiser); err == nil && rules == nil {
			rules, err = members.Rules(ctx, s.env.SQL, clubID)
		}
		if err != nil {
			return err
		}
	}
	settings, err := readSettings(request, rules)
	if err != nil {
		return err
	}
	if err := s.limiter.Check(ctx, s.env.SQL, creations.Of(userID)); err != nil {
		return err
	}
	if err := naming.CheckNotMuted(ctx, s.env.Account, userID); err != nil {
		return err
	}
	settings.ClubID, settings.OrganiserID = clubID, userID
	t := store.NewTournament(id, settings, settings.SeriesTime)
	if err = s.store.Transact(ctx, func(tx store.Tx) error { return s.insert(ctx, tx, t) }); err == nil {
		s.driver.Nudge(t)
	}
	return err
}

func (s *Tournaments) insert(ctx context.Context, tx store.Tx, t *store.Tournament) error {
	if err := members.LockUser(ctx, tx.SQL, t.OrganiserID); err != nil {
		return err
	}
	if _, err := tx.Tournament(ctx, t.ID); !errors.Is(err, store.ErrNoSuchTournament) {
		return err // with none, a retry has overtaken this call
	}
	if made, err := tx.CountMade(ctx, t.OrganiserID); err != nil || made >= maxMade {
		return cmp.Or[error](err, refusal.TooManyTournaments.New("You have made %d tournaments that are not over; end or cancel one first.", maxMade))
	}
	if err := s.limiter.Pay(ctx, tx.SQL, creations.Of(t.OrganiserID)); err != nil {
		return err
	}
	return tx.Insert(ctx, t)
}

// UpdateTournament changes a tournament that has not started.
func (s *Tournaments) UpdateTournament(ctx context.Context, request *tournamentv1.UpdateTournamentRequest) (*tournamentv1.UpdateTournamentResponse, error) {
	t, viewer, err := s.findOwn(ctx, request)
	if err == nil {
		err = s.limiter.Pay(ctx, s.env.SQL, updates.Of(viewer.ID))
	}
	if err == nil && request.Name != nil && request.GetName() != t.Name {
		err = naming.CheckNotMuted(ctx, s.env.Account, viewer.ID)
	}
	if err != nil {
		return nil, err
	}
	shown, err := s.change(ctx, t.ID, viewer, func(_ store.Tx, t *store.Tournament) error { return update(t, request) })
	return &tournamentv1.UpdateTournamentResponse{Tournament: shown}, err
}

func update(t *store.Tournament, request *tournamentv1.UpdateTournamentRequest) (err error) {
	switch {
	case t.Over():
		return rounds.ErrOver
	case t.State == store.Running:
		return refusal.TournamentStarted.New("This tournament has started, so it can no longer be changed.")
	}
	if request.Name != nil {
		if t.Name, err = naming.Read(request.GetName()); err != nil {
			return err
		}
	}
	if request.StartTime != nil {
		if t.StartTime, err = readStartTime(request.GetStartTime()); err != nil {
			return err
		}
		t.SeriesTime, t.DueTime = t.StartTime, t.StartTime
	}
	if request.MaxEntrants != nil {
		if t.MaxEntrants, err = readMaxEntrants(request.GetMaxEntrants(), t.Format); err != nil {
			return err
		} else if t.MaxEntrants < t.EntrantCount {
			return refusal.BadRequest.New("%d have entered already; choose max_entrants of at least that.", t.EntrantCount)
		}
	}
	if request.Weekly != nil {
		t.Weekly = request.GetWeekly()
	}
	if t.Weekly && t.StartTime == 0 {
		return errWeeklyNeedsTime
	}
	return nil
}
