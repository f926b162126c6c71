package account

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	// guestName has a space in it, so that nobody can register a name that passes for a guest's.
	guestName      = "Guest "
	guestLifetime  = 30 * 24 * time.Hour
	idleGuestBatch = 100
)

var (
	errNoGuests = refusal.NoGuests.New("This server takes no guests; register instead.")
	errGuest    = refusal.NotForGuests.New("A guest cannot do this; register first, which keeps your games.")
)

func (s publicAPI) CreateGuest(ctx context.Context, request *accountv1.CreateGuestRequest) (*accountv1.CreateGuestResponse, error) {
	from := rpc.Network(rpc.OriginOf(ctx).Addr)
	if err := s.admit(ctx, from, request.GetRegistrationCode()); err != nil {
		return nil, err
	}
	if !s.entry.takesGuests() {
		return nil, errNoGuests
	}
	response := &accountv1.CreateGuestResponse{}
	err := s.asRegistration(ctx, from, func() error {
		return s.db.Transact(ctx, func(tx *sql.Tx) error {
			return withNumberedName(guestName, func(name string) (err error) {
				u := newUser(name)
				u.guest = true
				if err := insertUser(ctx, tx, u); err != nil {
					return err
				}
				response.User = u.public()
				response.Session, err = s.startSession(ctx, tx, u)
				return err
			})
		})
	})
	if err != nil {
		return nil, err
	}
	s.metrics.guests.Inc()
	return response, nil
}

// registerGuest turns the caller into a person. They were counted as a registration when they came in, and
// their session goes on, so that a game in play is not interrupted.
func (s *Service) registerGuest(ctx context.Context, from, name string, request *accountv1.RegisterRequest) (*accountv1.RegisterResponse, error) {
	if request.GetProgram() {
		return nil, refusal.BadRequest.New("A guest cannot become a program; register the program without the guest's token.")
	}
	if err := s.limiter.Pay(ctx, s.db, registrationTries.Of(from)); err != nil {
		return nil, err
	}
	// A token says that its user is a guest for some minutes after they have registered, and must buy no more hashes.
	if u, err := s.callingUser(ctx); err != nil || !u.guest {
		return nil, cmp.Or(err, u.errRegistered(name))
	}
	hash, err := s.hasher.hash(ctx, request.GetPassword())
	if err != nil {
		return nil, err
	}
	var u user
	caller, response := auth.CallerOf(ctx), &accountv1.RegisterResponse{}
	err = s.db.Transact(ctx, func(tx *sql.Tx) (err error) {
		if u, err = s.lockGuest(ctx, tx, caller.UserID, name); err != nil {
			return err
		}
		u.guest = false
		if _, err := tx.ExecContext(ctx, `UPDATE users SET guest = FALSE WHERE id = $1`, u.id); err != nil {
			return err
		}
		if err := setName(ctx, tx, &u, name); err != nil {
			return err
		}
		if err := setPassword(ctx, tx, u.id, hash, request.GetRequestId()); err != nil {
			return err
		}
		if response.RecoveryCode, err = setRecoveryCode(ctx, tx, u.id); err != nil {
			return err
		}
		response.Session, err = s.issueTokens(ctx, tx, u.caller(caller.SessionID), "")
		return err
	})
	if err != nil {
		return nil, err
	}
	s.tellLobby(ctx, u)
	response.User = u.public()
	return response, nil
}

// lockGuest locks a guest who is about to take a name, unless another call has registered them meanwhile.
func (s *Service) lockGuest(ctx context.Context, tx *sql.Tx, id, name string) (user, error) {
	switch u, err := s.lockUser(ctx, tx, id); {
	case err != nil:
		return u, ifNoUser(err, auth.ErrSessionEnded)
	case u.isBanned():
		return u, u.errBanned()
	case !u.guest:
		return u, u.errRegistered(name)
	default:
		return u, nil
	}
}

// errRegistered refuses a name to somebody who is a guest no longer.
func (u *user) errRegistered(name string) error {
	if string(u.nameKey) == nameKey(name) { // which Register may know for a repeat
		return errNameTaken
	}
	return refusal.TokenExpired.New("This guest has just registered under another name; call Refresh to go on as them.")
}

// registeredCaller is callingUser for what a guest may not do. It returns the guest too, with errGuest.
func (s *Service) registeredCaller(ctx context.Context) (user, error) {
	u, err := s.callingUser(ctx)
	if err == nil && u.guest {
		return u, errGuest
	}
	return u, err
}

// refuseGuests refuses a friendship of the caller and another user if either is a guest.
func (s *Service) refuseGuests(ctx context.Context, otherID string) error {
	if _, err := s.registeredCaller(ctx); err != nil {
		return err
	}
	u, err := s.userByID(ctx, otherID)
	if u.guest {
		return refusal.NotForGuests.New("This player is a guest; ask again once they have registered.")
	}
	return err
}

func (s *Service) deleteIdleGuests(ctx context.Context) error {
	const idle = `guest AND visit_time < $1`
	since := time.Now().Add(-guestLifetime).UnixMilli()
	for {
		due, err := sqlstore.Strings(ctx, s.db, `SELECT id FROM users WHERE `+idle+` LIMIT $2`, since, idleGuestBatch)
		if err != nil || len(due) == 0 {
			return err
		}
		for _, id := range due {
			err := s.changeSessions(ctx, func(tx *sql.Tx) ([]string, error) {
				// They may have come back since.
				u, err := findUser(ctx, tx, idle+` AND id = $2`+s.db.ForUpdate(), since, id)
				if err != nil {
					return nil, ifNoUser(err, nil)
				}
				return deleteUser(ctx, tx, u)
			})
			if err != nil {
				return err
			}
		}
	}
}
