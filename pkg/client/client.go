// Package client plays on a Corazones server.
//
// A [Client] is one user's connection. It offers the generated clients of the services, and adds
// what every program needs around them: it sends and renews the user's tokens, retries the calls that
// are safe to repeat, and reopens streams where they broke off. [Client.Play] plays a whole game, and
// [Client.PlayTournament] a whole tournament.
//
// Errors are gRPC statuses. [Reason] tells one refusal from another.
package client

import (
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"

	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// Client is one user's connection to a server. It is safe for concurrent use.
//
// Calls through its services carry the user's token. One that fails with UNAVAILABLE is tried again
// for up to 30 seconds, unless a repeat could act twice or hide a success: Register, Login, Logout,
// ChangePassword, DeleteAccount, DeleteClub, handing a club over, a call that makes a guest,
// a token or a recovery code, a moderator's act, and any call that leaves out the field that makes it safe
// (a move's turn, AddBot's seat, RemovePlayer's user_id, and the request_id of SendChat, SeatMembers or a
// call that makes a club, a season or a tournament). A repeated OpenTable gets ALREADY_SEATED, which names
// the table, if somebody joined in between. The services' streams are not reopened; those of
// [Client.WatchTable], [Client.WatchLobby], [Client.WatchTournament] and [Client.QuickMatch] are.
type Client struct {
	Account    accountv1.AccountServiceClient
	Lobby      lobbyv1.LobbyServiceClient
	Table      tablev1.TableServiceClient
	Rating     ratingv1.RatingServiceClient
	Club       clubv1.ClubServiceClient
	Tournament tournamentv1.TournamentServiceClient

	conn     *grpc.ClientConn
	login    atomic.Pointer[login]
	renewing chan struct{} // a lock that a caller can give up waiting for
}

// Dial returns a client of the server at target, such as "localhost:50051". It connects on first use.
//
// The connection uses TLS unless target is this machine, so that no password crosses a network in the
// clear by accident. The options override that and every other default; their interceptors see each try.
func Dial(target string, options ...grpc.DialOption) (*Client, error) {
	c := &Client{renewing: make(chan struct{}, 1)}
	c.SetSession(nil)
	security := credentials.NewTLS(nil)
	if isLoopback(target) {
		security = insecure.NewCredentials()
	}
	conn, err := grpc.NewClient(target, append([]grpc.DialOption{
		grpc.WithTransportCredentials(security),
		// A stream reopened on a dead connection would be as silent as the last one.
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 15 * time.Second, Timeout: 10 * time.Second}),
		// By default gRPC waits up to two minutes between tries, which is several turns.
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: firstPause, Multiplier: 2, Jitter: 0.2, MaxDelay: longestPause},
			MinConnectTimeout: 10 * time.Second,
		}),
		grpc.WithChainUnaryInterceptor(retry, c.authorizeCall),
		grpc.WithChainStreamInterceptor(c.authorizeStream),
	}, options...)...)
	if err != nil {
		return nil, err
	}
	c.conn = conn
	c.Account, c.Lobby = accountv1.NewAccountServiceClient(conn), lobbyv1.NewLobbyServiceClient(conn)
	c.Table, c.Rating = tablev1.NewTableServiceClient(conn), ratingv1.NewRatingServiceClient(conn)
	c.Club, c.Tournament = clubv1.NewClubServiceClient(conn), tournamentv1.NewTournamentServiceClient(conn)
	return c, nil
}

// Close ends the connection, with its calls and streams. The user stays logged in, and keeps any seat.
func (c *Client) Close() error { return c.conn.Close() }

func isLoopback(target string) bool {
	host, _, err := net.SplitHostPort(target)
	addr, _ := netip.ParseAddr(host)
	return err == nil && (host == "" || host == "localhost" || addr.IsLoopback())
}
