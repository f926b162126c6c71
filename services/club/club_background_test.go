package club_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

func TestClubTidiesUpUnasked(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		today, db, players := dailyToday(), clubDB(t, server), apptest.Players(t, server.GRPC, "gone", "idle", "prompt")
		gone, idle, prompt := players[0], players[1], players[2]
		clubOf(t, gone)
		kept := clubOf(t, idle, gone)
		clubDeleteAccount(t, gone)
		overdueID := dailyPlay(t, idle)
		dailyPlay(t, prompt)
		clubExec(t, db, `UPDATE club_users SET check_time = 0`)
		clubExec(t, db, `UPDATE club_daily_tries SET day = day - 2 WHERE user_id = $1`, idle.ID)
		clubExec(t, db, `INSERT INTO club_daily_tries (user_id, day, table_id, guest, state) VALUES ($1, $2, $3, FALSE, 1)`, idle.ID, today-3, ids.New())

		server = clubRestart(t, server)
		idle, prompt = idle.At(t, server.GRPC), prompt.At(t, server.GRPC)
		apptest.Eventually(t, func() error {
			var clubs, members int
			err := db.QueryRowContext(t.Context(), `SELECT COUNT(*), SUM(member_count) FROM club_clubs`).Scan(&clubs, &members)
			if err == nil && (clubs != 1 || members != 1) {
				err = fmt.Errorf("%d clubs have %d members", clubs, members)
			}
			return err
		})
		require.Equal(t, []string{"idle OWNER"}, clubRoster(t, idle, kept))

		dailyAwait(t, idle, dailyDate(today-3), tournamentv1.DailyState_DAILY_STATE_GIVEN_UP) // Redis has no such game
		dailyAwait(t, idle, dailyDate(today-2), tournamentv1.DailyState_DAILY_STATE_GIVEN_UP)
		require.Equal(t, gamev1.EndReason_END_REASON_CANCELLED, idle.Game(t, overdueID).Reason)
		require.Equal(t, tournamentv1.DailyState_DAILY_STATE_PLAYING, dailyGet(t, prompt, "").OwnState)
		log, err := clubOperator(t, server).ShowAuditLog(t.Context(), &clusterv1.ShowAuditLogRequest{})
		require.NoError(t, err)
		require.Empty(t, log.Page.Entries)
	})
}
