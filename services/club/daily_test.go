package club_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// dailyToday returns today's number. A test that could run into midnight waits for it first, since the deal changes then.
func dailyToday() int64 {
	const day = 24 * time.Hour
	if left := time.Until(time.Now().Truncate(day).Add(day)); left < apptest.Patience {
		time.Sleep(left)
	}
	return time.Now().Unix() / int64(day.Seconds())
}

func dailyDate(day int64) string { return time.Unix(day*86400, 0).UTC().Format(time.DateOnly) }

func dailyGet(t testing.TB, p *apptest.Player, date string) *tournamentv1.GetDailyResponse {
	t.Helper()
	got, err := p.Tournament.GetDaily(t.Context(), &tournamentv1.GetDailyRequest{Date: date})
	require.NoError(t, err)
	return got
}

func dailyPlay(t testing.TB, p *apptest.Player) string {
	t.Helper()
	seated, err := p.Tournament.PlayDaily(t.Context(), &tournamentv1.PlayDailyRequest{})
	require.NoError(t, err)
	return seated.TableId
}

func dailyAwait(t *testing.T, p *apptest.Player, date string, state tournamentv1.DailyState) (got *tournamentv1.GetDailyResponse) {
	t.Helper()
	apptest.Eventually(t, func() error {
		if got = dailyGet(t, p, date); got.OwnState != state {
			return fmt.Errorf("the try is %v", got.OwnState)
		}
		return nil
	})
	return got
}

// dailyFinish delivers, twice at once, the result of a game that a player finished with a total.
func dailyFinish(t *testing.T, server *apptest.Server, tableID string, total int32, end time.Time) {
	t.Helper()
	game, cluster := seasonGame(nil, end, end), clusterv1.NewClubServiceClient(server.Operator(t, "club"))
	game.Result.TableId, game.Result.Occasion.DailyDate, game.Result.Standings[2].Total = tableID, "any", total
	require.Equal(t, map[string]int{"": 2}, clubAtOnce(2, func(int) error { return clubErr(cluster.CountResult(t.Context(), game)) }))
}

func dailyLines(results ...*tournamentv1.DailyResult) (lines []string) {
	for _, r := range results {
		lines = append(lines, fmt.Sprintf("%d %s %d", r.GetPlace(), r.GetName(), r.GetTotal()))
	}
	return lines
}

func TestDaily(t *testing.T) {
	clubCases(t, map[string]func(*testing.T, *apptest.Server){
		"a ranking":                         dailyRanking,
		"one try, at one table":             dailyOneTry,
		"a streak, and a game that is late": dailyStreak,
		"bad requests":                      dailyRefusals,
	})
}

func dailyOneTry(t *testing.T, server *apptest.Server) {
	dailyToday()
	ctx, players := t.Context(), apptest.Players(t, server.GRPC, "tara", "tom")
	tara := players[0]
	opened, err := tara.Lobby.OpenTable(ctx, &lobbyv1.OpenTableRequest{})
	require.NoError(t, err)
	apptest.Refused(t, clubErr(tara.Tournament.PlayDaily(ctx, &tournamentv1.PlayDailyRequest{})), refusal.AlreadySeated)
	before := dailyGet(t, tara, "")
	require.Zero(t, before.OwnState)
	require.Empty(t, before.OwnTableId)
	require.NoError(t, clubErr(tara.Lobby.LeaveTable(ctx, &lobbyv1.LeaveTableRequest{TableId: opened.Table.Id})))

	tableIDs := make([]string, 8)
	require.Equal(t, map[string]int{"": 8}, clubAtOnce(8, func(i int) error {
		seated, err := players[i%2].Tournament.PlayDaily(ctx, &tournamentv1.PlayDailyRequest{})
		tableIDs[i] = seated.GetTableId()
		return err
	}))
	require.Equal(t, slices.Repeat(tableIDs[:2], 4), tableIDs)
	require.NotEqual(t, tableIDs[0], tableIDs[1])
	require.Equal(t, tableIDs[0], dailyAwait(t, tara, "", tournamentv1.DailyState_DAILY_STATE_PLAYING).OwnTableId)

	var snapshots [2]*tablev1.Snapshot
	for i, p := range players {
		apptest.PlayToHand(t, 1, tableIDs[i], p)
		stream, err := p.Table.WatchTable(ctx, &tablev1.WatchTableRequest{TableId: tableIDs[i]})
		require.NoError(t, err)
		first, err := stream.Recv()
		require.NoError(t, err)
		snapshots[i] = first.GetSnapshot()
		require.Equal(t, before.Commitment, snapshots[i].Commitment)
	}
	require.Len(t, snapshots[0].Hand, 13)
	require.EqualExportedValues(t, snapshots[0].Hand, snapshots[1].Hand)

	require.NoError(t, clubErr(tara.Lobby.LeaveTable(ctx, &lobbyv1.LeaveTableRequest{TableId: tableIDs[0]})))
	after := dailyAwait(t, tara, "", tournamentv1.DailyState_DAILY_STATE_GIVEN_UP)
	require.Nil(t, after.OwnResult)
	require.Zero(t, after.Streak)
	require.Equal(t, tableIDs[0], dailyPlay(t, tara))
	require.NoError(t, clubErr(tara.Lobby.OpenTable(ctx, &lobbyv1.OpenTableRequest{})), "she was not seated again")
}

func dailyRanking(t *testing.T, server *apptest.Server) {
	dailyToday()
	ctx, players, guest := t.Context(), apptest.Players(t, server.GRPC, "ann", "bob", "cy", "dee", "eli"), apptest.Guest(t, server.GRPC)
	ann, bob, cy, dee, now := players[0], players[1], players[2], players[3], time.Now()
	for i, total := range []int32{9, 0, 9, 3, 20} {
		dailyFinish(t, server, dailyPlay(t, players[i]), total, now.Add(time.Duration(i)*time.Millisecond))
	}
	guestTable := dailyPlay(t, guest)
	registered, err := guest.Account.Register(ctx, &accountv1.RegisterRequest{Username: "gus", Password: apptest.Password})
	require.NoError(t, err)
	guest.Session = registered.Session
	guest = guest.At(t, server.GRPC)
	require.Equal(t, guestTable, dailyPlay(t, guest))
	dailyFinish(t, server, guestTable, 1, now)
	got := dailyGet(t, guest, "")
	require.Equal(t, []any{[]string{"0 gus 1"}, int32(1), int32(5)}, []any{dailyLines(got.OwnResult), got.Streak, got.ResultCount})

	for _, pair := range [][2]*apptest.Player{{ann, cy}, {cy, ann}, {ann, bob}, {bob, ann}} {
		require.NoError(t, clubErr(pair[0].Account.AddFriend(ctx, &accountv1.AddFriendRequest{UserId: pair[1].ID})))
	}
	first, err := ann.Tournament.GetDaily(ctx, &tournamentv1.GetDailyRequest{PageSize: 3})
	require.NoError(t, err)
	require.Equal(t, []string{"1 bob 0", "2 dee 3", "3 ann 9"}, dailyLines(first.Results...))
	require.Equal(t, []string{"1 bob 0", "3 cy 9"}, dailyLines(first.FriendResults...))
	rest, err := ann.Tournament.GetDaily(ctx, &tournamentv1.GetDailyRequest{PageToken: first.NextPageToken})
	require.NoError(t, err)
	require.Equal(t, []string{"3 cy 9", "5 eli 20"}, dailyLines(rest.Results...))
	apptest.Refused(t, clubErr(ann.Tournament.GetDaily(ctx, &tournamentv1.GetDailyRequest{Date: "2020-01-01", PageToken: first.NextPageToken})), refusal.BadPageToken)

	ban := func(banned bool) {
		require.NoError(t, clubErr(clubOperator(t, server).SetBan(ctx, &clusterv1.SetBanRequest{User: bob.ID, Banned: banned})))
	}
	ban(true)
	clubDeleteAccount(t, dee)
	got = dailyGet(t, ann, "")
	require.Equal(t, []string{"1 ann 9", "1 cy 9", "3 eli 20"}, dailyLines(got.Results...))
	require.Equal(t, []any{[]string{"1 cy 9"}, int32(3)}, []any{dailyLines(got.FriendResults...), got.ResultCount})
	ban(false)
	require.Equal(t, []string{"1 bob 0", "2 ann 9", "2 cy 9", "4 eli 20"}, dailyLines(dailyGet(t, ann, "").Results...))
}

func dailyStreak(t *testing.T, server *apptest.Server) {
	today, sam, db := dailyToday(), apptest.Register(t, server.GRPC, "sam"), clubDB(t, server)
	finish := func(day, endDay int64) int32 {
		tableID := ids.New()
		clubExec(t, db, `INSERT INTO club_daily_tries (user_id, day, table_id, guest, state) VALUES ($1, $2, $3, FALSE, 1)`, sam.ID, day, tableID)
		dailyFinish(t, server, tableID, 7, time.Unix(endDay*86400, 0))
		return dailyGet(t, sam, "").Streak
	}
	require.Zero(t, finish(today-4, today-4))
	require.Zero(t, finish(today-2, today-2), "it has lapsed")
	require.EqualValues(t, 2, finish(today-1, today), "today is still to play")
	require.EqualValues(t, 3, finish(today, today))

	require.Equal(t, []string{"1 sam 7"}, dailyLines(dailyGet(t, sam, dailyDate(today-2)).Results...))
	late := dailyGet(t, sam, " "+dailyDate(today-1))
	require.Empty(t, late.Results)
	require.Equal(t, []string{"0 sam 7"}, dailyLines(late.OwnResult))
	require.Equal(t, []any{dailyDate(today - 1), today * 86400}, []any{late.Date, late.EndTime.Seconds})
	require.Empty(t, late.Commitment, "a past day gets no seed")
}

func dailyRefusals(t *testing.T, server *apptest.Server) {
	today, program := dailyToday(), apptest.Program(t, server.GRPC, "petrel")
	apptest.Refused(t, clubErr(program.Tournament.PlayDaily(t.Context(), &tournamentv1.PlayDailyRequest{})), refusal.NoPrograms)
	for _, date := range []string{dailyDate(today + 1), "2026-02-30", "0000-01-01", "yesterday", "2026-01-01\x00"} {
		apptest.Refused(t, clubErr(program.Tournament.GetDaily(t.Context(), &tournamentv1.GetDailyRequest{Date: date})), refusal.BadRequest)
	}
}
