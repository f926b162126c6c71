package apptest

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// Password is every Player's.
const Password = "correct horse"

// Player is a user with a connection of their own, whose calls carry their token. It uses the generated
// clients and nothing more, so a test sees exactly what the server sends.
type Player struct {
	ID, Name string
	Session  *accountv1.Session

	Conn       *grpc.ClientConn
	Account    accountv1.AccountServiceClient
	Lobby      lobbyv1.LobbyServiceClient
	Table      tablev1.TableServiceClient
	Rating     ratingv1.RatingServiceClient
	Club       clubv1.ClubServiceClient
	Tournament tournamentv1.TournamentServiceClient
}

// Register makes a user at the gateway with this gRPC address.
func Register(t testing.TB, addr, name string) *Player {
	t.Helper()
	return register(t, addr, &accountv1.RegisterRequest{Username: name, Password: Password})
}

// Program makes a program's account.
func Program(t testing.TB, addr, name string) *Player {
	t.Helper()
	return register(t, addr, &accountv1.RegisterRequest{Username: name, Password: Password, Program: true})
}

func register(t testing.TB, addr string, request *accountv1.RegisterRequest) *Player {
	t.Helper()
	conn := Dial(t, addr)
	defer conn.Close()
	response, err := accountv1.NewAccountServiceClient(conn).Register(t.Context(), request)
	require.NoError(t, err)
	return (&Player{ID: response.GetUser().GetId(), Name: request.GetUsername(), Session: response.GetSession()}).At(t, addr)
}

// Guest makes a guest.
func Guest(t testing.TB, addr string) *Player {
	t.Helper()
	conn := Dial(t, addr)
	defer conn.Close()
	response, err := accountv1.NewAccountServiceClient(conn).CreateGuest(t.Context(), &accountv1.CreateGuestRequest{})
	require.NoError(t, err)
	return (&Player{ID: response.GetUser().GetId(), Name: response.GetUser().GetUsername(), Session: response.GetSession()}).At(t, addr)
}

// WithAPIToken returns the same user, calling with a new API token, and that token's id.
func (p *Player) WithAPIToken(t testing.TB, addr string) (player *Player, tokenID string) {
	t.Helper()
	made, err := p.Account.CreateApiToken(t.Context(), &accountv1.CreateApiTokenRequest{Name: "test"})
	require.NoError(t, err)
	return (&Player{ID: p.ID, Name: p.Name, Session: &accountv1.Session{AccessToken: made.GetToken()}}).At(t, addr), made.GetId()
}

// Players registers a user for each name.
func Players(t testing.TB, addr string, names ...string) (players []*Player) {
	t.Helper()
	for _, name := range names {
		players = append(players, Register(t, addr, name))
	}
	return players
}

// At returns the same session on a new connection: a second tab, or another replica.
func (p *Player) At(t testing.TB, addr string) *Player {
	t.Helper()
	conn := Dial(t, addr, grpc.WithPerRPCCredentials(Bearer(p.Session.GetAccessToken())))
	return &Player{
		ID: p.ID, Name: p.Name, Session: p.Session, Conn: conn,
		Account: accountv1.NewAccountServiceClient(conn), Lobby: lobbyv1.NewLobbyServiceClient(conn),
		Table: tablev1.NewTableServiceClient(conn), Rating: ratingv1.NewRatingServiceClient(conn),
		Club: clubv1.NewClubServiceClient(conn), Tournament: tournamentv1.NewTournamentServiceClient(conn),
	}
}

// Bearer sends an access token with each call.
type Bearer string

// GetRequestMetadata implements credentials.PerRPCCredentials.
func (b Bearer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer " + string(b)}, nil
}

// RequireTransportSecurity implements credentials.PerRPCCredentials.
func (Bearer) RequireTransportSecurity() bool { return false }

// Eventually waits until check returns no error, and fails the test with the last one after Patience. It asks
// less often as it goes on, since a check such as a page of metrics would otherwise keep a core busy.
func Eventually(t testing.TB, check func() error) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(min(20*time.Millisecond+time.Since(start)/4, 250*time.Millisecond)) {
		if err := check(); err == nil || time.Since(start) > Patience {
			require.NoError(t, err)
			return
		}
	}
}

// Game waits for a game's result to reach rating, and returns it.
func (p *Player) Game(t testing.TB, tableID string) (game *ratingv1.Game) {
	t.Helper()
	Eventually(t, func() error {
		response, err := p.Rating.GetGame(t.Context(), &ratingv1.GetGameRequest{TableId: tableID})
		game = response.GetGame()
		return err
	})
	return game
}
