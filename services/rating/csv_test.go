package rating_test

import (
	"encoding/csv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func csvFile(t *testing.T, p *apptest.Player) (file string) {
	t.Helper()
	messages, err := export(t.Context(), p.Rating, &ratingv1.ExportGamesRequest{Csv: true})
	require.NoError(t, err)
	for _, message := range messages {
		file += message.GetCsv()
	}
	return file
}

func TestTheCSVSaysHowEachGameWent(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	c, people := join(t, server, 0), apptest.Players(t, server.GRPC, "Peña", "-2.5", "王伟")
	const heading = "\uFEFFend_time_utc,table_id,kind,private,ending,seat,place,total,forfeited,rating_before,rating_after," +
		"north_name,north_kind,north_total,east_name,east_kind,east_total,south_name,south_kind,south_total,west_name,west_kind,west_total\r\n"
	require.Equal(t, heading, csvFile(t, people[0]))

	won := rated(people[0].ID, people[1].ID, people[2].ID, ids.New())
	won.Standings[0].Total, won.Private = -12, true
	replaced := practice(apptest.Program(t, server.GRPC, "robot").ID, gamev1.BotLevel_BOT_LEVEL_EASY, 3)
	replaced.Practice, replaced.Substitutions = false, []*gamev1.Substitution{
		{Player: replaced.Players[2], Replaced: &gamev1.Player{Seat: gamev1.Seat_SEAT_SOUTH, UserId: people[0].ID}, HandNumber: 2},
	}
	abandoned := practice(people[0].ID, gamev1.BotLevel_BOT_LEVEL_EASY, 3)
	abandoned.Practice, abandoned.Reason = false, gamev1.EndReason_END_REASON_ABANDONED
	for i, result := range []*clusterv1.GameResult{won, replaced, abandoned} {
		result.EndTime = timestamppb.New(time.Date(2026, 3, 9-i, 20, 5, 0, 0, time.UTC))
		c.record(result)
	}
	require.Equal(t, heading+
		"2026-03-09 20:05:00,"+won.GetTableId()+",rated,true,finished,north,1,-12,false,1500,1582,"+
		"Peña,person,-12,'-2.5,person,24,王伟,person,38,,deleted,52\r\n"+
		"2026-03-08 20:05:00,"+replaced.GetTableId()+",unrated,false,finished,south,,,true,,,"+
		"Some Bot,easy_bot,10,Some Bot,easy_bot,24,robot,program,38,Some Bot,easy_bot,52\r\n"+
		"2026-03-07 20:05:00,"+abandoned.GetTableId()+",unrated,false,abandoned,south,,38,false,,,"+
		"Some Bot,easy_bot,10,Some Bot,easy_bot,24,Peña,person,38,Some Bot,easy_bot,52\r\n",
		csvFile(t, people[0]))
}

func TestANameStaysTextInASpreadsheet(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	c, ana := join(t, server, 0), apptest.Register(t, server.GRPC, "ana")
	want := map[string]string{}
	for prefix, names := range map[string][]string{
		"'": {"-2.5", "007", "1e5", "1-2", ".5", "１２", "=1+1", "+1", "@SUM(A1)", "\t=1", "TRUE", "false", "March1", "sept-2", "Dec.25"},
		"":  {"ana2", "Mario64", "May", "truest", "Guest 4821", "Émile", `a,"b"`},
	} {
		for _, name := range names {
			// A bot's name is stored as it comes, so it can be what no account's can.
			result := practice(ana.ID, gamev1.BotLevel_BOT_LEVEL_EASY, 1)
			result.Players[0].Name = name
			want[c.record(result)] = prefix + name
		}
	}
	records, err := csv.NewReader(strings.NewReader(csvFile(t, ana))).ReadAll()
	require.NoError(t, err)
	got := map[string]string{}
	for _, record := range records[1:] {
		got[record[1]] = record[11]
	}
	require.Equal(t, want, got)
}
