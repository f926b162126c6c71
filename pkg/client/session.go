package client

import (
	"context"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	// renewAhead is how long before its expiry an access token is renewed.
	renewAhead = 2 * time.Minute
	// renewGap is the least time between early renewals, however wrong this machine's clock is.
	renewGap = 30 * time.Second
	// renewPatience is how long an early renewal may hold up the call that set it off.
	renewPatience = 2 * time.Second
)

// login is a session, and when to renew it. It is replaced, never changed.
type login struct {
	session   *accountv1.Session
	renewTime time.Time
}

// Register makes a user, and logs the client in as them.
func (c *Client) Register(ctx context.Context, username, password string) (*accountv1.User, error) {
	response, err := c.Account.Register(ctx, &accountv1.RegisterRequest{Username: username, Password: password})
	if err != nil {
		return nil, err
	}
	c.SetSession(response.GetSession())
	return response.GetUser(), nil
}

// Login logs the client in.
func (c *Client) Login(ctx context.Context, username, password string) (*accountv1.User, error) {
	response, err := c.Account.Login(ctx, &accountv1.LoginRequest{Username: username, Password: password})
	if err != nil {
		return nil, err
	}
	c.SetSession(response.GetSession())
	return response.GetUser(), nil
}

// RegisterOrLogin makes the user if the name is free, and otherwise logs in. It is safe to repeat.
func (c *Client) RegisterOrLogin(ctx context.Context, username, password string) (*accountv1.User, error) {
	user, err := c.Register(ctx, username, password)
	if Reason(err) == "USERNAME_TAKEN" {
		return c.Login(ctx, username, password)
	}
	return user, err
}

// Session returns the tokens in use, or nil before a login. They change with every renewal, so a program
// that keeps them for its next run should ask for them as it stops.
func (c *Client) Session() *accountv1.Session { return c.login.Load().session }

// SetSession logs the client in with tokens from [Client.Session].
func (c *Client) SetSession(session *accountv1.Session) {
	c.login.Store(&login{session, session.GetExpireTime().AsTime().Add(-renewAhead)})
}

// SetToken logs the client in with an API token, which lasts until it is revoked, or with an access token alone,
// which then is not renewed. Once the token has stopped working, calls and streams fail with BAD_TOKEN or TOKEN_EXPIRED.
func (c *Client) SetToken(token string) { c.SetSession(&accountv1.Session{AccessToken: token}) }

// worthRenewing reports whether a call may succeed after renew.
func worthRenewing(session *accountv1.Session, err error) bool {
	return session.GetRefreshToken() != "" && Reason(err) == "TOKEN_EXPIRED"
}

func (c *Client) authorizeCall(
	ctx context.Context, method string, request, response any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
) error {
	switch request.(type) {
	case *accountv1.RegisterRequest, *accountv1.LoginRequest, *accountv1.RefreshRequest:
		return invoke(ctx, method, request, response, conn, options...)
	}
	session := c.freshSession(ctx)
	err := invoke(withToken(ctx, session), method, request, response, conn, options...)
	if !worthRenewing(session, err) {
		return err
	}
	if err := c.renew(ctx, session); err != nil {
		return err
	}
	return invoke(withToken(ctx, c.Session()), method, request, response, conn, options...)
}

func (c *Client) authorizeStream(
	ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string, open grpc.Streamer, options ...grpc.CallOption,
) (grpc.ClientStream, error) {
	return open(withToken(ctx, c.freshSession(ctx)), desc, conn, method, options...)
}

func withToken(ctx context.Context, session *accountv1.Session) context.Context {
	if session == nil {
		return ctx
	}
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+session.GetAccessToken())
}

// freshSession returns the session, which the first caller to find it near its expiry renews.
func (c *Client) freshSession(ctx context.Context) *accountv1.Session {
	current, now := c.login.Load(), time.Now()
	if current.session.GetRefreshToken() != "" && now.After(current.renewTime) &&
		c.login.CompareAndSwap(current, &login{current.session, now.Add(renewGap)}) {
		ctx, cancel := context.WithTimeout(ctx, renewPatience)
		defer cancel()
		_ = c.renew(ctx, current.session) // games go on while accounts are down, as long as the old token lasts
	}
	return c.Session()
}

// renew replaces a session's tokens, unless another call has done so.
func (c *Client) renew(ctx context.Context, old *accountv1.Session) error {
	select {
	case c.renewing <- struct{}{}:
		defer func() { <-c.renewing }()
	case <-ctx.Done():
		return status.FromContextError(ctx.Err()).Err()
	}
	if c.Session() != old {
		return nil
	}
	response, err := c.Account.Refresh(ctx, &accountv1.RefreshRequest{RefreshToken: old.GetRefreshToken()})
	if err != nil {
		return err
	}
	life := time.Until(response.GetSession().GetExpireTime().AsTime())
	renewed := &login{response.GetSession(), time.Now().Add(max(life-renewAhead, renewGap))}
	for {
		// A login made in the meantime stands.
		if current := c.login.Load(); current.session != old || c.login.CompareAndSwap(current, renewed) {
			return nil
		}
	}
}
