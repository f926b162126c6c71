package lobby

import (
	"context"
	"errors"
	"slices"

	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

var errBarred = refusal.RemovedByHost.New("The host removed you from this table; choose another, or ask them to invite you.")

// OpenTable opens a table with the caller as its host.
func (s *Service) OpenTable(ctx context.Context, request *lobbyv1.OpenTableRequest) (*lobbyv1.OpenTableResponse, error) {
	caller := auth.CallerOf(ctx)
	room, err := s.rooms.find(request.RoomId)
	if err != nil {
		return nil, err
	}
	settings, err := readSettings(room.ID, request)
	if err != nil {
		return nil, err
	}
	if err := s.checkFloor(ctx, room.ID, caller.UserID); err != nil {
		return nil, err
	}
	if err := s.spend(ctx, openLimit, caller.UserID, 1); err != nil {
		return nil, err
	}
	t, err := s.seat(ctx, caller.UserID, func(tx *txn) (*table, error) {
		ownID, err := tx.get(s.store.keys.seat(caller.UserID))
		if err != nil {
			return nil, err
		}
		if ownID != "" {
			own, err := tx.table(ownID)
			if err != nil || own != nil && own.holds(caller.UserID) && len(own.Players) == 1 && proto.Equal(own.Settings, settings) {
				return own, err // the second click of two
			}
			return nil, alreadySeated(ownID)
		}
		t, err := tx.newTable(settings)
		if err != nil {
			return nil, err
		}
		return t, t.sit(playerFor(caller, anySeat), s.store.now())
	})
	if err != nil {
		return nil, err
	}
	return &lobbyv1.OpenTableResponse{Table: t.view(caller.UserID), Seat: t.seatOf(caller.UserID)}, nil
}

// JoinTable seats the caller.
func (s *Service) JoinTable(ctx context.Context, request *lobbyv1.JoinTableRequest) (*lobbyv1.JoinTableResponse, error) {
	caller := auth.CallerOf(ctx)
	if err := checkSeat(request.Seat); err != nil {
		return nil, err
	}
	t, err := s.join(ctx, caller, request)
	if errors.Is(err, errNoSuchTable) && s.store.acceptedTooLate(ctx, ids.Tidy(request.TableId), caller.UserID) {
		err = errTableFull
	}
	if err != nil {
		return nil, err
	}
	return &lobbyv1.JoinTableResponse{Table: t.view(caller.UserID), Seat: t.seatOf(caller.UserID)}, nil
}

func (s *Service) join(ctx context.Context, caller auth.Caller, request *lobbyv1.JoinTableRequest) (*table, error) {
	found, err := s.find(ctx, caller.UserID, request.TableId, request.Code)
	if err != nil {
		return nil, err
	}
	if !found.holds(caller.UserID) && !found.keepsSeatFor(caller.UserID) {
		if err := s.checkFloor(ctx, found.Settings.GetRoomId(), caller.UserID); err != nil {
			return nil, err
		}
	}
	return s.seat(ctx, caller.UserID, func(tx *txn) (*table, error) {
		t, err := tx.table(found.Id)
		if err != nil {
			return nil, err
		}
		if t == nil || !t.admits(caller.UserID, request.Code) {
			return nil, errNoSuchTable
		}
		if t.State == waiting && t.spareSeats() <= 0 && !t.holds(caller.UserID) && t.invitation(caller.UserID) == nil {
			return nil, refusal.TableFull.New("The free seats are kept for the players of a rematch; choose another table.")
		}
		return t, t.join(playerFor(caller, request.Seat), s.store.now())
	})
}

// join seats a person, unless they sit there already.
func (t *table) join(person *gamev1.Player, now int64) error {
	switch {
	case t.holds(person.UserId):
		return nil
	case t.State == waiting && slices.Contains(t.BarredIds, person.UserId):
		return errBarred
	}
	return t.sit(person, now)
}

// seat saves the table at which choose has seated a user, and starts its game if that filled it.
func (s *Service) seat(ctx context.Context, userID string, choose func(*txn) (*table, error)) (t *table, err error) {
	attempt := func(tx *txn) (err error) {
		if t, err = choose(tx); err != nil {
			return err
		}
		if err := tx.startIfFull(t); err != nil {
			return err
		}
		return tx.save(t)
	}
	if err = s.store.transact(ctx, attempt); refusal.AlreadySeated.Matches(err) {
		// The player may have seen their game end before the lobby has heard of it.
		if _, err := s.currentTable(ctx, userID); err != nil {
			return nil, err
		}
		err = s.store.transact(ctx, attempt)
	}
	if err != nil {
		return nil, err
	}
	return s.freshen(ctx, t), nil
}

// newTable returns an empty table, for the caller to fill and save.
func (tx *txn) newTable(settings *storedv1.TableSettings) (*table, error) {
	t := &table{&storedv1.LobbyTable{
		Version: formatVersion, Id: ids.New(), Settings: settings, State: waiting, CreateTime: tx.store.now(),
	}}
	for settings.Private && t.Code == "" {
		code := ids.NewCode()
		if owner, err := tx.get(tx.store.keys.code(code)); err != nil {
			return nil, err
		} else if owner == "" {
			t.Code = code
		}
	}
	return t, tx.allowNewGame()
}

func playerFor(caller auth.Caller, seat gamev1.Seat) *gamev1.Player {
	return &gamev1.Player{Seat: seat, UserId: caller.UserID, Name: caller.Username}
}

func personFor(caller auth.Caller) *lobbyv1.Person {
	return &lobbyv1.Person{UserId: caller.UserID, Name: caller.Username}
}
