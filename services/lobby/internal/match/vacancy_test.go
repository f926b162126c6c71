package match

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// vacancyOf seats people of some ratings, who are named a, b and c, and then some bots.
func vacancyOf(t *testing.T, bots int, ratings ...float64) vacancy {
	now := time.UnixMilli(0)
	v := vacancy{Table: seating.NewTable("table", "", seating.StandardSettings("main"), now), seated: queueOf(ratings...)}
	for i, member := range v.seated {
		member.Person.UserId = "abc"[i : i+1]
		require.NoError(t, v.Join(member.Person, seating.NoSeat, now))
	}
	for range bots {
		require.NoError(t, v.AddBot("a", gamev1.BotLevel_BOT_LEVEL_EASY, seating.NoSeat, now))
	}
	return v
}

func chosenAfter(v vacancy, queue []ticket, wait time.Duration) (chosen string) {
	for _, t := range v.choose(queue, time.UnixMilli(0).Add(wait), 15*time.Second) {
		chosen += t.userID()
	}
	return chosen
}

func TestSearchersTakeATableOnlyIfTheyFillIt(t *testing.T) {
	require.Empty(t, chosenAfter(vacancyOf(t, 0, 1500), queueOf(1500, 1500), time.Hour))
	require.Equal(t, "02", chosenAfter(vacancyOf(t, 0, 1500, 1500), queueOf(1500, 1590, 1510), 0))
}

func TestThoseSeatedMustBeWithinTheSearchersRange(t *testing.T) {
	v, queue := vacancyOf(t, 0, 1500, 1500, 2000), queueOf(1500)
	require.Empty(t, chosenAfter(v, queue, 19*time.Second))
	require.Equal(t, "0", chosenAfter(v, queue, 20*time.Second))
}

func TestTheQueuesRulesHoldAtATable(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(vacancy, []ticket)
		want string
	}{
		"a searcher avoids another":         {func(_ vacancy, q []ticket) { q[1].AvoidIds = []string{"0"} }, "02"},
		"a searcher avoids somebody seated": {func(_ vacancy, q []ticket) { q[0].AvoidIds = []string{"b"} }, "12"},
		"somebody seated avoids a searcher": {func(v vacancy, _ []ticket) { v.seated[1].AvoidIds = []string{"1"} }, "02"},
		"the host has removed a searcher":   {func(v vacancy, _ []ticket) { v.BarredIds = []string{"0"} }, "12"},
		"a searcher has a penalty":          {func(_ vacancy, q []ticket) { q[0].ReadyTime = 30_000 }, "12"},
		"somebody seated has a penalty":     {func(v vacancy, _ []ticket) { v.seated[0].ReadyTime = 30_000 }, ""},
		"friends sit together":              {func(v vacancy, _ []ticket) { v.seated[0].AvoidIds = []string{"b"} }, ""},
	} {
		v, queue := vacancyOf(t, 0, 1500, 1500), queueOf(1500, 1500, 1500)
		c.edit(v, queue)
		require.Equal(t, c.want, chosenAfter(v, queue, time.Second), name)
	}
}

func TestATableWithBotsTakesOnlyThoseWhoHaveWaitedForBots(t *testing.T) {
	v, queue := vacancyOf(t, 1, 1500, 1500), queueOf(1500, 1500)
	queue[1].BotLevel = gamev1.BotLevel_BOT_LEVEL_EXPERT
	require.Empty(t, chosenAfter(v, queue, 14*time.Second))
	require.Equal(t, "1", chosenAfter(v, queue, 15*time.Second))
}

func TestOnlyAStandardTableWithNoHeldSeatTakesSearchers(t *testing.T) {
	standard := seating.StandardSettings("main")
	require.True(t, takesSearchers(vacancyOf(t, 0, 1500).Table, standard))
	for _, edit := range []func(*seating.Table){
		func(table *seating.Table) { table.Settings.RoomId = "experts" },
		func(table *seating.Table) { table.Settings.Private = true },
		func(table *seating.Table) { table.Settings.Unrated = true },
		func(table *seating.Table) { table.Settings.Untimed = true },
		func(table *seating.Table) { table.Settings.Rules.NoPassing = true },
		func(table *seating.Table) {
			require.NoError(t, table.Invite(&lobbyv1.Person{UserId: "a"}, &lobbyv1.Person{UserId: "guest"}, nil, time.UnixMilli(0)))
		},
	} {
		table := vacancyOf(t, 0, 1500).Table
		edit(table)
		require.False(t, takesSearchers(table, standard), "%v", table)
	}
}
