package club_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

func tournamentDefaults(f *tournamentFixture) {
	t := f.t
	made, err := f.organiser.Tournament.CreateTournament(t.Context(), &tournamentv1.CreateTournamentRequest{Name: " Spring\nOpen ", Format: tournamentDuplicate})
	require.NoError(t, err)
	got := made.GetTournament()
	require.Len(t, slices.CompactFunc(slices.Clone(got.GetCommitments()), bytes.Equal), 3)
	want := &tournamentv1.Tournament{
		Id: got.GetId(), Name: "Spring Open", Format: tournamentDuplicate, State: tournamentv1.TournamentState_TOURNAMENT_STATE_OPEN,
		Rounds: 3, Commitments: got.GetCommitments(), Rules: &gamev1.Rules{TargetScore: 50, HandCount: 4},
		TurnTime: durationpb.New(30 * time.Second), BreakTime: durationpb.New(30 * time.Second), MaxEntrants: 2000, TimeZone: "UTC",
		Organiser: &lobbyv1.Person{UserId: f.organiser.ID, Name: f.organiser.Name}, CallerOrganises: true, TakesEntries: true,
	}
	require.True(t, proto.Equal(want, got), got)

	f.id = " " + strings.ToUpper(got.GetId()) + "\n" // as pasted
	require.True(t, proto.Equal(want, f.get(f.organiser)))
	f.id = "\x00"
	apptest.Refused(t, f.join(f.organiser), refusal.NoSuchTournament)
}

func tournamentBadSettings(f *tournamentFixture) {
	t := f.t
	type request = tournamentv1.CreateTournamentRequest
	past, far := timestamppb.New(time.Now().Add(-time.Minute)), timestamppb.New(time.Now().AddDate(2, 0, 0))
	for reason, changes := range map[refusal.Reason][]*request{
		refusal.BadRequest: {
			{Name: "\u200b"},
			{Name: strings.Repeat("é", 61)},
			{Format: 9},
			{Rounds: 21},
			{Rounds: -1},
			{MaxEntrants: 2001},
			{MaxEntrants: 1},
			{MaxEntrants: 4, Format: tournamentDuplicate},
			{Rules: &gamev1.Rules{HandCount: 41}},
			{TurnTime: durationpb.New(time.Second)},
			{BreakTime: durationpb.New(-time.Second)},
			{BreakTime: durationpb.New(25 * time.Hour)},
			{TimeZone: "Local"},
			{TimeZone: "Europe/Atlantis"},
			{RequestId: strings.Repeat("x", 65)},
		},
		refusal.BadStartTime: {{StartTime: past}, {StartTime: far}, {Weekly: true}},
		refusal.NoSuchClub:   {{ClubId: ids.New()}, {ClubId: " "}},
	} {
		for _, change := range changes {
			asked := &request{Name: "Open", Format: tournamentSwiss}
			proto.Merge(asked, change)
			_, err := f.organiser.Tournament.CreateTournament(t.Context(), asked)
			require.Equal(t, reason.Name, refusal.Info(err).GetReason(), change)
		}
	}
	require.Empty(t, tournamentList(t, f.organiser, &tournamentv1.ListTournamentsRequest{Own: true}))

	players := f.players(4)
	f.create(&request{Format: tournamentDuplicate}, players...)
	before := f.get(f.organiser)
	apptest.Refused(t, f.start(f.organiser), refusal.TooFewEntrants)
	apptest.Refused(t, f.end(f.organiser), refusal.TournamentNotStarted)
	apptest.Refused(t, f.join(f.organiser, make([]byte, 33)...), refusal.BadCut)
	_, err := f.organiser.Tournament.GetRound(t.Context(), &tournamentv1.GetRoundRequest{TournamentId: f.id})
	apptest.Refused(t, err, refusal.NoSuchRound)
	update := func(change *tournamentv1.UpdateTournamentRequest) error {
		change.TournamentId, change.Name = f.id, new("Renamed")
		_, err := f.organiser.Tournament.UpdateTournament(t.Context(), change)
		return err
	}
	apptest.Refused(t, update(&tournamentv1.UpdateTournamentRequest{StartTime: past}), refusal.BadStartTime)
	apptest.Refused(t, update(&tournamentv1.UpdateTournamentRequest{Weekly: new(true)}), refusal.BadStartTime)
	apptest.Refused(t, update(&tournamentv1.UpdateTournamentRequest{MaxEntrants: new(int32(2001))}), refusal.BadRequest)
	require.True(t, proto.Equal(before, f.get(f.organiser)))

	f.create(&request{}, players...)
	apptest.Refused(t, update(&tournamentv1.UpdateTournamentRequest{MaxEntrants: new(int32(3))}), refusal.BadRequest)
	require.NoError(t, update(&tournamentv1.UpdateTournamentRequest{MaxEntrants: new(int32(4))}))
	require.Equal(t, "Renamed", f.get(f.organiser).GetName())
	apptest.Refused(t, f.join(f.organiser), refusal.TournamentFull)
}

func tournamentRetries(f *tournamentFixture) {
	t, made := f.t, make([]string, 4)
	request := &tournamentv1.CreateTournamentRequest{Name: "Open", Format: tournamentKnockout, RequestId: "one"}
	var calls errgroup.Group
	for i := range made {
		calls.Go(func() error {
			response, err := f.organiser.Tournament.CreateTournament(t.Context(), request)
			made[i] = response.GetTournament().GetId()
			return err
		})
	}
	require.NoError(t, calls.Wait())
	require.Equal(t, slices.Compact(made), tournamentList(t, f.organiser, &tournamentv1.ListTournamentsRequest{Own: true}))

	f.id = made[0]
	for range 4 {
		calls.Go(func() error { return f.join(f.organiser) })
	}
	require.NoError(t, calls.Wait())
	require.EqualValues(t, 1, f.get(f.organiser).GetEntrantCount())
	require.NoError(t, errors.Join(f.withdraw(f.organiser), f.withdraw(f.organiser)))
	require.Zero(t, f.get(f.organiser).GetEntrantCount())
	require.Empty(t, f.standings())
}

func tournamentRights(f *tournamentFixture) {
	t, other := f.t, f.players(1)[0]
	guest, program := apptest.Guest(t, f.GRPC), apptest.Program(t, f.GRPC, fmt.Sprint("engine", tournamentNames.Add(1)))
	f.create(&tournamentv1.CreateTournamentRequest{}, other)
	for _, err := range []error{f.start(other), f.end(other), f.cancel(other), f.remove(other, other), f.cancel(guest)} {
		apptest.Refused(t, err, refusal.NotOrganiser)
	}
	require.False(t, f.get(guest).GetCallerOrganises())
	for p, reason := range map[*apptest.Player]refusal.Reason{guest: refusal.NotForGuests, program: refusal.NoPrograms} {
		apptest.Refused(t, f.join(p), reason)
		_, err := p.Tournament.CreateTournament(t.Context(), &tournamentv1.CreateTournamentRequest{Name: "Open", Format: tournamentSwiss})
		apptest.Refused(t, err, reason)
	}
	apptest.Refused(t, f.remove(f.organiser, guest), refusal.NoSuchUser)
	require.NoError(t, errors.Join(f.remove(f.organiser, other), f.remove(f.organiser, other), f.withdraw(other)))
	apptest.Refused(t, f.join(other), refusal.RemovedByOrganiser)

	f.create(&tournamentv1.CreateTournamentRequest{AllowPrograms: true}, program)
	require.True(t, f.standings()[0].GetProgram())

	account := clusterv1.NewAccountServiceClient(f.Operator(t, "account"))
	_, err := account.SetMute(t.Context(), &clusterv1.SetMuteRequest{User: f.organiser.ID, Duration: durationpb.New(time.Hour)})
	require.NoError(t, err)
	_, err = f.organiser.Tournament.CreateTournament(t.Context(), &tournamentv1.CreateTournamentRequest{Name: "Open", Format: tournamentSwiss})
	apptest.Refused(t, err, refusal.Muted)
	_, err = f.organiser.Tournament.UpdateTournament(t.Context(), &tournamentv1.UpdateTournamentRequest{TournamentId: f.id, Name: new("Rude")})
	apptest.Refused(t, err, refusal.Muted)

	_, err = account.SetModerator(t.Context(), &clusterv1.SetModeratorRequest{User: other.ID, Moderator: true})
	require.NoError(t, err)
	byToken, _ := other.WithAPIToken(t, f.GRPC)
	apptest.Refused(t, f.cancel(byToken), refusal.NotOrganiser)
	require.NoError(t, errors.Join(f.cancel(other), f.cancel(other), f.cancel(f.organiser)))
	require.Equal(t, tournamentv1.CancelCause_CANCEL_CAUSE_MODERATOR, f.get(other).GetCancelCause())
	apptest.Refused(t, f.join(other), refusal.TournamentOver)
	apptest.Refused(t, f.start(f.organiser), refusal.TournamentOver)
	logged, err := accountv1.NewModerationServiceClient(other.Conn).ListAuditLog(t.Context(), &accountv1.ListAuditLogRequest{User: f.organiser.ID})
	require.NoError(t, err)
	require.Len(t, logged.GetEntries(), 2, "the mute, and one cancellation")
	require.Equal(t, f.id, logged.GetEntries()[0].GetSubjectId())
}

func tournamentFull(f *tournamentFixture) {
	f.create(&tournamentv1.CreateTournamentRequest{MaxEntrants: 3})
	var joins sync.WaitGroup
	var refused atomic.Int32
	for _, p := range f.players(6) {
		joins.Go(func() {
			if refusal.TournamentFull.Matches(f.join(p)) {
				refused.Add(1)
			}
		})
	}
	joins.Wait()
	require.EqualValues(f.t, 3, refused.Load())
	require.Len(f.t, f.standings(), 3)
}

func tournamentBounds(f *tournamentFixture) {
	t, entrant := f.t, f.players(1)[0]
	for range 20 {
		f.create(&tournamentv1.CreateTournamentRequest{}, entrant)
	}
	_, err := f.organiser.Tournament.CreateTournament(t.Context(), &tournamentv1.CreateTournamentRequest{Name: "Open", Format: tournamentSwiss})
	apptest.Refused(t, err, refusal.TooManyTournaments)
	require.NoError(t, f.cancel(f.organiser))
	last := f.create(&tournamentv1.CreateTournamentRequest{}, entrant).GetId()

	f.organiser = entrant
	next := f.create(&tournamentv1.CreateTournamentRequest{}).GetId()
	apptest.Refused(t, f.join(entrant), refusal.TooManyTournaments)
	f.id = last
	require.NoError(t, errors.Join(f.join(entrant), f.withdraw(entrant)))
	f.id = next
	require.NoError(t, f.join(entrant))
}
