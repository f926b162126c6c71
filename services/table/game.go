package table

import (
	"errors"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

const (
	present   = tablev1.SeatStatus_SEAT_STATUS_PRESENT
	away      = tablev1.SeatStatus_SEAT_STATUS_AWAY
	forfeited = tablev1.SeatStatus_SEAT_STATUS_FORFEITED

	byPerson = storedv1.Actor_ACTOR_UNSPECIFIED
	byBot    = storedv1.Actor_ACTOR_BOT
	byClock  = storedv1.Actor_ACTOR_CLOCK

	missesUntilAway = 2
)

var allSeats = [4]engine.Seat{engine.North, engine.East, engine.South, engine.West}

// game is a log replayed. It is a value, and nothing that it points to is ever changed, so a copy is
// safe to read without a lock. It has no clock and does no I/O: time comes in with each entry.
type game struct {
	head  position
	setup *clusterv1.GameSetup
	seed  engine.Seed
	seats [4]seat

	dealt     bool
	play      engine.Game
	botPlayed engine.Cards // in this hand
	sheet     []*tablev1.HandScored
	hinted    bool

	opened       position  // where the open decisions began; their turn
	deadline     time.Time // zero while no clock runs
	waitingSince time.Time // zero unless the game waits for somebody to come back

	result   *tablev1.GameEnded
	timedOut bool // it was cancelled because a first Ready did not come
}

type seat struct {
	userID string // empty for a bot
	status tablev1.SeatStatus
	ready  bool
	cut    []byte
	awayAt position

	misses          int // clocks run out in a row
	moves, botMoves int
}

// inPerson reports whether a person makes the seat's moves.
func (s *seat) inPerson() bool { return s.userID != "" && s.status == present }

// step is one entry applied: the game after it, and the events that it caused.
type step struct {
	game
	from   position
	entry  entry
	events []event
}

// next applies an entry, or returns the rule that forbids it. People, bots, the clock and a replay all
// come through here.
func (g *game) next(e entry) (*step, error) {
	s := &step{game: *g, from: g.head, entry: e}
	s.head = position{g.head.entries + 1, e.token}
	if err := s.act(); err != nil {
		return nil, err
	}
	s.setClock()
	return s, nil
}

func (s *step) act() error {
	e, at := s.entry, engine.Seat(s.entry.GetSeat())
	switch {
	case (e.GetAct() == storedv1.Act_ACT_START) != (s.from == position{}) || e.GetSeat() >= uint32(len(allSeats)):
		return errors.New("the entry is out of place")
	case s.ended():
		return engine.ErrGameOver
	}
	switch e.GetAct() {
	case storedv1.Act_ACT_START:
		return s.start(e.GetSetup(), e.GetSeed())
	case storedv1.Act_ACT_READY:
		return s.ready(at)
	case storedv1.Act_ACT_PASS:
		return s.pass(at, engine.Cards(e.GetCards()))
	case storedv1.Act_ACT_PLAY:
		return s.playCard(at, engine.Cards(e.GetCards()))
	case storedv1.Act_ACT_LEAVE:
		s.setStatus(at, forfeited)
		if s.count(func(p *seat) bool { return p.userID != "" && p.status != forfeited }) == 0 {
			s.end(gamev1.EndReason_END_REASON_ABANDONED)
		}
	case storedv1.Act_ACT_HINT:
		s.hinted = true
	case storedv1.Act_ACT_END:
		s.timedOut = e.GetActor() == byClock
		s.end(e.GetReason())
	case storedv1.Act_ACT_WAIT, storedv1.Act_ACT_RESUME: // these touch only the clock
	default:
		return errNewerLog
	}
	return nil
}

func (s *step) start(setup *clusterv1.GameSetup, seed []byte) error {
	if err := convert.EngineRules(setup.GetRules()).Validate(); err != nil {
		return err
	}
	if len(setup.GetPlayers()) != len(allSeats) || len(seed) != len(s.seed) || setup.GetTurnTime().AsDuration() <= 0 {
		return errors.New("a game needs four players, a seed and a turn time")
	}
	s.setup, s.seed, s.opened = setup, engine.Seed(seed), s.head
	for _, at := range allSeats {
		player := setup.GetPlayers()[at]
		if player.GetSeat() != convert.Seat(at) {
			return errors.New("a game's players go north first")
		}
		s.seats[at] = seat{userID: player.GetUserId(), status: present, ready: player.GetUserId() == ""}
	}
	if s.people() == 0 {
		return errors.New("a game needs a person")
	}
	return nil
}

func (s *step) ready(at engine.Seat) error {
	p := &s.seats[at]
	if p.ready {
		if p.status != away {
			return engine.ErrNotYourTurn
		}
		p.misses = 0
		s.setStatus(at, present)
		return nil
	}
	p.ready, p.cut = true, s.entry.GetCut()
	s.emit(playerReady(at, p.cut))
	s.countMiss(at)
	if s.count(func(p *seat) bool { return p.ready }) < len(allSeats) {
		return nil
	}
	shuffle, err := engine.NewShuffle(s.seed, s.cuts())
	if err != nil {
		return err
	}
	s.dealt, s.play = true, engine.NewGame(convert.EngineRules(s.setup.GetRules()), shuffle)
	s.beginHand()
	return nil
}

func (s *step) beginHand() {
	s.opened, s.botPlayed = s.head, 0
	s.emit(handDealt(&s.play))
}

func (s *step) pass(at engine.Seat, cards engine.Cards) error {
	if !s.dealt {
		return engine.ErrNotYourTurn
	}
	if err := s.play.Pass(at, cards); err != nil {
		return err
	}
	s.emit(cardsPassed(at, cards, s.entry.GetActor() != byPerson))
	s.countMove(at)
	if s.play.Phase() == engine.Playing {
		s.opened = s.head
		s.emit(cardsReceived(&s.play))
	}
	return nil
}

func (s *step) playCard(at engine.Seat, cards engine.Cards) error {
	if !s.dealt || cards.Len() != 1 {
		return engine.ErrNotYourTurn
	}
	wasBroken := s.play.SpectatorView().HeartsBroken
	if err := s.play.Play(at, cards.Lowest()); err != nil {
		return err
	}
	view, forBot := s.play.SpectatorView(), s.entry.GetActor() != byPerson
	s.opened = s.head
	if forBot {
		s.botPlayed |= cards
	}
	s.emit(cardPlayed(at, cards.Lowest(), forBot, view.HeartsBroken && !wasBroken))
	if len(view.Trick()) == 0 {
		_, taker, points := view.LastTrick()
		s.emit(trickTaken(taker, points))
	}
	s.countMove(at)
	if view.Phase == engine.Playing {
		return nil
	}
	scored := handScored(&s.play)
	s.sheet = append(slices.Clip(s.sheet), scored.public.GetHandScored())
	s.emit(scored)
	if view.Phase == engine.Over {
		s.end(gamev1.EndReason_END_REASON_FINISHED)
		return nil
	}
	if err := s.play.NextHand(); err != nil {
		return err
	}
	s.beginHand()
	return nil
}

func (s *step) countMove(at engine.Seat) {
	s.seats[at].moves++
	if s.entry.GetActor() != byPerson {
		s.seats[at].botMoves++
	}
	s.countMiss(at)
}

func (s *step) countMiss(at engine.Seat) {
	switch p := &s.seats[at]; s.entry.GetActor() {
	case byPerson:
		p.misses = 0
	case byClock:
		if p.misses++; p.misses == missesUntilAway {
			p.awayAt = s.head
			s.setStatus(at, away)
		}
	}
}

func (s *step) setStatus(at engine.Seat, status tablev1.SeatStatus) {
	s.seats[at].status = status
	s.emit(seatChanged(at, status))
}

func (s *step) end(reason gamev1.EndReason) {
	var gaveUp [4]bool
	for at, p := range s.seats {
		gaveUp[at] = p.userID != "" && (p.status == forfeited || 3*p.botMoves > p.moves)
	}
	ended := gameEnded(s.play.Totals(), gaveUp, s.seed, reason, s.rated() && reason == gamev1.EndReason_END_REASON_FINISHED)
	s.result = ended.public.GetGameEnded()
	s.emit(ended)
}

func (s *step) emit(e event) { s.events = append(s.events, e) }

func (g *game) started() bool { return g.setup != nil }
func (g *game) ended() bool   { return g.result != nil }
func (g *game) rated() bool   { return g.setup.GetRateable() && g.people() == len(allSeats) }
func (g *game) people() int   { return g.count(func(p *seat) bool { return p.userID != "" }) }

func (g *game) count(is func(*seat) bool) (n int) {
	for at := range g.seats {
		if is(&g.seats[at]) {
			n++
		}
	}
	return n
}

func (g *game) cuts() (cuts [4][]byte) {
	for at, p := range g.seats {
		cuts[at] = p.cut
	}
	return cuts
}

// awaits reports whether the game cannot go on until a seat acts.
func (g *game) awaits(at engine.Seat) bool {
	if !g.dealt {
		return !g.ended() && !g.seats[at].ready
	}
	return !g.ended() && g.play.Choices(at) != 0
}

// awaited returns the first seat that has to act and is played by a person, or by a bot.
func (g *game) awaited(inPerson bool) (engine.Seat, bool) {
	for _, at := range allSeats {
		if g.seats[at].inPerson() == inPerson && g.awaits(at) {
			return at, true
		}
	}
	return 0, false
}
