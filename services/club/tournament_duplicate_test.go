package club_test

import (
	"cmp"
	"errors"
	"slices"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// startDuplicate starts a duplicate tournament of five, and returns its two tables' ids and players.
func (f *tournamentFixture) startDuplicate(all []*apptest.Player) (tableIDs []string, players [2][]*apptest.Player) {
	require.NoError(f.t, f.start(f.organiser))
	seats := f.seats(1, all...)
	tableIDs = slices.Compact(slices.Sorted(slices.Values(seats)))
	require.Len(f.t, tableIDs, 2)
	for i, p := range all {
		at := slices.Index(tableIDs, seats[i])
		players[at] = append(players[at], p)
	}
	return tableIDs, players
}

func (f *tournamentFixture) round(number int32) *tournamentv1.Round {
	f.t.Helper()
	found, err := f.organiser.Tournament.GetRound(f.t.Context(), &tournamentv1.GetRoundRequest{TournamentId: f.id, Round: number})
	require.NoError(f.t, err)
	return found.GetRound()
}

func (f *tournamentFixture) awaitPlaying(tables int32) {
	f.t.Helper()
	f.await(f.organiser, func(t *tournamentv1.Tournament) bool { return t.GetPlayingCount() == tables })
}

func tournamentDuplicateRounds(f *tournamentFixture) {
	t, all, late := f.t, f.players(5), f.players(1)[0]
	made := f.create(&tournamentv1.CreateTournamentRequest{Format: tournamentDuplicate, Rounds: 2, BreakTime: durationpb.New(0)}, all...)
	require.NoError(t, errors.Join(f.join(all[0], 'b'), f.join(all[0], 'x'), f.join(all[1], 'a')))
	tableIDs, players := f.startDuplicate(all)
	require.NoError(t, f.join(late, 'c'))

	before := f.standings()
	apptest.Finish(t, tableIDs[0], players[0]...)
	f.awaitPlaying(1)
	require.True(t, slices.EqualFunc(before, f.standings(), func(a, b *tournamentv1.Standing) bool { return proto.Equal(a, b) }))
	require.Empty(t, slices.Concat(f.round(1).GetSecret(), f.round(1).GetSeed()))
	require.Len(t, f.tables(players[0][0]).GetOwn().GetStandings(), 4)
	for _, table := range append(f.tables(players[1][0]).GetTables(), f.tables(f.organiser).GetTables()...) {
		require.Empty(t, table.GetStandings())
	}
	comparison := &tournamentv1.CompareHandRequest{TournamentId: f.id, Round: 1, HandNumber: 1, PageSize: 1}
	_, err := players[0][0].Tournament.CompareHand(t.Context(), comparison)
	apptest.Refused(t, err, refusal.RoundSealed)
	_, err = players[0][0].Rating.GetGame(t.Context(), &ratingv1.GetGameRequest{TableId: tableIDs[0]})
	apptest.Refused(t, err, refusal.NoSuchGame)

	apptest.Finish(t, tableIDs[1], players[1]...)
	f.seats(2, append(all, late)...)
	round := f.round(1)
	secret := engine.Seed(round.GetSecret())
	require.Equal(t, [32]byte(made.GetCommitments()[0]), secret.Commitment())
	require.Equal(t, [][]byte{{'a'}, {'b'}}, round.GetCuts())
	require.Equal(t, [][]byte{{'a'}, {'b'}, {'c'}}, f.round(2).GetCuts())
	seed, err := secret.Cut(round.GetCuts())
	require.NoError(t, err)
	require.Equal(t, seed[:], round.GetSeed())

	// With two tables, a holder gets all, half or nothing, as rating's records of the two games say.
	games := [2]*ratingv1.Game{late.Game(t, tableIDs[0]), late.Game(t, tableIDs[1])}
	for table, game := range games {
		require.Equal(t, seed[:], game.GetSeed())
		for _, p := range players[table] {
			at := slices.IndexFunc(game.GetPlayers(), func(player *gamev1.Player) bool { return player.GetUserId() == p.ID })
			own, other := game.GetStandings()[at].GetTotal(), games[1-table].GetStandings()[at].GetTotal()
			want := float64(50 + 50*cmp.Compare(other, own))
			require.InDelta(t, want, f.line(p)[1], 0)

			comparison.PageToken = ""
			first, err := p.Tournament.CompareHand(t.Context(), comparison)
			require.NoError(t, err)
			comparison.PageToken = first.GetNextPageToken()
			second, err := p.Tournament.CompareHand(t.Context(), comparison)
			require.NoError(t, err)
			require.Equal(t, []int32{min(own, other), max(own, other)}, []int32{first.GetHolders()[0].GetPoints(), second.GetHolders()[0].GetPoints()})
			require.Empty(t, second.GetNextPageToken())
			require.InDelta(t, want, first.GetOwn().GetScore(), 0)
			require.Equal(t, p.Name, second.GetOwn().GetPlayer().GetName())
			for _, pass := range game.GetHands()[0].GetPasses() {
				held := slices.ContainsFunc(first.GetCards(), func(card *gamev1.Card) bool { return proto.Equal(card, pass.GetCards()[0]) })
				require.Equal(t, pass.GetSeat() == first.GetSeat(), held)
			}
		}
	}
	comparison.HandNumber = 2
	_, err = late.Tournament.CompareHand(t.Context(), comparison)
	apptest.Refused(t, err, refusal.BadRequest)

	// A cancelled round is released, but not counted.
	counted := f.lines(all...)
	table := f.seats(2, late)[0]
	require.NoError(t, f.cancel(f.organiser))
	late.Game(t, table)
	apptest.Eventually(t, func() error {
		if f.round(2).GetSecret() == nil {
			return errors.New("the round is sealed")
		}
		return nil
	})
	require.Equal(t, counted, f.lines(all...))
}
