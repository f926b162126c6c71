package load

import (
	"context"
	"errors"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/tools/webclient"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

var (
	// errLeftPage is why a page ends its own lobby stream, which is no failure.
	errLeftPage = errors.New("the player went to another page")
	errNoRecord = errors.New("a game that ended was not recorded")
)

// A screen is what a player does besides playing. A program does nothing.
type screen interface {
	// open comes before the login, and close after the player has gone.
	open(context.Context) error
	close()
	// settle skips the minutes in which the connections of a new visit go idle and are closed.
	settle()
	showRoom(context.Context) error
	showTable(ctx context.Context, tableID string) error
	showResult(ctx context.Context, tableID string) error
}

type noScreen struct{}

func (noScreen) open(context.Context) error               { return nil }
func (noScreen) close()                                   {}
func (noScreen) settle()                                  {}
func (noScreen) showRoom(context.Context) error           { return nil }
func (noScreen) showTable(context.Context, string) error  { return nil }
func (noScreen) showResult(context.Context, string) error { return nil }

// page makes the calls of the browser client, in services/gateway/web.
type page struct {
	*client.Client
	web *webclient.Client

	hasClubs, knowsAccount bool
	leaveLobby             context.CancelCauseFunc
	watching               sync.WaitGroup
}

// route has a client's calls go through the page's connections. It must be the last option.
func (p *page) route() []grpc.DialOption {
	return []grpc.DialOption{
		grpc.WithChainUnaryInterceptor(func(ctx context.Context, method string, request, response any, _ *grpc.ClientConn, _ grpc.UnaryInvoker, _ ...grpc.CallOption) error {
			return p.web.Invoke(ctx, method, request, response)
		}),
		grpc.WithChainStreamInterceptor(func(ctx context.Context, desc *grpc.StreamDesc, _ *grpc.ClientConn, method string, _ grpc.Streamer, _ ...grpc.CallOption) (grpc.ClientStream, error) {
			return p.web.NewStream(ctx, desc, method)
		}),
	}
}

// open is a visit by somebody who has been before, and so has the scripts.
func (p *page) open(ctx context.Context) error {
	if err := p.web.Get(ctx, "/"); err != nil {
		return err
	}
	_, err := grpc_health_v1.NewHealthClient(p.web).Check(ctx, &grpc_health_v1.HealthCheckRequest{Service: clubv1.ClubService_ServiceDesc.ServiceName})
	p.hasClubs, p.knowsAccount = err == nil, false
	return failure(p.Account.GetServer(ctx, &accountv1.GetServerRequest{}))
}

func (p *page) close() {
	p.stopWatching()
	p.web.Close()
}

func (p *page) settle() { p.web.CloseIdle() }

func (p *page) showRoom(ctx context.Context) (err error) {
	if !p.knowsAccount {
		p.knowsAccount = true
		err = errors.Join(
			failure(p.Account.GetServer(ctx, &accountv1.GetServerRequest{})),
			failure(p.Account.GetAccount(ctx, &accountv1.GetAccountRequest{})),
			p.listContacts(ctx),
		)
	}
	err = errors.Join(err,
		failure(p.Lobby.ListRooms(ctx, &lobbyv1.ListRoomsRequest{})),
		failure(p.Rating.ListGames(ctx, &ratingv1.ListGamesRequest{PageSize: 1})),
		p.watchLobby(ctx, &lobbyv1.WatchLobbyRequest{}),
	)
	if err != nil || !p.hasClubs {
		return err
	}
	const shown = 3
	return errors.Join(
		failure(p.Tournament.ListTournaments(ctx, &tournamentv1.ListTournamentsRequest{Own: true, PageSize: shown})),
		failure(p.Tournament.ListTournaments(ctx, &tournamentv1.ListTournamentsRequest{PageSize: shown})),
		failure(p.Tournament.GetDaily(ctx, &tournamentv1.GetDailyRequest{PageSize: shown})),
		failure(p.Tournament.GetDaily(ctx, &tournamentv1.GetDailyRequest{PageSize: shown})), // again, after the lobby's snapshot
	)
}

func (p *page) showTable(ctx context.Context, tableID string) error {
	return p.watchLobby(ctx, &lobbyv1.WatchLobbyRequest{TableId: tableID, WithoutRoom: true})
}

// showResult asks for the game's record until rating has it.
func (p *page) showResult(ctx context.Context, tableID string) error {
	for wait := 200 * time.Millisecond; ; wait *= 2 {
		if _, err := p.Rating.GetGame(ctx, &ratingv1.GetGameRequest{TableId: tableID}); !refusal.NoSuchGame.Matches(err) {
			return err
		} else if wait > maxWait {
			return errNoRecord
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// watchLobby replaces the lobby stream, and returns once the new one has its snapshot. The stream outlasts ctx.
func (p *page) watchLobby(ctx context.Context, request *lobbyv1.WatchLobbyRequest) error {
	p.stopWatching()
	var watch context.Context
	watch, p.leaveLobby = context.WithCancelCause(context.WithoutCancel(ctx))
	first := make(chan error, 1)
	p.watching.Go(func() {
		for message, err := range p.WatchLobby(watch, request) {
			if message.GetSnapshot() != nil {
				err = p.listContacts(watch)
			}
			select {
			case first <- err:
			default:
			}
		}
	})
	select {
	case err := <-first:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *page) stopWatching() {
	if p.leaveLobby != nil {
		p.leaveLobby(errLeftPage)
		p.watching.Wait()
	}
}

func (p *page) listContacts(ctx context.Context) error {
	return failure(p.Account.ListContacts(ctx, &accountv1.ListContactsRequest{PageSize: 100}))
}

func failure[Response any](_ Response, err error) error { return err }
