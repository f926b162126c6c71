package account

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	// theOperator stands where a moderator's id would, for an act from the shell.
	theOperator = ""

	maxReason = 200
)

// act is something that a moderator or the operator does, as the audit log keeps it.
type act struct {
	moderatorID     string
	action          accountv1.Action
	userID, tableID string
	endTime         int64
	formerName      string
	reason          string
	// The subject is a club or a tournament.
	subjectID, subjectName string
}

// userByIDOrName tries the id first, so that nobody escapes a ban by taking another's id as their name.
func (s *Service) userByIDOrName(ctx context.Context, text string) (user, error) {
	u, err := s.userByID(ctx, strings.TrimSpace(text))
	if errors.Is(err, errNoSuchUser) {
		return s.userByAnyName(ctx, text)
	}
	return u, err
}

// actOn does something to the user with an id or a name, and puts it in the audit log in the same transaction.
// change gets the user locked, and returns the sessions that it ended. actOn returns the user as they then are.
func (s *Service) actOn(ctx context.Context, who string, a *act, change func(*sql.Tx, user) ([]string, error)) (u user, err error) {
	if a.reason, err = readLine("reason", a.reason, 0, maxReason); err != nil {
		return u, err
	}
	if u, err = s.userByIDOrName(ctx, who); err != nil {
		return u, err
	}
	a.userID = u.id
	err = s.changeSessions(ctx, func(tx *sql.Tx) (ended []string, err error) {
		if u, err = s.lockUser(ctx, tx, a.userID); err != nil {
			return nil, err
		}
		if u.moderator && a.moderatorID != theOperator {
			return nil, refusal.CannotModerate.New("This user is a moderator; ask the server's operator.")
		}
		if ended, err = change(tx, u); err != nil {
			return nil, err
		}
		if u, err = s.lockUser(ctx, tx, a.userID); err != nil {
			return nil, err
		}
		return ended, a.record(ctx, tx)
	})
	if err == nil {
		s.logAct(a)
	}
	return u, err
}

// logAct leaves out the reason and the name, which are users' text.
func (s *Service) logAct(a *act) {
	s.env.Log.Info("an act of moderation",
		"action", a.action.String(), "by", cmp.Or(a.moderatorID, "the operator"), "user", a.userID, "table", a.tableID, "subject", a.subjectID)
}

// endAfter returns when a mute or a ban ends, or zero for no duration.
func endAfter(duration *durationpb.Duration) (int64, error) {
	switch d := duration.AsDuration(); {
	case d < 0:
		return 0, refusal.BadRequest.New("A mute or a ban cannot last a negative time; give a duration such as 24h.")
	case d == 0:
		return 0, nil
	default:
		return time.Now().Add(d).UnixMilli(), nil
	}
}
