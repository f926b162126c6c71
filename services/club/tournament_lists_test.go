package club_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// tournamentList reads a list two to a page.
func tournamentList(t *testing.T, p *apptest.Player, request *tournamentv1.ListTournamentsRequest) (tournamentIDs []string) {
	t.Helper()
	for request.PageSize = 2; ; {
		page, err := p.Tournament.ListTournaments(t.Context(), request)
		require.NoError(t, err)
		for _, listed := range page.GetTournaments() {
			tournamentIDs = append(tournamentIDs, listed.GetId())
		}
		if request.PageToken = page.GetNextPageToken(); request.PageToken == "" {
			return tournamentIDs
		}
	}
}

func tournamentLists(f *tournamentFixture) {
	t, entrant := f.t, f.players(1)[0]
	in := func(hours time.Duration) *tournamentv1.CreateTournamentRequest {
		return &tournamentv1.CreateTournamentRequest{StartTime: timestamppb.New(time.Now().Add(hours * time.Hour))}
	}
	untimed, later, sooner := f.create(&tournamentv1.CreateTournamentRequest{}).GetId(), f.create(in(2), entrant).GetId(), f.create(in(1)).GetId()
	f.create(in(1), entrant)
	require.NoError(t, f.cancel(f.organiser))

	require.Equal(t, []string{sooner, later, untimed}, tournamentList(t, f.organiser, &tournamentv1.ListTournamentsRequest{Own: true}))
	require.Equal(t, []string{later}, tournamentList(t, entrant, &tournamentv1.ListTournamentsRequest{Own: true}))
	require.Empty(t, tournamentList(t, entrant, &tournamentv1.ListTournamentsRequest{Own: true, Finished: true}))
	require.Subset(t, tournamentList(t, entrant, &tournamentv1.ListTournamentsRequest{}), []string{sooner, later, untimed})
	_, err := entrant.Tournament.ListTournaments(t.Context(), &tournamentv1.ListTournamentsRequest{PageToken: "x"})
	apptest.Refused(t, err, refusal.BadPageToken)
}
