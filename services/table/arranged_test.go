package table

import (
	"context"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

var roundSeed = engine.Seed{9}

// duplicateSetup is one hand for so many people, as club would arrange it.
func duplicateSetup(people int) *clusterv1.GameSetup {
	s := setupFor(people)
	s.Rateable, s.Stakes, s.ToldRoles = false, clusterv1.Stakes_STAKES_UNRATED, []string{"club", "lobby"}
	s.MissingPlayer, s.Secrecy = clusterv1.MissingPlayer_MISSING_PLAYER_IS_NOT_WAITED_FOR, clusterv1.Secrecy_SECRECY_SEALED
	s.Rules, s.Occasion = &gamev1.Rules{HandCount: 1}, &gamev1.Occasion{TournamentId: "cup", Round: 1}
	s.Seed, s.Strict, s.RepeatableBots = roundSeed[:], true, true
	return s
}

func (*otherRoles) CheckTable(context.Context, *clusterv1.CheckTableRequest, ...grpc.CallOption) (*clusterv1.CheckTableResponse, error) {
	return &clusterv1.CheckTableResponse{}, nil
}

func TestGamesThatNobodyComesToArePlayedOutAlikeAndCounted(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		n := &otherRoles{}
		var tableIDs []string
		for _, s := range []*Service{replica(t, store, n), replica(t, store, n)} {
			setup := duplicateSetup(2)
			setup.TurnTime = durationpb.New(100 * time.Millisecond)
			setup.Players[2].BotLevel, setup.Players[3].BotLevel = gamev1.BotLevel_BOT_LEVEL_EASY, gamev1.BotLevel_BOT_LEVEL_EASY
			require.NoError(t, submit(t, s, 2, setup))
			tableIDs = append(tableIDs, setup.GetTableId())
		}
		var hands []*gamev1.HandRecord
		for _, tableID := range tableIDs {
			eventually(t, func() bool { return store.PTTL(t.Context(), logKey(store, tableID)).Val() > 0 })
			counted, _ := n.counted.Load(tableID)
			require.EqualValues(t, 2, counted.(*clusterv1.CountResultRequest).GetVersion())
			result := counted.(*clusterv1.CountResultRequest).GetResult()
			require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, result.GetReason())
			require.Equal(t, roundSeed[:], result.GetSeed())
			require.True(t, result.GetStandings()[0].GetForfeited() && result.GetStandings()[1].GetForfeited())
			hands = append(hands, result.GetHands()...)
		}
		require.True(t, proto.Equal(hands[0], hands[1]), "%v", hands)
	})
}

func TestAResultThatClubRefusesIsSetAside(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		n, setup := &otherRoles{}, duplicateSetup(4)
		s := replica(t, store, n)
		n.answers.Store(setup.GetTableId(), error(refusal.BadRequest.New("Never.")))
		require.NoError(t, submit(t, s, 2, setup))
		_, err := clusterService{Service: s}.CancelGame(t.Context(), &clusterv1.CancelGameRequest{TableId: setup.GetTableId(), CallerRecords: true})
		require.NoError(t, err)
		eventually(t, func() bool { return s.gauges.measure(t.Context()) == nil && testutil.ToFloat64(s.gauges.setAside) == 1 })
	})
}

func TestASealedGameExistsOnlyToThoseWhoPlayIt(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, setup := replica(t, store, &otherRoles{}), duplicateSetup(4)
		ctx, tableID, cluster := t.Context(), setup.GetTableId(), clusterService{Service: s}
		refused := func(p *pipe) {
			for {
				select {
				case m := <-p.messages:
					require.Empty(t, m.GetCursor(), "only a heartbeat from before the start")
				case err := <-p.ended:
					require.True(t, refusal.NoSuchTable.Matches(err), err)
					return
				}
			}
		}
		early := watchAs(t, s, "onlooker", tableID, "")
		require.NotNil(t, (<-early.messages).GetHeartbeat())
		require.NoError(t, submit(t, s, 2, setup))
		refused(early)

		leaver := watchAs(t, s, "user-north", tableID, "")
		first := leaver.news(t)
		require.True(t, first.GetSnapshot().GetSealed())
		_, err := cluster.ForfeitSeat(ctx, &clusterv1.ForfeitSeatRequest{TableId: tableID, UserId: "user-north"})
		require.NoError(t, err)
		require.NotNil(t, leaver.news(t).GetUpdate().GetEvents()[0].GetSeatChanged())
		refused(leaver)

		_, err = cluster.CancelGame(ctx, &clusterv1.CancelGameRequest{TableId: tableID, CallerRecords: true})
		require.NoError(t, err)
		for _, userID := range []string{"onlooker", "user-north"} {
			refused(watchAs(t, s, userID, tableID, first.GetCursor()))
			_, err = s.Ready(as(ctx, userID), &tablev1.ReadyRequest{TableId: tableID})
			require.True(t, refusal.NoSuchTable.Matches(err), err)
		}
		shown, err := cluster.ShowGame(ctx, &clusterv1.ShowGameRequest{TableId: tableID})
		require.NoError(t, err)
		for _, snapshot := range []*tablev1.Snapshot{shown.GetSnapshot(), watchAs(t, s, "user-east", tableID, "").news(t).GetSnapshot()} {
			require.NotNil(t, snapshot.GetResult())
			require.Empty(t, snapshot.GetResult().GetSeed())
		}
	})
}
