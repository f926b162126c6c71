package tables

import (
	"context"
	"errors"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// Arrange seats the people of an arranged game and starts it, or takes it up if it exists. The seats that a summons
// gives up go in the same commit, so a call that is refused or repeated takes nobody out of a game.
func (s Seats) Arrange(ctx context.Context, setup *clusterv1.GameSetup, summon bool) (*seating.Table, error) {
	people := seating.UserIDs(setup.Players)
	if err := s.catchUp(ctx, people, setup.TableId); err != nil {
		return nil, err
	}
	var left map[string]*seating.Table // by id
	t, err := s.Tables.Update(ctx, func(tx *store.Tx) (*seating.Table, error) {
		left = map[string]*seating.Table{}
		if t := tx.Table(setup.TableId); t != nil {
			t.SetAside = false
			return t, nil
		}
		var absentIDs []string
		for _, id := range people {
			switch at := tx.Table(tx.BusyAt(id)); {
			case at == nil || !summon:
			case !at.Yield(id, setup.Occasion):
				absentIDs = append(absentIDs, id)
			default:
				if err := tx.Save(at); err != nil {
					return nil, err
				}
				left[at.Id] = at
			}
		}
		t := seating.NewArranged(setup, absentIDs, tx.Now())
		if t.Live() && t.Settings.Club {
			t.Code = tx.NewCode()
		}
		return t, nil
	})
	if err != nil || !t.Live() {
		return t, err
	}
	t, err = s.Games.Reconcile(ctx, t)
	for _, at := range left {
		s.Games.Refresh(ctx, at)
	}
	return t, err
}

// OpenForFour seats four members of a club at a new table, or returns the table if it exists.
func (s Seats) OpenForFour(ctx context.Context, tableID string, people []*lobbyv1.Person, settings *storedv1.TableSettings) (*seating.Table, error) {
	userIDs, err := seating.CheckFour(people)
	if err == nil {
		err = s.catchUp(ctx, userIDs, tableID)
	}
	if err != nil {
		return nil, err
	}
	return s.take(ctx, func(tx *store.Tx) (*seating.Table, error) {
		if t := tx.Table(tableID); t != nil {
			return t, nil
		}
		for _, person := range people {
			if tx.Busy(person.UserId) { // where is none of the organiser's business
				return nil, refusal.MemberBusy.New("%s has a seat at another table; wait for them, or choose somebody else.", person.Name).
					With(map[string]string{"user_id": person.UserId})
			}
		}
		t := seating.NewTable(tableID, tx.NewCode(), settings, tx.Now())
		return t, t.SeatUnasked(people, tx.Now())
	})
}

// catchUp reconciles the timed games of some users who are wanted at a table, since those may have just ended.
func (s Seats) catchUp(ctx context.Context, userIDs []string, wantedAt string) error {
	tables, err := s.Tables.OfUsers(ctx, userIDs)
	done := map[string]bool{wantedAt: true}
	for _, t := range tables {
		if t.State != seating.Playing || t.Untimed() || done[t.Id] {
			continue
		}
		done[t.Id] = true
		if _, err := s.Games.Reconcile(ctx, t); err != nil {
			return err
		}
	}
	return err
}

// Unseat takes a user out of one table's game, if they are in it, even if the lobby has lost the table.
func (s Seats) Unseat(ctx context.Context, tableID, userID string) error {
	err := s.Leave(ctx, tableID, userID)
	if errors.Is(err, seating.ErrNoSuchTable) {
		_, err = s.Games.Service.ForfeitSeat(ctx, &clusterv1.ForfeitSeatRequest{TableId: tableID, UserId: userID})
	}
	if refusal.NoSuchTable.Matches(err) || refusal.NotSeated.Matches(err) {
		return nil
	}
	return err
}
