package lobby_test

import (
	"context"
	"errors"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// search is a QuickMatch stream whose first message, or error, has come.
type search struct {
	stream lobbyv1.LobbyService_QuickMatchClient
	last   *lobbyv1.QuickMatchResponse
	err    error
	hangUp func()
}

func (p person) search(request *lobbyv1.QuickMatchRequest) *search {
	ctx, cancel := context.WithTimeout(p.t.Context(), p.patience)
	s := &search{hangUp: cancel}
	if s.stream, s.err = p.Lobby.QuickMatch(ctx, request); s.err == nil {
		s.last, s.err = s.stream.Recv()
	}
	return s
}

// table waits for the stream's end.
func (s *search) table() (table *lobbyv1.Table, err error) {
	for ; s.err == nil; s.last, s.err = s.stream.Recv() {
		table = s.last.GetTable()
	}
	if errors.Is(s.err, io.EOF) && table != nil {
		return table, nil
	}
	return nil, s.err
}

func TestTwoHundredSearchesMakeFiftyTables(t *testing.T) {
	t.Parallel()
	a, b := replicas(t)
	everyone := crowd(t, 203, a, b)
	quitters, people := everyone[:3], everyone[3:]
	var abandoned []*search
	for _, p := range quitters {
		abandoned = append(abandoned, p.search(nil))
	}
	untilMetric(t, a, "corazones_match_queue 3")
	for _, s := range abandoned {
		s.hangUp()
	}
	untilMetric(t, a, "corazones_match_queue 0")

	tables := make([]*lobbyv1.Table, len(people))
	require.NoError(t, errors.Join(together(len(people), func(i int) (err error) {
		tables[i], err = people[i].search(nil).table()
		return err
	})...))
	seated := map[string][]string{}
	for i, table := range tables {
		seated[table.Id] = append(seated[table.Id], people[i].Name)
	}
	require.Len(t, seated, 50)
	for _, table := range tables {
		require.ElementsMatch(t, seated[table.Id], names(table.Players))
		require.True(t, table.Rated)
	}
	for _, p := range quitters {
		refused(t, refusal.NoSuchTable)(p.get("", ""))
	}
	untilMetric(t, b, "corazones_match_wait_seconds_count 100")
}

func TestQuickMatchKeepsFriendsAndBlocksApart(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		people := crowd(t, 6, s)
		ann, friend, blocker := people[0], people[1], people[2]
		ann.befriend(friend)
		blocker.block(ann)
		blocker.block(friend)
		// Ann has two tabs and closes one. Any four of the first five have a pair that must not meet.
		closedTab, openTab := ann.search(nil), ann.search(nil)
		closedTab.hangUp()
		ann.ok(openTab.stream.Recv())
		for _, p := range people[1:] {
			require.NotNil(t, p.search(nil).last)
		}
		table, err := openTab.table()
		require.NoError(t, err)
		require.ElementsMatch(t, []string{ann.Name, people[3].Name, people[4].Name, people[5].Name}, names(table.Players))
		refused(t, refusal.AlreadySeated)(ann.search(nil).table())
	})
}

func TestQuickMatchFillsWithBotsOnlyIfAsked(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, _ := three(t, s)
		patient := bob.search(nil)
		require.Nil(t, patient.last.GetProgress().BotsIn)
		table, err := ann.search(&lobbyv1.QuickMatchRequest{FillWithBots: true, BotLevel: gamev1.BotLevel_BOT_LEVEL_EASY}).table()
		require.NoError(t, err)
		require.ElementsMatch(t, []string{"ann", "Easy bot", "Easy bot", "Easy bot"}, names(table.Players))
		require.False(t, table.Rated)

		// Sitting down in another tab ends a search with that table.
		own := bob.open(nil)
		table, err = patient.table()
		require.NoError(t, err)
		require.Equal(t, own.Id, table.Id)
	}, "--match-bot-wait=1s")
}

func TestRepeatedLeaversWaitLonger(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, _ := three(t, s)
		penalty := func() time.Duration {
			search := ann.search(nil)
			defer search.hangUp()
			require.NoError(t, search.err)
			return search.last.GetProgress().Penalty.AsDuration()
		}
		walkOut := func(players ...*apptest.Player) {
			id := apptest.Sit(t, nil, players...)
			ann.ok(ann.leave(id))
			cancelGame(t, s, id)
		}
		walkOut(ann.Player)
		walkOut(ann.Player)
		walkOut(ann.Player, bob.Player)
		require.Zero(t, penalty(), "bots do not mind, and once is forgiven")
		walkOut(ann.Player, bob.Player)
		walkOut(ann.Player, bob.Player)
		require.Greater(t, penalty(), 30*time.Second)
		require.LessOrEqual(t, penalty(), time.Minute)
	})
}
