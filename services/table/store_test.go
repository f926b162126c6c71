package table

import (
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/services/table/internal/game"
	"github.com/corazones-online/corazones/services/table/internal/gamelog"
)

func TestACommitSentTwiceCountsOnce(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &otherRoles{}), currentStory(t, 4)
		rival := *story
		story.move(0)
		story.move(1)
		tableID := write(t, s, story, story.steps)
		write(t, s, story, story.steps) // as after lost replies, and with the log further on

		committed, err := s.store.Commit(t.Context(), tableID, rival.move(2))
		require.NoError(t, err)
		require.False(t, committed)
		log, err := s.store.Read(t.Context(), tableID)
		require.NoError(t, err)
		require.Len(t, log, 3)
	})
}

func TestACommitThatFollowsALostEntryIsRefused(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &otherRoles{}), currentStory(t, 4)
		lost := *story
		lost.move(0)
		tableID := write(t, s, story, []*game.Step{story.steps[0], story.move(1)})

		committed, err := s.store.Commit(t.Context(), tableID, lost.move(2))
		require.NoError(t, err)
		require.False(t, committed, "the log is as long as the writer thinks, but has another history")
	})
}

func TestABotMovesThoughItsReplicaDied(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &otherRoles{}), currentStory(t, 1)
		story.move(0)
		tableID := write(t, s, story, story.steps)
		eventually(t, func() bool { return store.LLen(t.Context(), logKey(store, tableID)).Val() == 5 })
	})
}

func TestAnEntryThatWasNeverPublishedArrivesOnce(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &otherRoles{}), currentStory(t, 4)
		tableID := write(t, s, story, story.steps)
		stream := watchAs(t, s, "onlooker", tableID, "")
		stream.news(t)
		write(t, s, story, []*game.Step{story.move(0)})
		stream.news(t)

		encoded := stored(t, story.move(1).Entry)
		require.NoError(t, store.RPush(t.Context(), logKey(store, tableID), encoded).Err())
		require.Equal(t, story.Head.String(), stream.news(t).GetCursor())
		write(t, s, story, []*game.Step{story.move(2)})
		require.Equal(t, story.Head.String(), stream.news(t).GetCursor())
	})
}

func TestARewoundLogIsAnnouncedByASnapshot(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &otherRoles{}), currentStory(t, 4)
		survivor := *story
		story.move(0)
		tableID := write(t, s, story, story.steps)
		stream := watchAs(t, s, "user-north", tableID, "")
		lost := stream.news(t)
		require.Nil(t, lost.GetPrompt())

		// A failover loses north's Ready, and the log grows to the same length again without it.
		encoded := stored(t, survivor.move(1).Entry)
		require.NoError(t, store.LSet(t.Context(), logKey(store, tableID), 1, encoded).Err())
		for _, message := range []*tablev1.WatchTableResponse{stream.news(t), watchAs(t, s, "user-north", tableID, lost.GetCursor()).news(t)} {
			require.True(t, message.GetSnapshot().GetSeats()[1].GetReady())
			require.Equal(t, tablev1.Action_ACTION_READY, message.GetPrompt().GetAction())
		}
	})
}

func TestAStaleCopyRefusesNothing(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &otherRoles{}), currentStory(t, 4)
		tableID := write(t, s, story, story.steps)
		_, err := clusterService{Service: s}.changeInPlay(t.Context(), tableID, nil) // an unwatched copy hears nothing
		require.NoError(t, err)
		for at := range game.Spectator {
			write(t, s, story, []*game.Step{story.move(at)})
		}
		prompt := story.Prompt(0).Message()
		_, err = s.PassCards(as(t.Context(), "user-north"), &tablev1.PassCardsRequest{TableId: tableID, Turn: prompt.GetTurn(), Cards: prompt.GetChoices()[:3]})
		require.NoError(t, err)
	})
}

func TestAStreamThatIsNotReadIsDroppedAndDelaysNobody(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &otherRoles{}), longStory(t)
		tableID := write(t, s, story, story.steps[:5])
		slow, quick := watchAs(t, s, "slow", tableID, ""), watchAs(t, s, "quick", tableID, "")
		slow.news(t)
		quick.news(t)

		// The slow stream is stuck in the sending of the first move, with nothing else in hand. Each move is a call,
		// which could not return if the table waited for that stream.
		const queued = 256
		for i, step := range story.steps[5:][:1+queued+1] {
			require.NoError(t, call(t.Context(), s, step))
			require.NotNil(t, quick.news(t).GetUpdate())
			if i == 0 {
				eventually(t, slow.sendingUpdate.Load)
			}
		}
		cursor := slow.news(t).GetCursor()
		select {
		case err := <-slow.ended:
			require.True(t, refusal.TooSlow.Matches(err), err)
		case message := <-slow.messages:
			require.FailNow(t, "the table kept the messages of a stream that nobody read", "%v", message)
		}

		resumed := watchAs(t, s, "slow", tableID, cursor)
		for range queued + 1 {
			require.NotNil(t, resumed.news(t).GetUpdate())
		}
	})
}

func TestTheLogOfANewerVersionIsLeftUntouched(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s := replica(t, store, &otherRoles{})
		unknownAct := stored(t, game.Entry{LogEntry: &storedv1.LogEntry{Act: 99}, Token: 1})
		for _, newer := range []string{string(rune(format.Latest+1)) + "whatever comes next", string(unknownAct)} {
			story := currentStory(t, 4)
			tableID := write(t, s, story, story.steps)
			stream := watchAs(t, s, "user-north", tableID, "")
			stream.news(t)
			key := logKey(store, tableID)
			require.NoError(t, store.RPush(t.Context(), key, newer).Err())

			_, err := s.Ready(as(t.Context(), "user-north"), &tablev1.ReadyRequest{TableId: tableID})
			require.ErrorContains(t, err, "newer version")
			require.Nil(t, refusal.Info(err), "it is no fault of the player's")
			require.ErrorIs(t, <-stream.ended, game.ErrUnreadable)
			require.EqualValues(t, 2, store.LLen(t.Context(), key).Val())
		}
	})
}

func TestEveryRequestIsRoutedToItsTablesPartition(t *testing.T) {
	tableID, options := ids.New(), Options{TablePartitions: 1024}
	methods := tablev1.File_corazones_table_v1_table_proto.Services().Get(0).Methods()
	for i := range methods.Len() {
		request := dynamicpb.NewMessage(methods.Get(i).Input())
		request.Set(request.Descriptor().Fields().ByName("table_id"), protoreflect.ValueOfString(tableID))
		binary, err := proto.Marshal(request)
		require.NoError(t, err)
		require.Equal(t, gamelog.PartitionOf(tableID, 1024), options.PartitionOf(binary), methods.Get(i).Name())
	}
}
