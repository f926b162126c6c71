package account

import (
	"context"
	"time"

	"github.com/corazones-online/corazones/internal/platform/sqllimit"
)

var (
	registrations           = sqllimit.Limit{Name: "registrations", What: "registrations from your address", Burst: 40, Refill: 10 * time.Second}
	registrationTries       = sqllimit.Limit{Name: "registration_tries", What: "attempts to register from your address", Burst: 300, Refill: time.Second}
	loginTries              = sqllimit.Limit{Name: "login_tries", What: "attempts to log in from your address", Burst: 120, Refill: 2 * time.Second}
	guesses                 = sqllimit.Limit{Name: "guesses", What: "wrong passwords for this name", Burst: 10, Refill: time.Minute}
	guessesAnywhere         = sqllimit.Limit{Name: "guesses_anywhere", What: "wrong passwords for this name", Burst: 30, Refill: 30 * time.Second}
	passwordChecks          = sqllimit.Limit{Name: "password_checks", What: "password checks", Burst: 10, Refill: time.Minute}
	recoveryGuesses         = sqllimit.Limit{Name: "recovery_guesses", What: "wrong recovery codes for this name", Burst: 10, Refill: time.Minute}
	recoveryGuessesAnywhere = sqllimit.Limit{Name: "recovery_guesses_anywhere", What: "wrong recovery codes for this name", Burst: 30, Refill: 30 * time.Second}
	codeGuesses             = sqllimit.Limit{Name: "code_guesses", What: "wrong registration codes from your address", Burst: 60, Refill: 30 * time.Second}
	newAPITokens            = sqllimit.Limit{Name: "api_tokens", What: "new API tokens", Burst: 30, Refill: time.Minute}
	accountExports          = sqllimit.Limit{Name: "account_exports", What: "downloads of your account", Burst: 10, Refill: time.Minute}
	reportsByUser           = sqllimit.Limit{Name: "reports", What: "reports", Burst: 10, Refill: 10 * time.Minute}
	reportsByAddress        = sqllimit.Limit{Name: "reports_by_address", What: "reports from your address", Burst: 30, Refill: 30 * time.Minute}
	moderatorActs           = sqllimit.Limit{Name: "moderator_acts", What: "acts of moderation", Burst: 100, Refill: 2 * time.Second}
	friendRequests          = sqllimit.Limit{Name: "friend_requests", What: "friend requests", Burst: 50, Refill: 30 * time.Second}
)

// refund gives a charge back. Paying first and refunding later keeps calls made at once within a limit.
func (s *Service) refund(ctx context.Context, c sqllimit.Charge) {
	ctx, cancel := followUpContext(ctx)
	defer cancel()
	if err := s.limiter.Refund(ctx, s.db, c); err != nil {
		s.env.Log.Debug("a rate limit was not refunded, and will refill by itself", "limit", c.Name, "error", err)
	}
}
