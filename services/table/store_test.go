package table

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// neighbours stands in for lobby and rating, and answers for each table as it is told.
type neighbours struct {
	clusterv1.LobbyServiceClient
	clusterv1.RatingServiceClient
	closed, recorded, answers sync.Map // by table id
	draining                  atomic.Bool
}

func (n *neighbours) CloseTable(_ context.Context, r *clusterv1.CloseTableRequest, _ ...grpc.CallOption) (*clusterv1.CloseTableResponse, error) {
	n.closed.Store(r.GetTableId(), r)
	return nil, nil
}

func (n *neighbours) RecordGame(_ context.Context, r *clusterv1.RecordGameRequest, _ ...grpc.CallOption) (*clusterv1.RecordGameResponse, error) {
	if err, ok := n.answers.Load(r.GetResult().GetTableId()); ok {
		return nil, err.(error)
	}
	n.recorded.Store(r.GetResult().GetTableId(), r)
	return nil, nil
}

func (*neighbours) ReportPresence(context.Context, *clusterv1.ReportPresenceRequest, ...grpc.CallOption) (*clusterv1.ReportPresenceResponse, error) {
	return nil, nil
}

func replica(t testing.TB, store *redisstore.Store, n *neighbours) *Service {
	env := role.Env{Log: slog.New(slog.DiscardHandler), Metrics: prometheus.NewRegistry(), Redis: store, Lobby: n, Rating: n, Draining: n.draining.Load}
	s, err := New(t.Context(), env, Options{TablePartitions: 1})
	require.NoError(t, err)
	var running sync.WaitGroup
	running.Go(func() { s.Run(t.Context()) })
	t.Cleanup(running.Wait)
	return s
}

// write commits a story's steps as a replica would that died straight afterwards.
func write(t testing.TB, s *Service, story *story, steps []*step) (tableID string) {
	tableID = story.setup.GetTableId()
	for _, step := range steps {
		committed, err := s.partitions[0].commit(t.Context(), tableID, step, time.Now(), false)
		require.NoError(t, err)
		require.True(t, committed)
	}
	return tableID
}

func currentStory(t testing.TB, people int) *story {
	s := &story{t: t, now: time.Now()}
	s.add(startEntry(people))
	return s
}

func eventually(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, 10*time.Millisecond)
}

// pipe is a stream whose messages the test takes one at a time.
type pipe struct {
	grpc.ServerStream
	ctx      context.Context
	messages chan *tablev1.WatchTableResponse
	ended    chan error
}

func (p *pipe) Context() context.Context { return p.ctx }

func (p *pipe) Send(m *tablev1.WatchTableResponse) error {
	select {
	case p.messages <- m:
		return nil
	case <-p.ctx.Done():
		return p.ctx.Err()
	}
}

// news returns the next message that is not a heartbeat.
func (p *pipe) news(t testing.TB) *tablev1.WatchTableResponse {
	for {
		select {
		case m := <-p.messages:
			if m.GetHeartbeat() == nil {
				return m
			}
		case err := <-p.ended:
			require.FailNow(t, "the stream ended", "%v", err)
		}
	}
}

func as(ctx context.Context, userID string) context.Context {
	return auth.WithCaller(ctx, auth.Caller{UserID: userID})
}

func watchAs(t testing.TB, s *Service, userID, tableID, cursor string) *pipe {
	ctx, cancel := context.WithTimeout(as(t.Context(), userID), 2*time.Minute)
	t.Cleanup(cancel)
	p := &pipe{ctx: ctx, messages: make(chan *tablev1.WatchTableResponse), ended: make(chan error, 1)}
	go func() { p.ended <- s.WatchTable(&tablev1.WatchTableRequest{TableId: tableID, Cursor: cursor}, p) }()
	return p
}

func TestACommitSentTwiceCountsOnce(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &neighbours{}), currentStory(t, 4)
		rival := *story
		story.move(0, nil)
		story.move(1, nil)
		tableID := write(t, s, story, story.steps)
		write(t, s, story, story.steps) // as after lost replies, and with the log further on

		committed, err := s.partitions[0].commit(t.Context(), tableID, rival.move(2, nil), time.Now(), false)
		require.NoError(t, err)
		require.False(t, committed)
		log, err := s.partitions[0].readAll(t.Context(), tableID)
		require.NoError(t, err)
		require.Len(t, log, 3)
	})
}

func TestABotMovesThoughItsReplicaDied(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &neighbours{}), currentStory(t, 1)
		story.move(0, nil)
		tableID := write(t, s, story, story.steps)
		eventually(t, func() bool { return store.LLen(t.Context(), s.partitions[0].log(tableID)).Val() == 5 })
	})
}

func TestAnEntryThatWasNeverPublishedArrivesOnce(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &neighbours{}), currentStory(t, 4)
		tableID := write(t, s, story, story.steps)
		stream := watchAs(t, s, "onlooker", tableID, "")
		stream.news(t)
		write(t, s, story, []*step{story.move(0, nil)})
		stream.news(t)

		encoded, err := story.move(1, nil).entry.encode()
		require.NoError(t, err)
		require.NoError(t, store.RPush(t.Context(), s.partitions[0].log(tableID), encoded).Err())
		require.Equal(t, story.head.String(), stream.news(t).GetCursor())
		write(t, s, story, []*step{story.move(2, nil)})
		require.Equal(t, story.head.String(), stream.news(t).GetCursor())
	})
}

func TestARewoundLogIsAnnouncedByASnapshot(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &neighbours{}), currentStory(t, 4)
		survivor := *story
		story.move(0, nil)
		tableID := write(t, s, story, story.steps)
		stream := watchAs(t, s, "user-north", tableID, "")
		lost := stream.news(t)
		require.Nil(t, lost.GetPrompt())

		// A failover loses north's Ready, and the log grows to the same length again without it.
		encoded, err := survivor.move(1, nil).entry.encode()
		require.NoError(t, err)
		require.NoError(t, store.LSet(t.Context(), s.partitions[0].log(tableID), 1, encoded).Err())
		for _, message := range []*tablev1.WatchTableResponse{stream.news(t), watchAs(t, s, "user-north", tableID, lost.GetCursor()).news(t)} {
			require.True(t, message.GetSnapshot().GetSeats()[1].GetReady())
			require.Equal(t, tablev1.Action_ACTION_READY, message.GetPrompt().GetAction())
		}
	})
}

func TestAStaleCopyRefusesNothing(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &neighbours{}), currentStory(t, 4)
		tableID := write(t, s, story, story.steps)
		_, err := s.changeInPlay(t.Context(), tableID, nil) // an unwatched copy hears nothing
		require.NoError(t, err)
		for _, at := range allSeats {
			write(t, s, story, []*step{story.move(at, nil)})
		}
		prompt := story.prompt(0).message()
		_, err = s.PassCards(as(t.Context(), "user-north"), &tablev1.PassCardsRequest{TableId: tableID, Turn: prompt.GetTurn(), Cards: prompt.GetChoices()[:3]})
		require.NoError(t, err)
	})
}

func TestAStreamThatIsNotReadIsDroppedAndDelaysNobody(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s, story := replica(t, store, &neighbours{}), currentStory(t, 4)
		tableID := write(t, s, story, story.steps)
		slow, quick := watchAs(t, s, "slow", tableID, ""), watchAs(t, s, "quick", tableID, "")
		slow.news(t)
		quick.news(t)
		for range 2*maxBehind + 2 {
			write(t, s, story, []*step{story.add(resumeEntry(time.Now().Add(time.Hour)))})
			require.Equal(t, story.head.String(), quick.news(t).GetCursor())
		}
		for {
			select {
			case <-slow.messages:
			case err := <-slow.ended:
				require.ErrorIs(t, err, errTooSlow)
				return
			}
		}
	})
}

func TestTheLogOfANewerVersionIsLeftUntouched(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s := replica(t, store, &neighbours{})
		unknownAct, err := entry{&storedv1.LogEntry{Act: 99}, 1}.encode()
		require.NoError(t, err)
		for _, newer := range []string{"\x02whatever comes next", string(unknownAct)} {
			story := currentStory(t, 4)
			tableID := write(t, s, story, story.steps)
			stream := watchAs(t, s, "user-north", tableID, "")
			stream.news(t)
			key := s.partitions[0].log(tableID)
			require.NoError(t, store.RPush(t.Context(), key, newer).Err())

			_, err := s.Ready(as(t.Context(), "user-north"), &tablev1.ReadyRequest{TableId: tableID})
			require.ErrorContains(t, err, "newer version")
			require.Nil(t, refusal.Info(err), "it is no fault of the player's")
			require.ErrorIs(t, <-stream.ended, errUnreadable)
			require.EqualValues(t, 2, store.LLen(t.Context(), key).Val())
		}
	})
}

func TestTheOutboxKeepsAResultUntilItIsTaken(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		ctx, n := t.Context(), &neighbours{}
		s := replica(t, store, n)
		p := s.partitions[0]
		finish := func(answer error) string {
			story := &story{t: t, now: time.Now().Add(time.Hour)} // no clock runs out while it is written
			story.add(startEntry(4))
			story.playUntil(spectator)
			n.answers.Store(story.setup.GetTableId(), answer)
			return write(t, s, story, story.steps)
		}
		has := func(m *sync.Map, tableID string) func() bool {
			return func() bool { _, ok := m.Load(tableID); return ok }
		}
		expires := func(tableID string) func() bool {
			return func() bool { return store.PTTL(ctx, p.log(tableID)).Val() > 0 }
		}
		refused, delayed := finish(refusal.BadRequest.New("Never.")), finish(errors.New("rating is down"))

		eventually(t, has(&n.closed, delayed))
		eventually(t, func() bool {
			return s.measure(ctx) == nil && testutil.ToFloat64(s.metrics.setAside) == 1 && testutil.ToFloat64(s.metrics.outboxAge) > 0
		})
		require.False(t, expires(delayed)())
		n.answers.Delete(delayed)
		eventually(t, expires(delayed))
		require.True(t, has(&n.recorded, delayed)())
		eventually(t, func() bool { return s.measure(ctx) == nil && testutil.ToFloat64(s.metrics.outboxAge) == 0 })
		require.False(t, expires(refused)())

		n.answers.Delete(refused) // a later version takes it, when its next try comes
		require.NoError(t, store.ZAdd(ctx, p.schedules[ratingOutbox], redis.Z{Member: refused, Score: 1}).Err())
		eventually(t, expires(refused))
		require.ElementsMatch(t, []string{store.Key(partitionsKey), p.log(refused), p.log(delayed)}, store.Keys(ctx, store.Key("*")).Val())
	})
}

func TestAnotherNumberOfPartitionsIsRefused(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		require.NoError(t, agreeOnPartitions(t.Context(), store, 32))
		require.NoError(t, agreeOnPartitions(t.Context(), store, 32))
		require.ErrorContains(t, agreeOnPartitions(t.Context(), store, 16), fmt.Sprint("--table-partitions ", 32))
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
		require.Equal(t, partitionNumber(tableID, 1024), options.PartitionOf(binary), methods.Get(i).Name())
	}
}
