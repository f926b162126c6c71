package club_test

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// watch opens the tournament's stream, and returns the way to its next message that is no heartbeat.
func (f *tournamentFixture) watch(p *apptest.Player) func() (*tournamentv1.Tournament, error) {
	ctx, cancel := context.WithTimeout(f.t.Context(), apptest.Patience)
	f.t.Cleanup(cancel)
	stream, err := p.Tournament.WatchTournament(ctx, &tournamentv1.WatchTournamentRequest{TournamentId: f.id})
	require.NoError(f.t, err)
	return func() (*tournamentv1.Tournament, error) {
		for {
			if message, err := stream.Recv(); message.GetHeartbeat() == nil {
				return message.GetTournament(), err
			}
		}
	}
}

func tournamentWatch(f *tournamentFixture) {
	t, entrant := f.t, f.players(1)[0]
	f.create(&tournamentv1.CreateTournamentRequest{})
	streams := map[*apptest.Player]func() (*tournamentv1.Tournament, error){entrant: f.watch(entrant), f.organiser: f.watch(f.organiser)}
	expectNews := func() {
		for p, next := range streams {
			news, err := next()
			require.NoError(t, err)
			require.True(t, proto.Equal(f.get(p), news), news)
		}
	}
	expectNews()
	require.NoError(t, f.join(entrant))
	expectNews()
	require.NoError(t, f.cancel(f.organiser))
	expectNews()
	_, err := streams[entrant]()
	require.ErrorIs(t, err, io.EOF)
}

func tournamentSeries(f *tournamentFixture) {
	t := f.t
	madrid, err := time.LoadLocation("Europe/Madrid")
	require.NoError(t, err)
	f.create(&tournamentv1.CreateTournamentRequest{Format: tournamentDuplicate, Weekly: true, TimeZone: "Europe/Madrid", StartTime: timestamppb.New(time.Now().Add(time.Hour))})

	// The server comes back years after a Friday at eight, which was the third week with too few.
	first := time.Date(2020, time.July, 3, 20, 0, 0, 0, madrid).UnixMilli()
	f.set(fmt.Sprintf(`start_time = %d, series_time = %[1]d, empty_weeks = 2`, first))
	missed := f.awaitEnd()
	require.Equal(t, tournamentv1.CancelCause_CANCEL_CAUSE_TOO_FEW_ENTRANTS, missed.GetCancelCause())
	f.id = missed.GetNextTournamentId()
	require.Equal(t, []string{f.id}, tournamentList(t, f.organiser, &tournamentv1.ListTournamentsRequest{Own: true}))
	next := f.get(f.organiser)
	require.Equal(t, "Friday 20:00", next.GetStartTime().AsTime().In(madrid).Format("Monday 15:04"))
	require.WithinRange(t, next.GetStartTime().AsTime(), missed.GetEndTime().AsTime(), time.Now().AddDate(0, 0, 8))
	require.NotEqual(t, missed.GetCommitments(), next.GetCommitments())

	f.set(`start_time = 1`)
	require.Empty(t, f.awaitEnd().GetNextTournamentId())
}

func tournamentSeriesWithoutOrganiser(f *tournamentFixture) {
	t, other := f.t, f.players(1)[0]
	f.create(&tournamentv1.CreateTournamentRequest{Weekly: true, StartTime: timestamppb.New(time.Now().Add(time.Hour))})
	_, err := f.organiser.Account.DeleteAccount(t.Context(), &accountv1.DeleteAccountRequest{Password: apptest.Password})
	require.NoError(t, err)
	f.organiser = other
	f.set(`start_time = 1`)
	over := f.awaitEnd()
	require.Empty(t, over.GetNextTournamentId())
	require.Nil(t, over.GetOrganiser())
}

func tournamentLapse(f *tournamentFixture) {
	f.create(&tournamentv1.CreateTournamentRequest{}, f.players(2)...)
	f.set(`create_time = 1`)
	require.Equal(f.t, tournamentv1.CancelCause_CANCEL_CAUSE_NEVER_STARTED, f.awaitEnd().GetCancelCause())
}
