package refusal

import "google.golang.org/grpc/codes"

// Reasons that any call can meet. docs/errors.md explains every reason, and a test holds it to this file.
var (
	BadRequest           = Reason{"BAD_REQUEST", codes.InvalidArgument}
	BadPageToken         = Reason{"BAD_PAGE_TOKEN", codes.InvalidArgument}
	BadToken             = Reason{"BAD_TOKEN", codes.Unauthenticated}
	TokenExpired         = Reason{"TOKEN_EXPIRED", codes.Unauthenticated}
	BadClusterCredential = Reason{"BAD_CLUSTER_CREDENTIAL", codes.Unauthenticated}
	RequestTooLarge      = Reason{"REQUEST_TOO_LARGE", codes.ResourceExhausted}
	RateLimited          = Reason{"RATE_LIMITED", codes.ResourceExhausted}
	TooManyStreams       = Reason{"TOO_MANY_STREAMS", codes.ResourceExhausted}
	NoSuchMethod         = Reason{"NO_SUCH_METHOD", codes.Unimplemented}
	Unavailable          = Reason{"UNAVAILABLE", codes.Unavailable}
	Overloaded           = Reason{"OVERLOADED", codes.Unavailable}
	Draining             = Reason{"DRAINING", codes.Unavailable}
	TooSlow              = Reason{"TOO_SLOW", codes.Unavailable}
	Internal             = Reason{"INTERNAL", codes.Internal}
)

// Accounts.
var (
	BadUsername     = Reason{"BAD_USERNAME", codes.InvalidArgument}
	WeakPassword    = Reason{"WEAK_PASSWORD", codes.InvalidArgument}
	UsernameTaken   = Reason{"USERNAME_TAKEN", codes.AlreadyExists}
	BadCredentials  = Reason{"BAD_CREDENTIALS", codes.Unauthenticated}
	NoSuchUser      = Reason{"NO_SUCH_USER", codes.NotFound}
	Banned          = Reason{"BANNED", codes.PermissionDenied}
	UserBlocked     = Reason{"USER_BLOCKED", codes.FailedPrecondition}
	TooManyContacts = Reason{"TOO_MANY_CONTACTS", codes.FailedPrecondition}

	RegistrationClosed  = Reason{"REGISTRATION_CLOSED", codes.PermissionDenied}
	BadRegistrationCode = Reason{"BAD_REGISTRATION_CODE", codes.PermissionDenied}
	NoGuests            = Reason{"NO_GUESTS", codes.PermissionDenied}
	NotForGuests        = Reason{"NOT_FOR_GUESTS", codes.PermissionDenied}
	BadRecoveryCode     = Reason{"BAD_RECOVERY_CODE", codes.Unauthenticated}
	NotForAPITokens     = Reason{"NOT_FOR_API_TOKENS", codes.PermissionDenied}
	TooManyAPITokens    = Reason{"TOO_MANY_API_TOKENS", codes.FailedPrecondition}
)

// Moderation.
var (
	NotModerator   = Reason{"NOT_MODERATOR", codes.PermissionDenied}
	CannotModerate = Reason{"CANNOT_MODERATE", codes.FailedPrecondition}
	NoSuchReport   = Reason{"NO_SUCH_REPORT", codes.NotFound}
)

// The lobby.
var (
	NotHost         = Reason{"NOT_HOST", codes.PermissionDenied}
	NotSeated       = Reason{"NOT_SEATED", codes.PermissionDenied}
	NoSuchTable     = Reason{"NO_SUCH_TABLE", codes.NotFound}
	TableFull       = Reason{"TABLE_FULL", codes.FailedPrecondition}
	AlreadySeated   = Reason{"ALREADY_SEATED", codes.FailedPrecondition}
	NoSuchRoom      = Reason{"NO_SUCH_ROOM", codes.NotFound}
	SeatTaken       = Reason{"SEAT_TAKEN", codes.FailedPrecondition}
	RatingTooLow    = Reason{"RATING_TOO_LOW", codes.PermissionDenied}
	RemovedByHost   = Reason{"REMOVED_BY_HOST", codes.PermissionDenied}
	GameStarted     = Reason{"GAME_STARTED", codes.FailedPrecondition}
	GameNotOver     = Reason{"GAME_NOT_OVER", codes.FailedPrecondition}
	NewGamesStopped = Reason{"NEW_GAMES_STOPPED", codes.FailedPrecondition}
	CannotInvite    = Reason{"CANNOT_INVITE", codes.FailedPrecondition}
	BadChat         = Reason{"BAD_CHAT", codes.InvalidArgument}
	Muted           = Reason{"MUTED", codes.PermissionDenied}
	GameSetAside    = Reason{"GAME_SET_ASIDE", codes.FailedPrecondition}
	CannotGiveSeat  = Reason{"CANNOT_GIVE_SEAT", codes.FailedPrecondition}
	NoPrograms      = Reason{"NO_PROGRAMS", codes.PermissionDenied}
)

// Games in play.
var (
	BadCard              = Reason{"BAD_CARD", codes.InvalidArgument}
	BadCut               = Reason{"BAD_CUT", codes.InvalidArgument}
	NotYourTurn          = Reason{"NOT_YOUR_TURN", codes.FailedPrecondition}
	StaleTurn            = Reason{"STALE_TURN", codes.FailedPrecondition}
	CardNotHeld          = Reason{"CARD_NOT_HELD", codes.FailedPrecondition}
	MustLeadTwoOfClubs   = Reason{"MUST_LEAD_TWO_OF_CLUBS", codes.FailedPrecondition}
	MustFollowSuit       = Reason{"MUST_FOLLOW_SUIT", codes.FailedPrecondition}
	NoPointsOnFirstTrick = Reason{"NO_POINTS_ON_FIRST_TRICK", codes.FailedPrecondition}
	HeartsNotBroken      = Reason{"HEARTS_NOT_BROKEN", codes.FailedPrecondition}
	GameOver             = Reason{"GAME_OVER", codes.FailedPrecondition}
	NoHints              = Reason{"NO_HINTS", codes.FailedPrecondition}
	CannotPause          = Reason{"CANNOT_PAUSE", codes.FailedPrecondition}
)

// Results and ratings.
var (
	NoSuchGame     = Reason{"NO_SUCH_GAME", codes.NotFound}
	TooManyReviews = Reason{"TOO_MANY_REVIEWS", codes.ResourceExhausted}
)

// Clubs and tournaments.
var (
	NoSuchClub           = Reason{"NO_SUCH_CLUB", codes.NotFound}
	NotMember            = Reason{"NOT_MEMBER", codes.PermissionDenied}
	NotOrganiser         = Reason{"NOT_ORGANISER", codes.PermissionDenied}
	RemovedByOrganiser   = Reason{"REMOVED_BY_ORGANISER", codes.PermissionDenied}
	ClubFull             = Reason{"CLUB_FULL", codes.FailedPrecondition}
	TooManyClubs         = Reason{"TOO_MANY_CLUBS", codes.FailedPrecondition}
	MemberBusy           = Reason{"MEMBER_BUSY", codes.FailedPrecondition}
	NoSuchSeason         = Reason{"NO_SUCH_SEASON", codes.NotFound}
	TooManySeasons       = Reason{"TOO_MANY_SEASONS", codes.FailedPrecondition}
	NoSuchTournament     = Reason{"NO_SUCH_TOURNAMENT", codes.NotFound}
	BadStartTime         = Reason{"BAD_START_TIME", codes.InvalidArgument}
	TooManyTournaments   = Reason{"TOO_MANY_TOURNAMENTS", codes.FailedPrecondition}
	TournamentFull       = Reason{"TOURNAMENT_FULL", codes.FailedPrecondition}
	TooFewEntrants       = Reason{"TOO_FEW_ENTRANTS", codes.FailedPrecondition}
	TournamentStarted    = Reason{"TOURNAMENT_STARTED", codes.FailedPrecondition}
	TournamentNotStarted = Reason{"TOURNAMENT_NOT_STARTED", codes.FailedPrecondition}
	TournamentOver       = Reason{"TOURNAMENT_OVER", codes.FailedPrecondition}
	NoSuchRound          = Reason{"NO_SUCH_ROUND", codes.NotFound}
	RoundSealed          = Reason{"ROUND_SEALED", codes.FailedPrecondition}
)
