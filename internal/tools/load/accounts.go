package load

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/tools/webclient"
	"github.com/corazones-online/corazones/pkg/client"
)

const (
	// loginsAtOnce is small because each login costs the server a password hash.
	loginsAtOnce = 4
	// maxRateLimitWait is how long all logins together wait for the server's rate limits.
	maxRateLimitWait = 30 * time.Second
)

// dial gives each player a connection of their own.
func (r *run) dial() error {
	for number := range r.Tables {
		t := &table{run: r, number: number}
		r.tables = append(r.tables, t)
		for seat := range seats {
			p, err := r.newPlayer(fmt.Sprintf("%s%d", r.Prefix, number*seats+seat+1))
			if err != nil {
				return fmt.Errorf("--target %q is not an address such as localhost:50051: %w", r.Target, err)
			}
			t.players = append(t.players, p)
		}
	}
	return nil
}

func (r *run) newPlayer(name string) (*player, error) {
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(r.Security),
		grpc.WithChainUnaryInterceptor(r.meter.countCall), grpc.WithChainStreamInterceptor(r.meter.countStream),
	}
	if !r.inBrowsers() {
		c, err := client.Dial(r.Target, options...)
		return &player{Client: c, screen: noScreen{}, name: name}, err
	}
	p := &page{web: webclient.New(r.Target, r.TLS, r.As == AsBrowser)}
	var err error
	p.Client, err = client.Dial(r.Target, append(options, p.route()...)...)
	return &player{Client: p.Client, screen: p, name: name}, err
}

func (r *run) closeConnections() {
	for _, t := range r.tables {
		t.stopWatching()
		for _, p := range t.players {
			p.close()
			_ = p.Close()
		}
	}
}

// logIn gives every player a session, and frees the seats that an earlier run left them in.
func (r *run) logIn(ctx context.Context) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(loginsAtOnce)
	for _, t := range r.tables {
		for _, p := range t.players {
			group.Go(func() error {
				defer p.settle()
				err := p.open(groupCtx)
				if err == nil {
					err = r.registerOrLogIn(groupCtx, p)
				}
				if err == nil {
					err = p.leave(groupCtx)
				}
				if err != nil {
					return r.explain(ctx, "log in as "+p.name, err)
				}
				r.loggedIn.Add(1)
				return nil
			})
		}
	}
	return group.Wait()
}

func (r *run) registerOrLogIn(ctx context.Context, p *player) error {
	for {
		_, err := p.RegisterOrLogin(ctx, p.name, r.Password)
		wait := client.RetryAfter(err)
		if wait == 0 || time.Duration(r.rateLimited.Add(int64(wait))) > maxRateLimitWait {
			return err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return err
		}
	}
}

// explain turns a failure to get going into advice.
func (r *run) explain(ctx context.Context, task string, err error) error {
	advice := ""
	switch {
	case ctx.Err() != nil:
		return errors.New("interrupted before the counted time")
	case refusal.RateLimited.Matches(err):
		advice = "start the server with --rate-limit=false, or ask for fewer --tables"
	case refusal.BadCredentials.Matches(err):
		advice = "give the --password of the run that made these accounts, or another --prefix"
	case refusal.BadUsername.Matches(err):
		advice = "give another --prefix"
	case client.Reason(err) == "" && (status.Code(err) == codes.Unavailable || status.Code(err) == codes.Unimplemented):
		port := "gRPC"
		if r.inBrowsers() {
			port = "HTTP"
		}
		return fmt.Errorf("cannot reach a server at %s; check that --target is its %s port, and whether it needs --tls (%s)", r.Target, port, describe(err))
	default:
		return fmt.Errorf("cannot %s: %s", task, describe(err))
	}
	return fmt.Errorf("cannot %s; %s (%s)", task, advice, describe(err))
}

func describe(err error) string { return status.Convert(err).Message() }
