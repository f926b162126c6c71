package account

import (
	"context"

	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func (s publicAPI) ExportAccount(ctx context.Context, _ *accountv1.ExportAccountRequest) (*accountv1.ExportAccountResponse, error) {
	u, err := s.callingUser(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.limiter.Pay(ctx, s.db, accountExports.Of(u.id)); err != nil {
		return nil, err
	}
	sessions, err := s.ListSessions(ctx, &accountv1.ListSessionsRequest{PageSize: maxSessions})
	if err != nil {
		return nil, err
	}
	tokens, err := s.ListApiTokens(ctx, &accountv1.ListApiTokensRequest{})
	if err != nil {
		return nil, err
	}
	response := &accountv1.ExportAccountResponse{Account: u.private(), Sessions: sessions.GetSessions(), ApiTokens: tokens.GetApiTokens()}
	for request := (&accountv1.ListContactsRequest{PageSize: 100}); ; {
		page, err := s.ListContacts(ctx, request)
		if err != nil {
			return nil, err
		}
		response.Contacts = append(response.Contacts, page.GetContacts()...)
		if request.PageToken = page.GetNextPageToken(); request.PageToken == "" {
			break
		}
	}
	response.Reports, err = s.reportsBy(ctx, u.id)
	return response, err
}
