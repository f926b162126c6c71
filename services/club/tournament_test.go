package club_test

import (
	"testing"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
)

// The tests of tournaments share a server on each kind of store, since starting one costs more than most of them.
func TestTournaments(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		db := tournamentDatabase(t, s)
		for name, test := range map[string]func(*tournamentFixture){
			"a name and a format are enough":               tournamentDefaults,
			"settings that cannot work are refused":        tournamentBadSettings,
			"a retry gets the same tournament":             tournamentRetries,
			"only its organiser runs it":                   tournamentRights,
			"joins at once do not overfill it":             tournamentFull,
			"one person makes and enters a bounded number": tournamentBounds,
			"lists are paged in order":                     tournamentLists,
			"a stream follows it to its end":               tournamentWatch,
			"a series goes on until four weeks are empty":  tournamentSeries,
			"a series needs an organiser":                  tournamentSeriesWithoutOrganiser,
			"without a start time it lapses":               tournamentLapse,
			"Swiss rounds with comings and goings":         tournamentSwissRounds,
			"a knockout narrows to one table":              tournamentKnockoutRounds,
			"nobody wins a knockout by withdrawing":        tournamentWalkover,
			"ending it lets the round finish":              tournamentEnding,
			"entrants in other games miss rounds":          tournamentBusyEntrants,
			"removing and cancelling reach the games":      tournamentRemovalAndCancellation,
			"a lost game holds nothing up":                 tournamentLostGames,
			"a duplicate round is sealed and then proved":  tournamentDuplicateRounds,
			"in a club it exists only to members":          tournamentInClub,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(newTournamentFixture(t, s, db))
			})
		}
	})
}
