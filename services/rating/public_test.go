package rating_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func TestAVisitorSeesAPublicGameIfTheyCouldRegister(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		registration, code string
		want               refusal.Reason
	}{
		{"open", "", refusal.Reason{}},
		{"code", "open sesame", refusal.Reason{}},
		{"code", "", refusal.BadToken},
		{"code", "wrong", refusal.BadRegistrationCode},
		{"closed", "", refusal.BadToken},
	} {
		args := []string{"--registration=" + test.registration}
		if test.registration == "code" {
			args = append(args, "--registration-code=open sesame")
		}
		c := join(t, apptest.Start(t, args...), 0)
		// Its bots have no id, and nor has a visitor.
		private := practice(ids.New(), gamev1.BotLevel_BOT_LEVEL_EASY, 1)
		private.Private = true
		public := c.record(practice(ids.New(), gamev1.BotLevel_BOT_LEVEL_EASY, 1))

		found, err := c.GetGame(t.Context(), &ratingv1.GetGameRequest{TableId: public, RegistrationCode: test.code})
		apptest.Refused(t, err, test.want)
		if err == nil {
			require.Equal(t, public, found.GetGame().GetTableId())
			test.want = refusal.BadToken
		}
		for _, tableID := range []string{c.record(private), ids.New()} {
			_, err = c.GetGame(t.Context(), &ratingv1.GetGameRequest{TableId: tableID, RegistrationCode: test.code})
			apptest.Refused(t, err, test.want)
		}
	}
}

// AdmitVisitor answers as the first release does.
func (*directory) AdmitVisitor(context.Context, *clusterv1.AdmitVisitorRequest, ...grpc.CallOption) (*clusterv1.AdmitVisitorResponse, error) {
	return nil, status.Error(codes.Unimplemented, "unknown method AdmitVisitor")
}

func TestAnAccountServiceOfTheFirstReleaseAdmitsNoVisitor(t *testing.T) {
	t.Parallel()
	storetest.EachSQL(t, func(t *testing.T, db *sqlstore.DB) {
		service, result := openAlone(t, db, new(directory), 1), rated(strangers(ids.New())...)
		service.record(t, result)
		_, err := service.GetGame(t.Context(), &ratingv1.GetGameRequest{TableId: result.GetTableId()})
		apptest.Refused(t, err, refusal.BadToken)
	})
}

// storeAsTheFirstRelease runs that release's statements.
func storeAsTheFirstRelease(t *testing.T, db *sqlstore.DB, r *clusterv1.GameResult) {
	summary, err := proto.Marshal(&ratingv1.Game{
		TableId: r.GetTableId(), Players: r.GetPlayers(), Standings: r.GetStandings(), Reason: r.GetReason(), Private: r.GetPrivate(), EndTime: r.GetEndTime(),
	})
	require.NoError(t, err)
	_, err = db.ExecContext(t.Context(), `INSERT INTO rating_games (table_id, format, summary, hands) VALUES ($1, 1, $2, $3)`, r.GetTableId(), summary, []byte{})
	require.NoError(t, err)
	for _, p := range r.GetPlayers() {
		_, err = db.ExecContext(t.Context(), `INSERT INTO rating_seats (user_id, end_time, table_id, private) VALUES ($1, $2, $3, $4)`,
			p.GetUserId(), r.GetEndTime().AsTime().UnixMilli(), r.GetTableId(), r.GetPrivate())
		require.NoError(t, err)
	}
}

func TestTheLatestGamesArePublicAndFinishedWhoeverStoredThem(t *testing.T) {
	t.Parallel()
	storetest.EachSQL(t, func(t *testing.T, db *sqlstore.DB) {
		service := openAlone(t, db, new(directory), 1)
		var want []string
		for i := range 24 {
			result := ago(rated(strangers(ids.New())...), time.Duration(i)*time.Hour)
			switch i / 2 % 4 {
			case 0, 1:
				result.Rated, result.Reason = false, gamev1.EndReason_END_REASON_ABANDONED
			case 2:
				result.Private = true
			default:
				want = append(want, result.GetTableId())
			}
			if i%2 == 0 {
				storeAsTheFirstRelease(t, db, result)
			} else {
				service.record(t, result)
			}
		}
		for _, size := range []int32{1, 2, 3} {
			var listed []string
			for req, more := (&ratingv1.ListLatestGamesRequest{PageSize: size}), true; more; more = req.GetPageToken() != "" {
				page, err := service.ListLatestGames(t.Context(), req)
				require.NoError(t, err)
				require.Len(t, page.GetGames(), int(size))
				for _, game := range page.GetGames() {
					require.NotEmpty(t, game.GetPlayers()[0].GetName())
					listed = append(listed, game.GetTableId())
				}
				req.PageToken = page.GetNextPageToken()
			}
			require.Equal(t, want, listed)
		}
	})
}
