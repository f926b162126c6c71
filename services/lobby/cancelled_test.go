package lobby_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func TestALinkOutlivesCancelledStarts(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		dan, eve := register(t, s, "dan"), register(t, s, "eve")
		first := ann.open(&lobbyv1.OpenTableRequest{Private: true, Rules: &gamev1.Rules{NoPassing: true}})
		dan.join("", first.Code)
		ann.remove(first.Id, east)
		bob.join("", first.Code)
		cat.join("", first.Code)
		ann.ok(ann.addBot(first.Id))
		spectator := eve.watch(&lobbyv1.WatchLobbyRequest{TableId: first.Id, Code: first.Code})

		ways := []func(person){
			func(p person) { p.join(first.Id, "") },
			func(p person) { p.join("", first.Code) },
			func(p person) { p.ok(p.rematch(first.Id)) },
		}
		for round, current := 0, first.Id; round < len(ways); round++ {
			bob.ok(bob.leave(current))
			require.True(t, bob.table(first.Id).StartCancelled)
			spectator.until(func() bool { return spectator.WatchedTable.Id == current && spectator.WatchedTable.StartCancelled })
			refused(t, refusal.NoSuchTable)(dan.tryJoin(first.Id, first.Code))

			ways[round](bob)
			next := ann.table(first.Id)
			require.NotEqual(t, current, next.Id)
			require.Equal(t, waiting, next.State)
			spectator.until(func() bool { return spectator.WatchedTable.Id == next.Id })
			refused(t, refusal.NoSuchTable)(dan.tryJoin("", first.Code))
			refused(t, refusal.NoSuchTable)(eve.get(first.Id, ""))

			ways[(round+1)%3](ann)
			ways[(round+2)%3](cat)
			next = cat.table("")
			require.Equal(t, []string{"ann", "bob", "cat", "Medium bot"}, names(next.Players))
			require.Equal(t, first.Code, next.Code)
			require.True(t, next.Rules.NoPassing)
			current = next.Id
		}
	})
}

func TestAHostWhoIsAwayForMinutesKeepsTheTableAndItsLink(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, _ := s.three()
		table := ann.open(&lobbyv1.OpenTableRequest{Private: true})
		ann.ok(ann.addBot(table.Id))
		ann.ok(ann.addBot(table.Id))
		time.Sleep(4 * time.Minute)
		screen := bob.watch(nil)
		require.Equal(t, playing, bob.join(table.Id, table.Code).State)
		filled := time.Now()
		bob.ok(bob.Table.WatchTable(t.Context(), &tablev1.WatchTableRequest{TableId: table.Id}))
		deal(table.Id, bob)
		screen.until(func() bool { return screen.OwnTable.GetTable().GetStartCancelled() })
		require.GreaterOrEqual(t, time.Since(filled), 5*time.Minute)

		next := bob.join(table.Id, table.Code).Id
		time.Sleep(11 * time.Minute) // after which the first table is forgotten
		require.Equal(t, next, ann.join(table.Id, "").Id)
	})
}

func TestThoseWhoComeBackAtOnceMeetAtOneTable(t *testing.T) {
	t.Parallel()
	a, b := replicas(t)
	people := crowd(t, 4, a, b)
	id := apptest.Sit(t, nil, people[0].Player, people[1].Player, people[2].Player, people[3].Player)
	cancelGame(t, a, id)
	require.NoError(t, errors.Join(together(4, func(i int) error {
		_, err := people[i].tryJoin(id, "")
		return err
	})...))
	require.Equal(t, names(people[0].table(id).Players), names(people[3].table("").Players))
	require.Equal(t, playing, people[0].table(id).State)
}

func TestALinkOutlivesASuccessorThatCloses(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		played := sitAndDeal(&lobbyv1.OpenTableRequest{Private: true}, ann, bob, cat)
		s.cancelGame(played)
		for _, p := range []person{ann, bob, cat} {
			p.ok(p.rematch(played))
		}
		rematch := ann.table("")
		s.cancelGame(rematch.Id)

		closing := ann.join("", rematch.Code).Id
		cat.ok(cat.rematch(played))
		ann.remove(closing, south)
		ann.ok(ann.leave(closing))
		refused(t, refusal.NoSuchTable)(cat.rematch(played))
		refused(t, refusal.NoSuchTable)(cat.tryJoin("", rematch.Code))

		next := bob.join("", rematch.Code)
		require.Len(t, next.HeldSeats, 1)
		ann.ok(ann.rematch(played))
		require.Equal(t, next.Id, ann.table("").Id)
	})
}

func TestATableServiceOfTheFirstReleaseClosesATable(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann := s.register("ann")
		id := apptest.Sit(t, nil, ann.Player)
		ann.ok(s.env.Lobby.CloseTable(t.Context(), &clusterv1.CloseTableRequest{TableId: id}))
		table := ann.table(id)
		require.Equal(t, finished, table.State)
		require.Len(t, table.Players, 4)
		require.False(t, table.StartCancelled)
	})
}
