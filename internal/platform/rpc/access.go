package rpc

import (
	"cmp"

	"google.golang.org/grpc/health/grpc_health_v1"

	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// tokenRule is what a public method does with the authorization header.
type tokenRule int

const (
	// anyToken needs an access token or an API token.
	anyToken tokenRule = iota
	// accessTokenOnly is for what a leaked API token must not do.
	accessTokenOnly
	// optionalToken lets a caller without a token in, and is otherwise anyToken.
	optionalToken
	// guestTokenOnly heeds a guest's token, and ignores any other.
	guestTokenOnly
	// noToken ignores the header.
	noToken
)

// tokenRules has the services, and the methods, whose rule is not anyToken.
var tokenRules = map[string]tokenRule{
	grpc_health_v1.Health_ServiceDesc.ServiceName: noToken,

	accountv1.AccountService_CreateGuest_FullMethodName:    noToken,
	accountv1.AccountService_Login_FullMethodName:          noToken,
	accountv1.AccountService_RecoverAccount_FullMethodName: noToken,
	accountv1.AccountService_Refresh_FullMethodName:        noToken,
	accountv1.AccountService_Register_FullMethodName:       guestTokenOnly,

	accountv1.AccountService_GetServer_FullMethodName: optionalToken,
	ratingv1.RatingService_GetGame_FullMethodName:     optionalToken,
	ratingv1.RatingService_GetReview_FullMethodName:   optionalToken,
	ratingv1.RatingService_WatchReview_FullMethodName: optionalToken,
	ratingv1.RatingService_TryMove_FullMethodName:     optionalToken,

	accountv1.AccountService_ChangePassword_FullMethodName:     accessTokenOnly,
	accountv1.AccountService_CreateApiToken_FullMethodName:     accessTokenOnly,
	accountv1.AccountService_CreateRecoveryCode_FullMethodName: accessTokenOnly,
	accountv1.AccountService_DeleteAccount_FullMethodName:      accessTokenOnly,
	accountv1.AccountService_EndSession_FullMethodName:         accessTokenOnly,
	accountv1.AccountService_ExportAccount_FullMethodName:      accessTokenOnly,
	accountv1.AccountService_ListSessions_FullMethodName:       accessTokenOnly,
	accountv1.AccountService_Logout_FullMethodName:             accessTokenOnly,
	accountv1.ModerationService_ServiceDesc.ServiceName:        accessTokenOnly,

	clubv1.ClubService_DeleteClub_FullMethodName: accessTokenOnly,
	clubv1.ClubService_SetRole_FullMethodName:    accessTokenOnly,
}

func (m Method) tokenRule() tokenRule { return cmp.Or(tokenRules[m.Path()], tokenRules[m.Service]) }

// limitedByAddress reports whether a method's handler is told where its call came from.
func (m Method) limitedByAddress() bool {
	rule := m.tokenRule()
	return rule != anyToken && rule != accessTokenOnly || m.Path() == accountv1.AccountService_ReportUser_FullMethodName
}
