package lobby_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func TestAPrivateTableDoesNotExistForOutsiders(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		ann.befriend(cat)
		table, ctx := ann.open(&lobbyv1.OpenTableRequest{Private: true}), t.Context()
		only := func(_ any, err error) error { return err }
		probe := func(id string) (answers []string) {
			lobby, err := cat.Lobby.WatchLobby(ctx, &lobbyv1.WatchLobbyRequest{TableId: id})
			require.NoError(t, err)
			game, err := cat.Table.WatchTable(ctx, &tablev1.WatchTableRequest{TableId: id})
			require.NoError(t, err)
			for _, err := range []error{
				only(cat.get(id, "")), only(cat.get(id, "22222222")), only(cat.tryJoin(id, "")), only(cat.leave(id)),
				only(cat.addBot(id)), only(cat.rematch(id)), only(cat.say(id, "hello")), only(lobby.Recv()), only(game.Recv()),
				only(cat.Lobby.RemovePlayer(ctx, &lobbyv1.RemovePlayerRequest{TableId: id, Seat: north})),
				only(cat.Lobby.Invite(ctx, &lobbyv1.InviteRequest{TableId: id, UserId: bob.ID})),
			} {
				apptest.Refused(t, err, refusal.NoSuchTable)
				answers = append(answers, err.Error())
			}
			return answers
		}
		require.Equal(t, probe(ids.New()), probe(table.Id))
		require.Empty(t, cat.listed())
		screen := cat.watch(nil)
		screen.until(func() bool { return screen.Friends != nil })
		require.Equal(t, []string{"ann"}, names(screen.Friends.Friends))
		require.NotContains(t, screen.String(), table.Id)
		require.Zero(t, screen.Tables.WaitingCount)

		typed := " " + strings.ToLower(table.Code[:4]) + " – " + table.Code[4:] + "\n"
		seen, err := bob.get("", typed)
		require.NoError(t, err)
		require.Equal(t, table.Id, seen.Table.Id)
		require.Empty(t, seen.Table.Code, "only players are shown the code")
		require.Equal(t, table.Code, bob.join("", typed).Code)

		ann.ok(ann.addBot(table.Id))
		ann.ok(ann.addBot(table.Id))
		deal(table.Id, ann, bob)
		bob.ok(bob.leave(table.Id))
		refused(t, refusal.NoSuchTable)(bob.get(table.Id, ""))
		game, err := cat.Table.WatchTable(ctx, &tablev1.WatchTableRequest{TableId: table.Id, Code: table.Code})
		require.NoError(t, err)
		first, err := game.Recv()
		require.NoError(t, err)
		require.NotNil(t, first.GetSnapshot())
	})
}

func TestAnInvitationDoesNotOutlastThePrivateTablesStart(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, _ := three(t, s)
		id := ann.open(&lobbyv1.OpenTableRequest{Private: true}).Id
		ann.ok(ann.invite(bob))
		screen := bob.watch(&lobbyv1.WatchLobbyRequest{TableId: id})
		for range 3 {
			ann.ok(ann.addBot(id))
		}
		screen.until(func() bool { return screen.WatchedTable.State == closed })
		refused(t, refusal.TableFull)(bob.tryJoin(id, ""))
		refused(t, refusal.NoSuchTable)(bob.get(id, ""))
		refused(t, refusal.NoSuchTable)(bob.say(id, "hello"))

		ann.ok(ann.say(id, "between us"))
		ann.ok(ann.say("", "in the room"))
		screen.untilSaid("in the room")
		require.Len(t, screen.Chat, 1)
	})
}

func TestAPrivateTableDoesNotExistForThoseRemoved(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, _ := s.three()
		table, ctx := ann.open(&lobbyv1.OpenTableRequest{Private: true}), t.Context()
		id, code := table.Id, bob.join("", table.Code).Code
		screen := bob.watch(&lobbyv1.WatchLobbyRequest{TableId: id, Code: code})
		ann.remove(id, east)
		screen.until(func() bool { return screen.WatchedTable.State == closed && screen.OwnTable.Table == nil })
		ann.ok(ann.say(id, "between us"))
		ann.ok(ann.say("", "in the room"))
		screen.untilSaid("in the room")
		require.Len(t, screen.Chat, 1)

		for range 4 { // while it waits, and in play
			gone := refused(t, refusal.NoSuchTable)
			gone(bob.get(id, code))
			gone(bob.get("", code))
			gone(bob.tryJoin(id, code))
			gone(bob.leave(id))
			gone(bob.Lobby.SendChat(ctx, &lobbyv1.SendChatRequest{Code: code, Text: "hello"}))
			gone(bob.Lobby.AskForSeat(ctx, &lobbyv1.AskForSeatRequest{Code: code}))
			gone(s.env.Lobby.CheckTable(ctx, &clusterv1.CheckTableRequest{TableId: id, UserId: bob.ID, Code: code}))
			game, err := bob.Table.WatchTable(ctx, &tablev1.WatchTableRequest{TableId: id, Code: code})
			require.NoError(t, err)
			gone(game.Recv())
			_, _ = ann.addBot(id) // the fourth finds it full
		}
		require.Equal(t, playing, ann.table(id).State)
	})
}
