package lobby

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

var errNoSeat = refusal.NoSuchTable.New("You have no seat; open or join a table first.")

// readTableID checks the table_id of a request that must have one.
func readTableID(typed string) (string, error) {
	switch id := ids.Tidy(typed); {
	case id == "":
		return "", refusal.BadRequest.New("Say which table, with table_id.")
	case !ids.Valid(id):
		return "", errNoSuchTable
	default:
		return id, nil
	}
}

// find returns the table that an id, a code or both name, if the user may know of it. Whether a private
// table exists shows neither in the answer nor in the rate limit.
func (s *Service) find(ctx context.Context, userID, id, code string) (t *table, err error) {
	code = ids.TidyCode(code)
	byID := code == "" || ids.Tidy(id) != ""
	if byID {
		if id, err = readTableID(id); err != nil {
			return nil, err
		}
		if t, err = s.store.table(ctx, id); err != nil || t != nil && t.knownTo(userID) {
			return t, err
		}
	}
	if len(code) != ids.CodeLength {
		return nil, errNoSuchTable
	}
	// A guess is paid for first and refunded if right, so that many at once cannot outrun the limit.
	if err := s.spend(ctx, codeLimit, userID, 1); err != nil {
		return nil, err
	}
	if !byID {
		if id, err = s.store.lookUp(ctx, s.store.keys.code(code)); err != nil {
			return nil, err
		}
		if t, err = s.store.table(ctx, id); err != nil {
			return nil, err
		}
	}
	if t == nil || t.Code != code || t.State == closed {
		return nil, errNoSuchTable
	}
	return t, s.spend(ctx, codeLimit, userID, -1)
}

// admits reports whether a user may know of a table, given the code that find has already accepted.
func (t *table) admits(userID, code string) bool {
	return t.knownTo(userID) || t.State != closed && t.Code == ids.TidyCode(code)
}

// GetTable finds a table by its id or its code, or the caller's own.
func (s *Service) GetTable(ctx context.Context, request *lobbyv1.GetTableRequest) (*lobbyv1.GetTableResponse, error) {
	userID := auth.CallerOf(ctx).UserID
	var t *table
	var err error
	if ids.Tidy(request.TableId) == "" && ids.TidyCode(request.Code) == "" {
		if t, err = s.currentTable(ctx, userID); t == nil && err == nil {
			err = errNoSeat
		}
	} else if t, err = s.find(ctx, userID, request.TableId, request.Code); err == nil {
		t = s.freshen(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	return &lobbyv1.GetTableResponse{Table: t.view(userID), Seat: t.seatOf(userID)}, nil
}

// currentTable returns the user's table, or nil. It does not count a game that has just ended.
func (s *Service) currentTable(ctx context.Context, userID string) (*table, error) {
	t, err := s.store.tableOf(ctx, userID)
	if t == nil {
		return nil, err
	}
	if t = s.freshen(ctx, t); !t.holds(userID) {
		return nil, nil
	}
	return t, nil
}
