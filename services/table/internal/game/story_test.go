package game

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

const turn = 30 * time.Second

var nobody time.Time

// story is a game with no store and a clock that the test turns.
type story struct {
	Game
	t      testing.TB
	now    time.Time
	outage time.Time
	steps  []*Step
}

// newStory starts a game of so many people, from north, and bots.
func newStory(t testing.TB, people int, changes ...func(*clusterv1.GameSetup)) *story {
	s, first := &story{t: t, now: time.UnixMilli(1_700_000_000_000)}, startEntry(people)
	for _, change := range changes {
		change(first.GetSetup())
	}
	s.add(first)
	return s
}

func user(at engine.Seat) string { return fmt.Sprint("user-", at) }

func private(setup *clusterv1.GameSetup) { setup.Code = "ABCD2345" }
func unrated(setup *clusterv1.GameSetup) { setup.Rateable = false }
func untimed(setup *clusterv1.GameSetup) { setup.Untimed = true }

func startEntry(people int) *storedv1.LogEntry {
	setup := &clusterv1.GameSetup{TableId: ids.New(), TurnTime: durationpb.New(turn), Rateable: true}
	for _, at := range allSeats {
		player := &gamev1.Player{Seat: convert.Seat(at), BotLevel: gamev1.BotLevel_BOT_LEVEL_MEDIUM}
		if int(at) < people {
			player = &gamev1.Player{Seat: convert.Seat(at), UserId: user(at), Name: at.String()}
		}
		setup.Players = append(setup.Players, player)
	}
	return &storedv1.LogEntry{Act: storedv1.Act_ACT_START, Setup: setup, Seed: bytes.Repeat([]byte("seed"), 8)}
}

func (s *story) add(e *storedv1.LogEntry) *Step {
	s.t.Helper()
	e.Time = s.now.UnixMilli()
	next, err := s.Next(Entry{e, rand.Uint64()})
	require.NoError(s.t, err)
	s.Game, s.steps = next.Game, append(s.steps, next)
	return next
}

// withCards gives a move random legal cards, or the lowest.
func (s *story) withCards(e *storedv1.LogEntry, random *rand.Rand) *storedv1.LogEntry {
	choices := s.play.Choices(engine.Seat(e.GetSeat()))
	for range map[storedv1.Act]int{storedv1.Act_ACT_PASS: 3, storedv1.Act_ACT_PLAY: 1}[e.GetAct()] {
		card := choices.Lowest()
		if random != nil {
			card = choices.Nth(random.IntN(choices.Len()))
		}
		e.Cards |= uint64(engine.CardsOf(card))
		choices &^= engine.CardsOf(card)
	}
	return e
}

// move makes a person's move.
func (s *story) move(at engine.Seat, random *rand.Rand) *Step {
	e := s.withCards(s.moveEntry(at, byPerson), random)
	if !s.dealt && random != nil {
		e.Cut = []byte{byte(random.Uint32())}
	}
	return s.add(e)
}

// playUntil has bots and every person but the idle one move at once, until the idle one must act.
func (s *story) playUntil(idle engine.Seat) {
	for !s.Ended() {
		if move := s.BotMove(); move != nil {
			s.add(s.withCards(move, nil))
			continue
		}
		moved := false
		for _, at := range allSeats {
			if at != idle && s.seats[at].inPerson() && s.awaits(at) {
				s.move(at, nil)
				moved = true
			}
		}
		if !moved {
			return
		}
	}
}

// playOn has everybody who is there move at once, until done.
func (s *story) playOn(done func() bool) {
	for !done() {
		if move := s.BotMove(); move != nil {
			s.add(s.withCards(move, nil))
		} else {
			at, ok := s.awaited(true)
			require.True(s.t, ok, "the game has stopped")
			s.move(at, nil)
		}
	}
}

func (s *story) playToHand(number int) {
	s.playOn(func() bool { return s.dealt && s.play.HandNumber() == number })
}

// goAway lets a seat's clock run out until its player is away.
func (s *story) goAway(at engine.Seat) {
	for s.seats[at].status != away {
		s.playUntil(at)
		s.wait(s.deadline.Sub(s.now), s.now.Add(-turn))
	}
}

// do commits what a request has decided.
func (s *story) do(e *storedv1.LogEntry, err error) *Step {
	s.t.Helper()
	require.NoError(s.t, err)
	return s.add(e)
}

func (s *story) leave(seats ...engine.Seat) {
	for _, at := range seats {
		s.add(s.Leave(user(at)))
	}
}

func (s *story) result() *clusterv1.GameResult {
	_, result, err := Record(s.log())
	require.NoError(s.t, err)
	return result
}

// wait turns the clock, and commits what a replica with a player since attended finds due.
func (s *story) wait(d time.Duration, attended time.Time) storedv1.Act {
	s.now = s.now.Add(d)
	e := s.Elapse(s.now, attended, s.outage)
	if e != nil {
		s.add(s.withCards(e, nil))
	}
	return e.GetAct()
}

func (s *story) log() (log []Entry) {
	for _, step := range s.steps {
		log = append(log, step.Entry)
	}
	return log
}
