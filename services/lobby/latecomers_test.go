package lobby_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func (p person) ask(tableID string) (*lobbyv1.AskForSeatResponse, error) {
	return p.Lobby.AskForSeat(p.t.Context(), &lobbyv1.AskForSeatRequest{TableId: tableID})
}

func (p person) give(tableID string, latecomer person) (*lobbyv1.GiveSeatResponse, error) {
	return p.Lobby.GiveSeat(p.t.Context(), &lobbyv1.GiveSeatRequest{TableId: tableID, UserId: latecomer.ID})
}

func TestALatecomerBecomesAFullPlayer(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		dan := register(t, s, "dan")
		id := sitAndDeal(&lobbyv1.OpenTableRequest{Private: true}, ann, bob, dan)
		dan.ok(dan.leave(id))
		code, host, latecomer := ann.table(id).Code, ann.watch(nil), cat.watch(nil)
		refused(t, refusal.NoSuchTable)(cat.ask(id))
		refused(t, refusal.CannotGiveSeat)(ann.give(id, cat))
		cat.ok(cat.Lobby.AskForSeat(t.Context(), &lobbyv1.AskForSeatRequest{Code: code}))
		host.until(func() bool { return len(host.OwnTable.Table.SeatRequests) == 1 })

		refused(t, refusal.NotHost)(bob.give(id, cat))
		for range 2 {
			given, err := ann.give(id, cat)
			require.NoError(t, err)
			require.Equal(t, []string{"ann", "bob", "cat", "Medium bot"}, names(given.Table.Players))
			require.Empty(t, given.Table.SeatRequests)
		}
		latecomer.until(func() bool { return latecomer.OwnTable.Seat == south })
		refused(t, refusal.AlreadySeated)(cat.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{}))
		cat.ok(cat.say(id, "sorry I am late"))

		cancelGame(t, s, id)
		next, err := cat.rematch(id)
		require.NoError(t, err)
		require.Equal(t, south, next.Seat)
		require.Len(t, next.Table.HeldSeats, 2)
	})
}

func TestARequestForASeatEnds(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		id := sitAndDeal(nil, ann, bob)
		screen := cat.watch(&lobbyv1.WatchLobbyRequest{TableId: id})
		untilRequests := func(count int) {
			t.Helper()
			screen.until(func() bool { return len(screen.WatchedTable.SeatRequests) == count })
		}
		cat.ok(cat.ask(id))
		untilRequests(1)
		cat.ok(cat.leave(id))
		cat.ok(cat.leave(id))
		untilRequests(0)

		cat.ok(cat.ask(id))
		untilRequests(1)
		elsewhere, sat := cat.open(nil).Id, time.Now()
		refused(t, refusal.AlreadySeated)(cat.ask(id))
		_, err := ann.give(id, cat)
		apptest.Refused(t, err, refusal.CannotGiveSeat)
		require.NotContains(t, err.Error(), elsewhere)
		untilRequests(0)
		require.Less(t, time.Since(sat), 4*time.Second)
		cat.ok(cat.leave(elsewhere))

		cat.ok(cat.ask(id))
		ann.ok(ann.Lobby.RefuseSeat(t.Context(), &lobbyv1.RefuseSeatRequest{TableId: id, UserId: cat.ID}))
		refusedAt := time.Now()
		screen.until(func() bool {
			return slices.ContainsFunc(screen.WatchedTable.SeatRequests, (*lobbyv1.SeatRequest).GetRefused)
		})
		untilRequests(0)
		require.WithinDuration(t, refusedAt.Add(5*time.Minute), time.Now(), 2*time.Second)

		ann.block(cat)
		cat.ok(cat.ask(id))
		untilRequests(1)
		require.Empty(t, ann.table(id).SeatRequests)
	})
}

// interceptedTable is the table service as one lobby replica reaches it, with its GiveSeat replaced.
type interceptedTable struct {
	clusterv1.TableServiceClient
	giveSeat func(send func() (*clusterv1.GiveSeatResponse, error)) (*clusterv1.GiveSeatResponse, error)
}

func (c interceptedTable) GiveSeat(ctx context.Context, r *clusterv1.GiveSeatRequest, _ ...grpc.CallOption) (*clusterv1.GiveSeatResponse, error) {
	return c.giveSeat(func() (*clusterv1.GiveSeatResponse, error) { return c.TableServiceClient.GiveSeat(ctx, r) })
}

func (s *simulation) addLobbyWith(table interceptedTable) *node {
	table.TableServiceClient = s.env.Table
	s.env.Table = table
	defer func() { s.env.Table = table.TableServiceClient }()
	return s.addLobby()
}

func TestALatecomerHasOneSeatIfTheLobbyDiesWhileGivingIt(t *testing.T) {
	t.Parallel()
	for name, told := range map[string]bool{"before the game is told": false, "after": true} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, s *simulation) {
				ann, bob, cat := s.three()
				id := sitAndDeal(nil, ann, bob)
				time.Sleep(5 * time.Second) // past the table's first check, so that its next is far off
				cat.ok(cat.ask(id))
				var doomed *node
				doomed = s.addLobbyWith(interceptedTable{giveSeat: func(send func() (*clusterv1.GiveSeatResponse, error)) (*clusterv1.GiveSeatResponse, error) {
					if told {
						cat.ok(send())
					}
					doomed.kill()
					return nil, errors.New("killed")
				}})
				screen := cat.watch(nil)
				_, err := doomed.connect(ann.Player).give(id, cat)
				require.Error(t, err)
				died := time.Now()
				require.Equal(t, id, s.env.Redis.Get(t.Context(), s.env.Redis.Key("{lobby}:seat:"+cat.ID)).Val())

				screen.until(func() bool { return screen.OwnTable.Seat == south })
				require.Less(t, time.Since(died), 10*time.Second)
				cat.ok(cat.leave(id))
				require.Equal(t, []string{"ann", "bob", "Medium bot", "Medium bot"}, names(ann.table(id).Players))
				refused(t, refusal.CannotGiveSeat)(cat.ask(id))
				require.Equal(t, waiting, cat.open(nil).State)
			})
		})
	}
}

func TestALatecomerIsFreedIfTheGameDoesNotHaveThem(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		id := sitAndDeal(nil, ann, bob)
		lost := &clusterv1.GameStatus{Players: ann.table(id).Players, SeatChanges: 1}
		lost.Players[2] = &gamev1.Player{Seat: south, UserId: cat.ID, Name: cat.Name}
		// The game refuses, or is of the first release, or agrees and then loses that in a failover.
		for _, answer := range []error{refusal.CannotGiveSeat.New("No."), status.Error(codes.Unimplemented, ""), nil} {
			n := s.addLobbyWith(interceptedTable{giveSeat: func(func() (*clusterv1.GiveSeatResponse, error)) (*clusterv1.GiveSeatResponse, error) {
				return &clusterv1.GiveSeatResponse{Status: lost}, answer
			}})
			cat.ok(cat.ask(id))
			_, err := n.connect(ann.Player).give(id, cat)
			require.Equal(t, answer != nil, refusal.CannotGiveSeat.Matches(err))
			cat.ok(cat.leave(cat.open(nil).Id))
		}
	})
}
