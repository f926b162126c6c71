package lobby_test

import (
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const (
	north = gamev1.Seat_SEAT_NORTH
	east  = gamev1.Seat_SEAT_EAST
	south = gamev1.Seat_SEAT_SOUTH
	west  = gamev1.Seat_SEAT_WEST

	waiting  = lobbyv1.TableState_TABLE_STATE_WAITING
	playing  = lobbyv1.TableState_TABLE_STATE_PLAYING
	finished = lobbyv1.TableState_TABLE_STATE_FINISHED
	closed   = lobbyv1.TableState_TABLE_STATE_CLOSED
)

// person makes a player's calls in a word each. A call that must succeed fails the test if it does not.
type person struct {
	*apptest.Player
	t        *testing.T
	patience time.Duration // for which each stream stays open
}

func register(t *testing.T, s *apptest.Server, name string) person {
	t.Helper()
	return person{apptest.Register(t, s.GRPC, name), t, 2 * apptest.Patience}
}

func three(t *testing.T, s *apptest.Server) (ann, bob, cat person) {
	t.Helper()
	return register(t, s, "ann"), register(t, s, "bob"), register(t, s, "cat")
}

// crowd registers people at the servers in turn.
func crowd(t *testing.T, count int, servers ...*apptest.Server) (people []person) {
	t.Helper()
	for i := range count {
		people = append(people, register(t, servers[i%len(servers)], fmt.Sprintf("guest-%c%c", 'a'+i/10, 'a'+i%10)))
	}
	return people
}

func (p person) at(s *apptest.Server) person { return person{p.At(p.t, s.GRPC), p.t, p.patience} }

func (p person) open(request *lobbyv1.OpenTableRequest) *lobbyv1.Table {
	p.t.Helper()
	response, err := p.Lobby.OpenTable(p.t.Context(), request)
	require.NoError(p.t, err)
	return response.Table
}

func (p person) tryJoin(tableID, code string) (*lobbyv1.JoinTableResponse, error) {
	return p.Lobby.JoinTable(p.t.Context(), &lobbyv1.JoinTableRequest{TableId: tableID, Code: code})
}

func (p person) join(tableID, code string) *lobbyv1.Table {
	p.t.Helper()
	response, err := p.tryJoin(tableID, code)
	require.NoError(p.t, err)
	return response.Table
}

func (p person) addBot(tableID string) (*lobbyv1.AddBotResponse, error) {
	return p.Lobby.AddBot(p.t.Context(), &lobbyv1.AddBotRequest{TableId: tableID})
}

func (p person) leave(tableID string) (*lobbyv1.LeaveTableResponse, error) {
	return p.Lobby.LeaveTable(p.t.Context(), &lobbyv1.LeaveTableRequest{TableId: tableID})
}

func (p person) get(tableID, code string) (*lobbyv1.GetTableResponse, error) {
	return p.Lobby.GetTable(p.t.Context(), &lobbyv1.GetTableRequest{TableId: tableID, Code: code})
}

func (p person) table(tableID string) *lobbyv1.Table {
	p.t.Helper()
	response, err := p.get(tableID, "")
	require.NoError(p.t, err)
	return response.Table
}

func (p person) listed() []*lobbyv1.Table {
	p.t.Helper()
	response, err := p.Lobby.ListTables(p.t.Context(), &lobbyv1.ListTablesRequest{PageSize: 100})
	require.NoError(p.t, err)
	return response.Tables
}

func (p person) say(tableID, text string) (*lobbyv1.SendChatResponse, error) {
	return p.Lobby.SendChat(p.t.Context(), &lobbyv1.SendChatRequest{TableId: tableID, Text: text})
}

func (p person) invite(guest person) (*lobbyv1.InviteResponse, error) {
	return p.Lobby.Invite(p.t.Context(), &lobbyv1.InviteRequest{UserId: guest.ID})
}

func (p person) decline(tableID string) {
	p.t.Helper()
	p.ok(p.Lobby.DeclineInvitation(p.t.Context(), &lobbyv1.DeclineInvitationRequest{TableId: tableID}))
}

func (p person) remove(tableID string, seat gamev1.Seat) {
	p.t.Helper()
	p.ok(p.Lobby.RemovePlayer(p.t.Context(), &lobbyv1.RemovePlayerRequest{TableId: tableID, Seat: seat}))
}

// deal has a game's people get ready, so that it is dealt and leaving no longer cancels it.
func deal(tableID string, people ...person) {
	for _, p := range people {
		p.t.Helper()
		p.ok(p.Table.Ready(p.t.Context(), &tablev1.ReadyRequest{TableId: tableID}))
	}
}

// sitAndDeal starts a game for some people and bots, and has it dealt.
func sitAndDeal(request *lobbyv1.OpenTableRequest, people ...person) (tableID string) {
	var players []*apptest.Player
	for _, p := range people {
		players = append(players, p.Player)
	}
	tableID = apptest.Sit(people[0].t, request, players...)
	deal(tableID, people...)
	return tableID
}

func (p person) rematch(tableID string) (*lobbyv1.RematchResponse, error) {
	return p.Lobby.Rematch(p.t.Context(), &lobbyv1.RematchRequest{TableId: tableID})
}

func (p person) befriend(other person) {
	p.t.Helper()
	p.ok(p.Account.AddFriend(p.t.Context(), &accountv1.AddFriendRequest{UserId: other.ID}))
	p.ok(other.Account.AddFriend(p.t.Context(), &accountv1.AddFriendRequest{UserId: p.ID}))
}

func (p person) block(other person) {
	p.t.Helper()
	p.ok(p.Account.BlockUser(p.t.Context(), &accountv1.BlockUserRequest{UserId: other.ID}))
}

func (p person) ok(_ any, err error) {
	p.t.Helper()
	require.NoError(p.t, err)
}

// refused checks a call's outcome: refused(t, reason)(call()).
func refused(t *testing.T, reason refusal.Reason) func(any, error) {
	return func(_ any, err error) {
		t.Helper()
		apptest.Refused(t, err, reason)
	}
}

// together makes count calls at once.
func together(count int, call func(i int) error) []error {
	errs := make([]error, count)
	var calls sync.WaitGroup
	for i := range count {
		calls.Go(func() { errs[i] = call(i) })
	}
	calls.Wait()
	return errs
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	apptest.Eventually(t, func() error {
		if holds() {
			return nil
		}
		return fmt.Errorf("waited in vain until %s", what)
	})
}

func names[P interface{ GetName() string }](people []P) (names []string) {
	for _, p := range people {
		names = append(names, p.GetName())
	}
	return names
}

func replicas(t *testing.T, args ...string) (a, b *apptest.Server) {
	t.Helper()
	args = append(apptest.RealStores(t), args...)
	return apptest.Start(t, args...), apptest.Start(t, args...)
}

func cancelGame(t *testing.T, s *apptest.Server, tableID string) {
	t.Helper()
	_, err := clusterv1.NewTableServiceClient(s.Operator(t, "table")).CancelGame(t.Context(), &clusterv1.CancelGameRequest{TableId: tableID})
	require.NoError(t, err)
}

func redisOf(t *testing.T, s *apptest.Server) *redisstore.Store {
	t.Helper()
	store, err := redisstore.Open(t.Context(), s.Config.Redis, s.Config.RedisPrefix, nil, slog.Default())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, store.Close()) })
	return store
}

func untilMetric(t *testing.T, s interface{ Metrics(testing.TB) string }, line string) {
	t.Helper()
	eventually(t, "the metrics have "+line, func() bool {
		return strings.Contains(s.Metrics(t), "\n"+line+"\n")
	})
}
