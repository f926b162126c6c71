package api_test

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/tools/verify"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

func TestADuplicateRoundIsSealedUntilItsLastTableEnds(t *testing.T) {
	t.Parallel()
	t.Run("in a club, on the embedded stores", func(t *testing.T) {
		t.Parallel()
		checkSealed(t, apptest.Start(t), true)
	})
	t.Run("for the whole server, on real stores", func(t *testing.T) {
		t.Parallel()
		checkSealed(t, apptest.Start(t, apptest.RealStores(t)...), false)
	})
}

func checkSealed(t *testing.T, server *apptest.Server, inClub bool) {
	ctx, users := t.Context(), apptest.Players(t, server.GRPC, "organiser", "spectator", "ana", "ben", "cleo", "dev", "eve")
	organiser, spectator, entrants, known := users[0], users[1], users[2:], clues{"csv": {false, true}, "hand_number": {int32(1)}}
	_, err := clusterv1.NewAccountServiceClient(server.Operator(t, "account")).SetModerator(ctx, &clusterv1.SetModeratorRequest{User: spectator.ID, Moderator: true})
	require.NoError(t, err)
	var clubID string
	if inClub {
		clubID = foundClub(t, users, known)
	}
	id, cut := startDuplicate(t, organiser, clubID, entrants)
	tables, tableIDs := map[string][]*apptest.Player{}, []string(nil)
	for _, p := range entrants {
		seated, err := p.AwaitTournament(ctx, id, func(t *tournamentv1.Tournament) bool { return t.GetOwnTableId() != "" })
		require.NoError(t, err)
		if tables[seated.GetOwnTableId()] = append(tables[seated.GetOwnTableId()], p); len(tables[seated.GetOwnTableId()]) == 1 {
			tableIDs = append(tableIDs, seated.GetOwnTableId())
		}
	}
	require.Len(t, tableIDs, 2)
	quick, slow := tableIDs[0], tableIDs[1]
	own, err := tables[quick][0].Lobby.GetTable(ctx, &lobbyv1.GetTableRequest{})
	require.NoError(t, err)
	known["tournament_id"], known["round"], known["text"] = []any{id}, []any{int32(1), int32(2)}, []any{"hello"}
	known["table_id"], known["code"], known["user_id"] = []any{quick, slow}, []any{own.GetTable().GetCode()}, []any{tables[quick][0].ID}

	known["seat"] = []any{gamev1.Seat_SEAT_NORTH.Number()}

	early := &snoop{Player: organiser}
	early.askEverything(t, known)
	snoops := []*snoop{{Player: organiser}, {Player: spectator}, {Player: tables[quick][0], ownTable: quick}, {Player: tables[slow][0], ownTable: slow}}
	var hangUps []func()
	for _, s := range snoops {
		hangUps = append(hangUps,
			overhear(t, s, s.Tournament.WatchTournament, &tournamentv1.WatchTournamentRequest{TournamentId: id}, func(m *tournamentv1.WatchTournamentResponse) bool {
				return m.GetTournament().GetPlayingCount() == 1
			}),
			overhear(t, s, s.Lobby.WatchLobby, &lobbyv1.WatchLobbyRequest{RoomId: clubID}, nil))
	}
	snoops = append(snoops, &snoop{Player: &apptest.Player{Conn: apptest.Dial(t, server.GRPC)}})

	// One table finishes, and the other has been dealt.
	for _, p := range tables[slow] {
		require.NoError(t, p.Answer(ctx, slow, &tablev1.Prompt{Action: tablev1.Action_ACTION_READY}))
	}
	for _, message := range apptest.Finish(t, quick, tables[quick]...)[0] {
		snoops[2].told = append(snoops[2].told, answer{"WatchTable", message, true})
	}
	for _, hangUp := range hangUps {
		hangUp()
	}
	for _, s := range snoops {
		s.askEverything(t, known)
	}
	log, metrics := server.Log(), server.Metrics(t)

	apptest.Finish(t, slow, tables[slow]...)
	_, err = organiser.AwaitTournament(ctx, id, func(t *tournamentv1.Tournament) bool { return t.GetNextRoundTime() != nil })
	require.NoError(t, err)
	round := provenRound(t, spectator, id, tableIDs)
	require.Contains(t, round.GetCuts(), cut)
	secrets := map[string][]byte{"secret": round.GetSecret(), "seed": round.GetSeed()}
	for _, s := range snoops {
		require.Empty(t, s.leaks(t, secrets), s.Name)
		require.Subset(t, early.files(), s.files(), "no file has changed since before the first deal")
	}
	requireDiscreet(t, log, metrics, secrets, tableIDs...)

	// The same questions now find all of it, so they would have before.
	late := &snoop{Player: spectator}
	delete(known, "seat") // a whole hand's review is slow, and the daily deal's test shows that one would be found
	late.askEverything(t, known)
	require.Subset(t, late.leaks(t, secrets), []string{
		"GetRound: secret", "GetGame: seed", "GetGame: Card.rank", "CompareHand: Card.rank", "ListRoundTables: Standing.total", "ListStandings: Standing.score",
	})
	require.NotSubset(t, early.files(), late.files())
	if _, err = newcomer(t, server).Rating.GetGame(ctx, &ratingv1.GetGameRequest{TableId: quick}); inClub {
		apptest.Refused(t, err, refusal.NoSuchGame)
	} else {
		require.NoError(t, err)
	}
}

// foundClub has the first user make a club with a season, and the others join it.
func foundClub(t *testing.T, users []*apptest.Player, known clues) (clubID string) {
	made, err := users[0].Club.CreateClub(t.Context(), &clubv1.CreateClubRequest{Name: "Tuesdays"})
	require.NoError(t, err)
	clubID = made.GetClub().GetId()
	for _, p := range users[1:] {
		_, err = p.Club.JoinClub(t.Context(), &clubv1.JoinClubRequest{Code: made.GetClub().GetCode()})
		require.NoError(t, err)
	}
	season, err := users[0].Club.CreateSeason(t.Context(), &clubv1.CreateSeasonRequest{
		ClubId: clubID, Name: "Winter", StartTime: timestamppb.New(time.Now().Add(-time.Hour)), EndTime: timestamppb.New(time.Now().Add(time.Hour)),
	})
	require.NoError(t, err)
	known["club_id"], known["room_id"], known["season_id"] = []any{clubID}, []any{clubID}, []any{season.GetSeason().GetId()}
	return clubID
}

// startDuplicate starts the first of two rounds of one hand. It returns one of the entrants' cuts.
func startDuplicate(t *testing.T, organiser *apptest.Player, clubID string, entrants []*apptest.Player) (id string, cut []byte) {
	made, err := organiser.Tournament.CreateTournament(t.Context(), &tournamentv1.CreateTournamentRequest{
		Name: "Cup", Format: tournamentv1.Format_FORMAT_DUPLICATE, Rounds: 2, ClubId: clubID, Rules: &gamev1.Rules{HandCount: 1},
		TurnTime: durationpb.New(5 * time.Minute), BreakTime: durationpb.New(time.Hour),
	})
	require.NoError(t, err)
	id = made.GetTournament().GetId()
	for _, p := range entrants {
		cut = []byte(rand.Text())
		_, err = p.Tournament.JoinTournament(t.Context(), &tournamentv1.JoinTournamentRequest{TournamentId: id, Cut: cut})
		require.NoError(t, err)
	}
	_, err = organiser.Tournament.StartTournament(t.Context(), &tournamentv1.StartTournamentRequest{TournamentId: id})
	require.NoError(t, err)
	return id, cut
}

// overhear opens a stream. hangUp waits for the last message, if one is described, and gives the snoop all that came.
func overhear[Q, A any](t *testing.T, s *snoop, open func(context.Context, *Q, ...grpc.CallOption) (grpc.ServerStreamingClient[A], error),
	request *Q, last func(*A) bool,
) (hangUp func()) {
	ctx, cancel := context.WithTimeout(t.Context(), 3*apptest.Patience)
	t.Cleanup(cancel)
	stream, err := open(ctx, request)
	require.NoError(t, err)
	first, err := stream.Recv()
	require.NoError(t, err)
	heard, done := []*A{first}, make(chan struct{})
	go func() {
		defer close(done)
		for last == nil || !last(heard[len(heard)-1]) {
			message, err := stream.Recv()
			if err != nil {
				return
			}
			heard = append(heard, message)
		}
	}()
	return func() {
		if last == nil {
			cancel()
		}
		<-done
		require.True(t, last == nil || slices.ContainsFunc(heard, last))
		for _, message := range heard {
			s.told = append(s.told, answer{method: "an open stream", message: any(message).(proto.Message)})
		}
	}
}

// provenRound checks the first round and its games from their files, as corazones verify does.
func provenRound(t *testing.T, p *apptest.Player, id string, tableIDs []string) *tournamentv1.Round {
	response, err := p.Tournament.GetRound(t.Context(), &tournamentv1.GetRoundRequest{TournamentId: id, Round: 1})
	require.NoError(t, err)
	saved, err := verify.ReadSaved(strings.NewReader(protojson.Format(response)))
	require.NoError(t, err)
	require.NoError(t, verify.CheckRound(saved.Round))
	shown, err := p.Tournament.GetTournament(t.Context(), &tournamentv1.GetTournamentRequest{TournamentId: id})
	require.NoError(t, err)
	require.Equal(t, shown.GetTournament().GetCommitments()[0], saved.Round.GetCommitment())
	for _, tableID := range tableIDs {
		game, err := verify.Read(strings.NewReader(protojson.Format(p.Game(t, tableID))))
		require.NoError(t, err)
		require.NoError(t, verify.Check(game))
		require.NoError(t, verify.CheckGameOfRound(game, saved.Round))
	}
	return saved.Round
}
