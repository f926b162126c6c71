package match

import (
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// queueOf makes tickets named by their place in the queue, all ready at time zero.
func queueOf(ratings ...float64) (queue []ticket) {
	for i, rating := range ratings {
		queue = append(queue, ticket{MatchTicket: &storedv1.MatchTicket{Person: &lobbyv1.Person{UserId: strconv.Itoa(i)}, Rating: rating}})
	}
	return queue
}

func matchAfter(queue []ticket, wait time.Duration) (groups []string) {
	for _, group := range formGroups(queue, time.UnixMilli(0).Add(wait), 15*time.Second) {
		groups = append(groups, "")
		for _, t := range group {
			groups[len(groups)-1] += t.userID()
		}
	}
	return groups
}

func TestMatchTakesTheClosestRatings(t *testing.T) {
	t.Parallel()
	queue := queueOf(1500, 1900, 1530, 1910, 1480, 1920, 1510, 1930, 1590)
	require.Equal(t, []string{"0642", "1357"}, matchAfter(queue, 0))
	require.Equal(t, []string{"0642", "1357"}, matchAfter(queue, time.Hour))
}

func TestMatchWidensWithTheWait(t *testing.T) {
	t.Parallel()
	queue := queueOf(1500, 1500, 1500, 2000)
	require.Empty(t, matchAfter(queue, 19*time.Second))
	require.Equal(t, []string{"0123"}, matchAfter(queue, 20*time.Second))
}

func TestMatchHoldsLeaversBack(t *testing.T) {
	t.Parallel()
	queue := queueOf(1500, 1500, 1500, 1500)
	queue[3].ReadyTime = 30_000
	require.Empty(t, matchAfter(queue, 29*time.Second))
	require.Len(t, matchAfter(queue, 30*time.Second), 1)
}

func TestMatchSeatsBotsOnlyWithThoseWhoAsked(t *testing.T) {
	t.Parallel()
	queue := queueOf(1500, 1500, 1500)
	queue[0].BotLevel, queue[2].BotLevel = gamev1.BotLevel_BOT_LEVEL_EASY, gamev1.BotLevel_BOT_LEVEL_EXPERT
	require.Empty(t, matchAfter(queue, 14*time.Second))
	require.Equal(t, []string{"02"}, matchAfter(queue, 15*time.Second))
}

func TestMatchKeepsAPairApartWhicheverOfThemBlocks(t *testing.T) {
	t.Parallel()
	for blocker, blocked := range map[int]string{1: "2", 2: "1"} {
		queue := queueOf(1500, 1500, 1500, 1500, 1500)
		queue[blocker].AvoidIds = []string{blocked}
		require.Equal(t, []string{"0134"}, matchAfter(queue, 0))
	}
}

func BenchmarkMatchAFullBatch(b *testing.B) {
	ratings := make([]float64, matchBatch)
	for i := range ratings {
		ratings[i] = float64(1200 + i*7%600)
	}
	queue := queueOf(ratings...)
	for b.Loop() {
		formGroups(queue, time.Unix(5, 0), time.Minute)
	}
}

func FuzzStoredTicket(f *testing.F) {
	add := func(seed ticket) {
		value, err := proto.Marshal(seed.MatchTicket)
		require.NoError(f, err)
		f.Add(value)
	}
	for _, seed := range queueOf(1500, math.NaN(), math.Inf(1)) {
		add(seed)
		seed.AvoidIds, seed.BotLevel = []string{"1"}, gamev1.BotLevel_BOT_LEVEL_EASY
		add(seed)
	}
	f.Fuzz(func(t *testing.T, value []byte) {
		stored := ticket{&storedv1.MatchTicket{}}
		if proto.Unmarshal(value, stored.MatchTicket) != nil {
			return
		}
		seated := map[string]bool{}
		for _, group := range formGroups(append([]ticket{stored}, queueOf(1500, 1500, 1500, 1500, 1500)...), time.Unix(60, 0), time.Second) {
			require.LessOrEqual(t, len(group), seating.Seats)
			for i, member := range group {
				require.False(t, seated[member.userID()])
				require.False(t, slices.ContainsFunc(group[:i], member.avoids))
				require.True(t, len(group) == seating.Seats || member.takesBots())
				seated[member.userID()] = true
			}
		}
	})
}
