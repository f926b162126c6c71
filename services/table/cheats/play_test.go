package cheats

import (
	"crypto/sha256"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

const turnTime = 30 * time.Second

// deed is what a person does when they are prompted.
type deed int

const (
	answer deed = iota
	answerBadly
	answerWithHint
	stall // use the whole clock and every pause, and then answer
	idle
	leave
)

// moment is what a person knows when they are prompted.
type moment struct {
	engine.View
	dealt           bool
	moves, botMoves int
	alone           bool // every other person has left
}

func (m moment) losing() bool {
	return m.Totals[m.Seat] >= 26 && m.Totals[m.Seat] == slices.Max(m.Totals[:])
}

type habit func(moment) deed

// player is a person, who plays like a bot of some level when they do play. Without a habit it is that bot.
type player struct {
	id       string
	level    bot.Level
	habit    habit
	weakened bool // an expert that the server has no core for
}

type table struct {
	*game.Game
	t               *testing.T
	players         [4]player
	moves, botMoves [4]int
	log             []game.Entry
	now             time.Time
}

// play plays the game that has the numbered deals, and returns its result.
func play(t *testing.T, deals int, players [4]player) *clusterv1.GameResult {
	setup := &clusterv1.GameSetup{TableId: ids.New(), TurnTime: durationpb.New(turnTime), Rateable: true, Code: "ABCD2345"}
	for at, p := range players {
		seated := &gamev1.Player{Seat: convert.Seat(engine.Seat(at)), UserId: p.id}
		if p.habit == nil {
			seated.BotLevel = gamev1.BotLevel(p.level)
		}
		setup.Players = append(setup.Players, seated)
	}
	s := &table{Game: &game.Game{}, t: t, players: players, now: time.Now().Add(-24 * time.Hour)}
	s.add(game.Start(setup, sha256.Sum256([]byte(strconv.Itoa(deals)))))
	for !s.Ended() {
		if move := s.BotMove(); move != nil {
			s.moveForSeat(move)
		} else if !slices.ContainsFunc([]engine.Seat{engine.West, engine.South, engine.East, engine.North}, s.act) {
			s.letTimePass()
		}
	}
	_, result, err := game.Record(s.log)
	require.NoError(t, err)
	return result
}

func (s *table) add(e *storedv1.LogEntry, err error) {
	if require.NoError(s.t, err); e == nil {
		return
	}
	e.Time = s.now.UnixMilli()
	step, err := s.Next(game.Entry{LogEntry: e, Token: uint64(len(s.log))})
	require.NoError(s.t, err)
	s.Game, s.log = &step.Game, append(s.log, step.Entry)
	if e.GetCards() != 0 {
		s.moves[e.GetSeat()]++
	}
}

// act lets a person do what they do about their prompt, and reports whether that was anything.
func (s *table) act(at engine.Seat) bool {
	p, prompt := s.players[at], s.Prompt(s.SeatOf(s.players[at].id)).Message()
	if prompt == nil {
		return false
	}
	m := moment{dealt: s.Turn.Entries > 1, moves: s.moves[at], botMoves: s.botMoves[at], alone: len(s.Status().GetLeftIds()) == 3}
	if m.dealt {
		m.View = s.View(at)
	}
	level := p.level
	switch chosen := p.habit(m); {
	case chosen == idle:
		return false
	case chosen == leave:
		s.add(s.Leave(p.id), nil)
		return true
	case prompt.GetAction() == tablev1.Action_ACTION_READY:
		s.add(s.Ready(at, nil), nil)
		return true
	case chosen == answerBadly:
		level = bot.Easy
	case chosen == answerWithHint:
		s.add(s.Hint(at))
		level = bot.Medium // better than their own play, and far quicker than the expert
	case chosen == stall:
		s.now = prompt.GetDeadline().AsTime().Add(-time.Millisecond)
		if pause, err := s.Pause(at); err == nil {
			s.add(pause, nil)
			s.letTimePass()
		}
	}
	act := storedv1.Act_ACT_PLAY
	if prompt.GetAction() == tablev1.Action_ACTION_PASS {
		act = storedv1.Act_ACT_PASS
	}
	s.add(s.Answer(at, prompt.GetTurn(), act, s.choose(at, level)))
	return true
}

func (s *table) letTimePass() {
	var attended time.Time
	if slices.ContainsFunc(s.players[:], func(p player) bool { return s.IsPlaying(p.id) }) {
		attended = s.now.Add(-time.Hour)
	}
	if s.now = s.FallbackTime(s.now); !s.Alarm(attended).IsZero() {
		s.now = s.Alarm(attended)
	}
	s.moveForSeat(s.Elapse(s.now, attended, time.Time{}))
}

// moveForSeat commits an entry that no person made, with a bot's cards if it needs any.
func (s *table) moveForSeat(e *storedv1.LogEntry) {
	if at := engine.Seat(e.GetSeat()); e.GetAct() == storedv1.Act_ACT_PASS || e.GetAct() == storedv1.Act_ACT_PLAY {
		e.Cards, e.Weakened = uint64(s.choose(at, bot.Medium)), s.players[at].weakened && s.View(at).Choices.Len() > 1
		s.botMoves[at]++
	}
	s.add(e, nil)
}

func (s *table) choose(at engine.Seat, level bot.Level) engine.Cards {
	chooser, view := bot.Bot{Level: level, Seed: uint64(s.moves[at])}, s.View(at)
	if view.Phase == engine.Passing {
		return chooser.Pass(view)
	}
	return engine.CardsOf(chooser.Play(view))
}
