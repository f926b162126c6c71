package account

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/plaintext"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	maxServerName       = 60
	maxServerNotice     = 2000
	maxRegistrationCode = 100
)

// Entry says who may come in, and what they are shown at the door.
type Entry struct {
	Registration         string `default:"open" enum:"open,code,closed" help:"Who may come in: open, code, or closed, where only admin add-user makes accounts."`
	RegistrationCode     string `placeholder:"TEXT" help:"The code that --registration=code asks for."`
	RegistrationCodeFile string `placeholder:"FILE" help:"Read --registration-code from a file."`
	Guests               bool   `default:"true" help:"Let whoever may register play without doing so. --guests=false does not."`
	ServerName           string `placeholder:"TEXT" help:"What the front page calls this server."`
	ServerNotice         string `placeholder:"TEXT" help:"Plain text for the front page, such as your rules or whom to write to."`
}

var registrationModes = map[string]accountv1.Registration{
	"open":   accountv1.Registration_REGISTRATION_OPEN,
	"code":   accountv1.Registration_REGISTRATION_CODE,
	"closed": accountv1.Registration_REGISTRATION_CLOSED,
}

var (
	errClosed     = refusal.RegistrationClosed.New("This server is closed to newcomers; ask its operator for an account.")
	errNoCode     = refusal.BadRegistrationCode.New("This server needs a registration code; ask a member for it, or for an invitation link.")
	errWrongCode  = refusal.BadRegistrationCode.New("That is not this server's registration code; check it, or ask a member for a new link.")
	errNoVisitors = refusal.BadToken.New("This server shows its games only to its members; log in.")
)

func (e Entry) check() error {
	for _, text := range []struct {
		flag, value string
		most        int
	}{
		{"server-name", e.ServerName, maxServerName},
		{"server-notice", e.ServerNotice, maxServerNotice},
		{"registration-code", e.RegistrationCode, maxRegistrationCode},
	} {
		if !utf8.ValidString(text.value) || utf8.RuneCountInString(text.value) > text.most {
			return fmt.Errorf("--%s takes up to %d characters of UTF-8", text.flag, text.most)
		}
	}
	switch hasCode := plainCode(e.RegistrationCode) != ""; {
	case e.Registration == "code" && !hasCode:
		return errors.New("--registration=code needs --registration-code; make one with: openssl rand -hex 8")
	case e.Registration == "open" && hasCode:
		return errors.New("--registration-code would keep nobody out while registration is open; add --registration=code")
	}
	return nil
}

func (e Entry) takesGuests() bool { return e.Guests && e.Registration != "closed" }

// plainCode is the same for every way of typing a registration code.
func plainCode(typed string) string { return strings.Join(strings.Fields(nameKey(typed)), "") }

func (s publicAPI) GetServer(ctx context.Context, _ *accountv1.GetServerRequest) (*accountv1.GetServerResponse, error) {
	response := &accountv1.GetServerResponse{
		Name: plaintext.Line(s.entry.ServerName), Notice: strings.TrimSpace(s.entry.ServerNotice),
		Registration: registrationModes[s.entry.Registration], Guests: s.entry.takesGuests(),
	}
	// A guest is not told, so that changing the code shuts out whoever only passed by with the old one. Nor is an
	// API token, with which a thief could make an account that outlasts it.
	if caller := auth.CallerOf(ctx); s.entry.Registration == "code" && caller.UserID != "" && !caller.Guest && !caller.ByAPIToken {
		response.RegistrationCode = strings.TrimSpace(s.entry.RegistrationCode)
	}
	return response, nil
}

// admit refuses a newcomer who may not come in.
func (s *Service) admit(ctx context.Context, network, typedCode string) error {
	code := plainCode(typedCode)
	switch {
	case s.entry.Registration == "open":
		return nil
	case s.entry.Registration == "closed":
		return errClosed
	case code == "":
		return errNoCode
	}
	if err := s.limiter.Pay(ctx, s.db, codeGuesses.Of(network)); err != nil {
		return err
	}
	if !matchesHash(code, hashToken(plainCode(s.entry.RegistrationCode))) {
		return errWrongCode
	}
	s.refund(ctx, codeGuesses.Of(network))
	return nil
}

func (s clusterAPI) AdmitVisitor(ctx context.Context, request *clusterv1.AdmitVisitorRequest) (*clusterv1.AdmitVisitorResponse, error) {
	err := s.admit(ctx, request.GetNetwork(), request.GetRegistrationCode())
	if errors.Is(err, errClosed) || errors.Is(err, errNoCode) {
		err = errNoVisitors
	}
	return &clusterv1.AdmitVisitorResponse{}, err
}
