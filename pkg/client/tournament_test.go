package client_test

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

// faultyTournament sends one tournament on each stream and then breaks it. A nil one is a heartbeat.
type faultyTournament struct {
	tournamentv1.UnimplementedTournamentServiceServer
	script []*tournamentv1.Tournament
	cut    []byte
}

func (f *faultyTournament) JoinTournament(_ context.Context, r *tournamentv1.JoinTournamentRequest) (*tournamentv1.JoinTournamentResponse, error) {
	f.cut = r.GetCut()
	return &tournamentv1.JoinTournamentResponse{}, nil
}

func (f *faultyTournament) WatchTournament(_ *tournamentv1.WatchTournamentRequest, stream tournamentv1.TournamentService_WatchTournamentServer) error {
	if len(f.script) == 0 {
		return nil
	}
	message := &tournamentv1.WatchTournamentResponse{}
	if f.script[0] != nil {
		message.Content = &tournamentv1.WatchTournamentResponse_Tournament{Tournament: f.script[0]}
	}
	f.script = f.script[1:]
	if err := stream.Send(message); err != nil {
		return err
	}
	return refusal.Draining.New("Stopping.")
}

func TestPlayTournamentOutlastsBrokenStreamsAndLostGames(t *testing.T) {
	at := func(tableID string) *tournamentv1.Tournament {
		return &tournamentv1.Tournament{OwnTableId: tableID, OwnState: tournamentv1.EntryState_ENTRY_STATE_ACTIVE}
	}
	cancelled, knockedOut := at("unplayed"), at("last")
	cancelled.State, knockedOut.OwnState = tournamentv1.TournamentState_TOURNAMENT_STATE_CANCELLED, tournamentv1.EntryState_ENTRY_STATE_KNOCKED_OUT
	for name, last := range map[string]*tournamentv1.Tournament{"cancelled": cancelled, "knocked out": knockedOut} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				server := &faultyTournament{script: []*tournamentv1.Tournament{at(""), at("first"), nil, at("first"), at("lost"), nil, at("last"), last}}
				var tableID string
				var watched []string
				c := faultyTable{tournament: server, watch: func(_ string, stream tablev1.TableService_WatchTableServer) error {
					if watched = append(watched, tableID); tableID == "lost" {
						return refusal.NoSuchTable.New("Lost.")
					}
					over := &tablev1.Snapshot{Result: &tablev1.GameEnded{}}
					return stream.Send(&tablev1.WatchTableResponse{Content: &tablev1.WatchTableResponse_Snapshot{Snapshot: over}})
				}}.dial(t, loopback)
				ended, err := c.PlayTournament(t.Context(), "tournament", client.Strategy{SeeTournament: func(m *tournamentv1.WatchTournamentResponse) {
					if m.GetTournament() != nil {
						tableID = m.GetTournament().GetOwnTableId()
					}
				}})
				require.NoError(t, err)
				require.Equal(t, last.String(), ended.String())
				require.Equal(t, []string{"first", "lost", "lost", "last"}, watched)
				require.Len(t, server.cut, 32)
			})
		})
	}
}

func TestACreateIsRepeatedOnlyWithARequestID(t *testing.T) {
	t.Parallel()
	w := &wire{lose: func(method string, try int) bool {
		return try <= 2 && (method == "CreateClub" || method == "CreateTournament")
	}}
	ctx, c := t.Context(), register(t, apptest.Start(t).GRPC, w.option())
	for _, test := range []struct {
		id   string
		want codes.Code
	}{{"", codes.Unavailable}, {"again", codes.OK}} {
		_, err := c.Club.CreateClub(ctx, &clubv1.CreateClubRequest{Name: "Tuesdays", RequestId: test.id})
		require.Equal(t, test.want, status.Code(err))
		_, err = c.Tournament.CreateTournament(ctx, &tournamentv1.CreateTournamentRequest{Name: "Cup", Format: tournamentv1.Format_FORMAT_SWISS, RequestId: test.id})
		require.Equal(t, test.want, status.Code(err))
	}
	require.Equal(t, []int{3, 3}, []int{w.count("CreateClub"), w.count("CreateTournament")})
	clubs, err := c.Club.ListClubs(ctx, &clubv1.ListClubsRequest{})
	require.NoError(t, err)
	require.Len(t, clubs.GetClubs(), 2)
	tournaments, err := c.Tournament.ListTournaments(ctx, &tournamentv1.ListTournamentsRequest{Own: true})
	require.NoError(t, err)
	require.Len(t, tournaments.GetTournaments(), 2)
}
