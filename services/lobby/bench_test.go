package lobby_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
)

// BenchmarkSeatARound seats 1,000 entrants on real stores, 16 tables at a time. They are free, or at worst all still
// in the games of the round before.
func BenchmarkSeatARound(b *testing.B) {
	for _, playing := range []bool{false, true} {
		b.Run(fmt.Sprint("playing=", playing), func(b *testing.B) {
			club := clusterv1.NewLobbyServiceClient(apptest.Start(b, apptest.RealStores(b)...).Operator(b, "lobby"))
			seat := func(number int32, entrants []person) {
				rand.Shuffle(len(entrants), func(i, j int) { entrants[i], entrants[j] = entrants[j], entrants[i] })
				var calls errgroup.Group
				calls.SetLimit(16)
				for four := range slices.Chunk(entrants, 4) {
					calls.Go(func() error {
						_, err := club.SeatPlayers(b.Context(), round("cup", number, four...))
						return err
					})
				}
				require.NoError(b, calls.Wait())
			}
			for b.Loop() {
				b.StopTimer()
				entrants := make([]person, 1000)
				for i := range entrants {
					entrants[i].Player = &apptest.Player{ID: ids.New(), Name: fmt.Sprint("entrant", i)}
				}
				if playing {
					seat(1, entrants)
				}
				b.StartTimer()
				seat(2, entrants)
			}
		})
	}
}
