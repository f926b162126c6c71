package account

import (
	"context"
	"errors"

	"github.com/corazones-online/corazones/internal/platform/rpc"
	"github.com/corazones-online/corazones/internal/platform/sqllimit"
)

// distributedGuessCost is what a guess costs each address while many addresses are guessing at one name.
const distributedGuessCost = 5

// guessing has the limits on one kind of secret, and the error for a wrong one.
type guessing struct {
	fromAddress, anywhere sqllimit.Limit
	wrong                 error
}

// The two are counted apart, since whoever needs a recovery code may just have used up their passwords.
var (
	passwordGuessing = guessing{guesses, guessesAnywhere, errBadCredentials}
	recoveryGuessing = guessing{recoveryGuesses, recoveryGuessesAnywhere, errBadRecoveryCode}
)

// limitGuesses runs an attempt to get into an account. It never closes a name to everybody, or a stranger could
// lock its owner out. Wrong guesses use up only those of the address that sent them.
func (s *Service) limitGuesses(ctx context.Context, g guessing, name string, attempt func() error) error {
	from, key := rpc.Network(rpc.OriginOf(ctx).Addr), nameKey(name)
	if err := s.limiter.Check(ctx, s.db, loginTries.Of(from)); err != nil {
		return err
	}
	guess := g.fromAddress.Of(from + " " + key)
	if wait, err := s.limiter.WaitFor(ctx, s.db, g.anywhere.Of(key)); err != nil {
		return err
	} else if wait > 0 {
		guess.Tokens = distributedGuessCost
	}
	if err := s.limiter.Pay(ctx, s.db, loginTries.Of(from), guess); err != nil {
		return err
	}
	err := attempt()
	if !errors.Is(err, g.wrong) {
		s.refund(ctx, guess)
	} else if _, err := s.limiter.TryPay(ctx, s.db, g.anywhere.Of(key)); err != nil {
		return err
	}
	return err
}
