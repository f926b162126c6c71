package table

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

// story is a game that is played beside the service, as another replica would play it.
type story struct {
	*game.Game
	t     testing.TB
	now   time.Time
	steps []*game.Step
}

// setupFor seats so many people, from north, and bots.
func setupFor(people int) *clusterv1.GameSetup {
	setup := &clusterv1.GameSetup{TableId: ids.New(), TurnTime: durationpb.New(5 * time.Minute), Rateable: true}
	for at := range game.Spectator {
		player := &gamev1.Player{Seat: convert.Seat(at), BotLevel: gamev1.BotLevel_BOT_LEVEL_MEDIUM}
		if int(at) < people {
			player = &gamev1.Player{Seat: convert.Seat(at), UserId: fmt.Sprint("user-", at)}
		}
		setup.Players = append(setup.Players, player)
	}
	return setup
}

func newStory(t testing.TB, now time.Time, setup *clusterv1.GameSetup) *story {
	first, err := game.Start(setup, engine.Seed{1})
	require.NoError(t, err)
	s := &story{Game: &game.Game{}, t: t, now: now}
	s.add(first)
	return s
}

func currentStory(t testing.TB, people int) *story { return newStory(t, time.Now(), setupFor(people)) }

// longStory is a whole game of four people to 200.
func longStory(t testing.TB) *story {
	setup := setupFor(4)
	setup.Rules = &gamev1.Rules{TargetScore: 200}
	s := newStory(t, time.Now(), setup)
	s.finish()
	return s
}

func (s *story) add(e *storedv1.LogEntry) *game.Step {
	e.Time = s.now.UnixMilli()
	step, err := s.Next(game.Entry{LogEntry: e, Token: rand.Uint64()})
	require.NoError(s.t, err)
	s.Game, s.steps = &step.Game, append(s.steps, step)
	return step
}

// move answers a person's prompt with their lowest cards.
func (s *story) move(at engine.Seat) *game.Step {
	prompt := s.Prompt(at).Message()
	if prompt.GetAction() == tablev1.Action_ACTION_READY {
		return s.add(s.Ready(at, nil))
	}
	act, count := storedv1.Act_ACT_PLAY, 1
	if prompt.GetAction() == tablev1.Action_ACTION_PASS {
		act, count = storedv1.Act_ACT_PASS, 3
	}
	cards, err := convert.EngineCards(prompt.GetChoices()[:count])
	require.NoError(s.t, err)
	e, err := s.Answer(at, prompt.GetTurn(), act, cards)
	require.NoError(s.t, err)
	return s.add(e)
}

// finish plays a game of four people to its end.
func (s *story) finish() {
	for at := engine.North; !s.Ended(); at = (at + 1) % game.Spectator {
		if s.Prompt(at).Message() != nil {
			s.move(at)
		}
	}
}

// write commits a story's steps as a replica would that died straight afterwards.
func write(t testing.TB, s *Service, story *story, steps []*game.Step) (tableID string) {
	tableID = story.Setup.GetTableId()
	for _, step := range steps {
		committed, err := s.store.Commit(t.Context(), tableID, step)
		require.NoError(t, err)
		require.True(t, committed)
	}
	return tableID
}

// call makes a step's pass or play as its player would.
func call(ctx context.Context, s *Service, step *game.Step) (err error) {
	ctx = as(ctx, step.Setup.GetPlayers()[step.Entry.GetSeat()].GetUserId())
	if cards := convert.Cards(engine.Cards(step.Entry.GetCards())); len(cards) == 1 {
		_, err = s.PlayCard(ctx, &tablev1.PlayCardRequest{TableId: step.Setup.GetTableId(), Card: cards[0]})
	} else {
		_, err = s.PassCards(ctx, &tablev1.PassCardsRequest{TableId: step.Setup.GetTableId(), Cards: cards})
	}
	return err
}

// logKey and stored spell out format 1, so that a test can do to a log what no replica would.
func logKey(store *redisstore.Store, tableID string) string {
	return store.Key("table:{t0}:log:" + tableID)
}

func stored(t testing.TB, e game.Entry) []byte {
	encoded, err := proto.MarshalOptions{}.MarshalAppend(binary.BigEndian.AppendUint64([]byte{1}, e.Token), e.LogEntry)
	require.NoError(t, err)
	return encoded
}
