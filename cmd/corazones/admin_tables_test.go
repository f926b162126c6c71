package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// adminWith returns a way to run admin tools with some flags, which checks their status and returns what they print.
func adminWith(t *testing.T, flags ...string) func(want int, args ...string) string {
	return func(want int, args ...string) string {
		t.Helper()
		var out strings.Builder
		args = slices.Concat([]string{"admin"}, flags, args)
		require.Equal(t, want, run(t.Context(), args, &console{in: strings.NewReader(""), out: &out, err: &out}), out.String())
		return out.String()
	}
}

func TestAdminRepairsTheLobby(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	admin := adminWith(t, "--data-dir", server.Config.Cluster.DataDir)
	ann := apptest.Register(t, server.GRPC, "ann")
	tableID := apptest.Sit(t, nil, ann)

	require.Equal(t, "New games are stopped until resume-new-games. Still in play: 1.\n", admin(0, "stop-new-games"))
	require.Equal(t, ann.ID+" has left table "+tableID+".\n", admin(0, "free-seat", ann.ID))
	require.Equal(t, ann.ID+" has no seat.\n", admin(0, "free-seat", strings.ToUpper(ann.ID)))
	require.Contains(t, admin(1, "free-seat", "not an id"), "no such user")
	_, err := ann.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
	apptest.Refused(t, err, refusal.NewGamesStopped)

	require.Equal(t, "New games may start.\n", admin(0, "resume-new-games"))
	apptest.Sit(t, nil, ann)
}

func TestAdminFindsATableByItsIDItsCodeOrAPlayersName(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	admin := adminWith(t, "--data-dir", server.Config.Cluster.DataDir)
	require.Equal(t, "No table is waiting or playing.\n", admin(0, "list-tables"))
	const likeAnID = "abcdefghijklmnopqrst"
	ann, robot := apptest.Register(t, server.GRPC, likeAnID), apptest.Program(t, server.GRPC, "Robot")
	playingID := apptest.Sit(t, nil, ann)
	opened, err := robot.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{RoomId: "beginners", Private: true})
	require.NoError(t, err)
	waiting := opened.Table

	listed := admin(0, "list-tables")
	require.Regexp(t, playingID+` +main +playing +public +20\S+Z +`+likeAnID+`, Medium bot, Medium bot, Medium bot\n`, listed)
	require.Regexp(t, waiting.Id+` +beginners +waiting +private +20\S+Z +Robot \(program\)\n`, listed)
	require.NotContains(t, listed, waiting.Code)
	for _, typed := range []string{waiting.Id, strings.ToLower(waiting.Code[:4] + "-" + waiting.Code[4:]), "robot", robot.ID} {
		require.Regexp(t, `^table `+waiting.Id+`, waiting\n.*\nnorth +`+robot.ID+` +Robot`, admin(0, "show-table", typed))
	}
	require.Contains(t, admin(0, "show-table", likeAnID), "table "+playingID+", hand 0")

	require.Equal(t, "Table "+waiting.Id+" is closed, and its seats are free.\n", admin(0, "end-table", waiting.Code))
	require.Contains(t, admin(1, "end-table", "robot"), "Robot has no seat.")
	require.Contains(t, admin(1, "end-table", ids.New()), "no such table")
	require.Contains(t, admin(0, "end-table", likeAnID), "The game at table "+playingID+" is over")
	againID := apptest.Sit(t, nil, ann)
	require.Equal(t, likeAnID+" has left table "+againID+".\n", admin(0, "free-seat", likeAnID))
	require.Equal(t, "Robot has no seat.\n", admin(0, "free-seat", "robot"))
	require.Equal(t, []string{"ACTION_FREE_SEAT " + againID, "ACTION_END_TABLE " + playingID, "ACTION_END_TABLE " + waiting.Id}, acts(t, server))
}

func TestAdminNeedsOnlyOneRoleForAnID(t *testing.T) {
	t.Parallel()
	const secret = "--cluster-secret=0123456789abcdef0123456789abcdef"
	server := apptest.Start(t, secret, "--cluster-listen=127.0.0.1:0")
	only := func(flag string) func(int, ...string) string {
		return adminWith(t, secret, "--data-dir", t.TempDir(), flag, server.Cluster)
	}
	players := apptest.Players(t, server.GRPC, "ann", "bob")
	endedID, freedID := apptest.Sit(t, nil, players[0]), apptest.Sit(t, nil, players[1])

	require.Contains(t, only("--table-addr")(0, "show-table", endedID), "hand 0")
	for range 2 {
		require.Equal(t, "The game is over, and its seats are free.\n", only("--table-addr")(0, "end-table", endedID))
	}
	require.Contains(t, only("--table-addr")(1, "end-table", ids.New()), "no such table")
	require.Contains(t, only("--lobby-addr")(0, "free-seat", players[1].ID), "has left table")
	require.Contains(t, only("--lobby-addr")(0, "free-seat", players[1].ID), "has no seat")
	require.Equal(t, []string{"ACTION_FREE_SEAT " + freedID, "ACTION_END_TABLE " + endedID}, acts(t, server))
}

// acts lists the audit log, the latest first.
func acts(t *testing.T, server *apptest.Server) (acts []string) {
	log, err := clusterv1.NewAccountServiceClient(server.Operator(t, "account")).ShowAuditLog(t.Context(), &clusterv1.ShowAuditLogRequest{})
	require.NoError(t, err)
	for _, entry := range log.GetPage().GetEntries() {
		acts = append(acts, entry.GetAction().String()+" "+entry.GetTableId())
	}
	return acts
}
