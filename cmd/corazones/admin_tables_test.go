package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func TestAdminRepairsTheLobby(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	admin := func(want int, args ...string) string {
		t.Helper()
		var out strings.Builder
		args = append([]string{"admin", "--data-dir", server.Config.Cluster.DataDir}, args...)
		require.Equal(t, want, run(t.Context(), args, &console{in: strings.NewReader(""), out: &out, err: &out}), out.String())
		return out.String()
	}
	ann := apptest.Register(t, server.GRPC, "ann")
	tableID := apptest.Sit(t, nil, ann)

	require.Equal(t, "New games are stopped until resume-new-games. Still in play: 1.\n", admin(0, "stop-new-games"))
	require.Equal(t, ann.ID+" has left table "+tableID+".\n", admin(0, "free-seat", ann.ID))
	require.Equal(t, ann.ID+" has no seat.\n", admin(0, "free-seat", strings.ToUpper(ann.ID)))
	require.Contains(t, admin(usageStatus, "free-seat", "not an id"), "give the user's id")
	_, err := ann.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
	apptest.Refused(t, err, refusal.NewGamesStopped)

	require.Equal(t, "New games may start.\n", admin(0, "resume-new-games"))
	apptest.Sit(t, nil, ann)
}
