//go:build linux

package chaos

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// checkStream follows a viewer's messages along the log. They may leave it only for entries that a Redis
// failure took back, and return to it only by a snapshot.
func (v *verdict) checkStream(h *history, steps []*step, viewer *viewer) {
	at := func(cursor string) *step {
		if n := sequence(cursor); n > 0 && n <= len(steps) && steps[n-1].cursor == cursor {
			return steps[n-1]
		}
		return nil
	}
	last, struck := "", h.struck(h.life)
	for i, message := range viewer.messages {
		fail := func(broken invariant, format string, args ...any) {
			v.fail(broken, "viewer %d, message %d: %s", viewer.seat, i, fmt.Sprintf(format, args...))
		}
		cursor := message.GetCursor()
		s := at(cursor)
		switch {
		case message.GetSnapshot() != nil:
			if last != "" && !struck {
				fail(streamIsLog, "a snapshot in place of the events after entry %d", sequence(last))
			}
		case message.GetHeartbeat() != nil:
			if cursor != last && (cursor != "" || at(last) != nil) {
				fail(streamIsLog, "a heartbeat moves the cursor from entry %d to %d", sequence(last), sequence(cursor))
			}
		case last == "" || sequence(cursor) != sequence(last)+1:
			fail(streamIsLog, "entry %d comes after entry %d", sequence(cursor), sequence(last))
		case s != nil && at(last) == nil:
			fail(rewindIsTold, "entry %d follows one that was lost", sequence(cursor))
		}
		switch last = cursor; {
		case s != nil:
			s.compare(message, viewer.seat, fail)
		case cursor != "" && !struck:
			fail(streamIsLog, "entry %d is not in the log", sequence(cursor))
		case cursor != "":
			v.checkLost(message, viewer.seat, fail)
		}
	}
	if n := len(steps); n > 0 && last != steps[n-1].cursor {
		v.fail(streamIsLog, "viewer %d stops at entry %d of %d", viewer.seat, sequence(last), n)
	}
}

type failFunc func(broken invariant, format string, args ...any)

// compare checks a message against the step that its cursor names.
func (s *step) compare(message *tablev1.WatchTableResponse, viewer int, fail failFunc) {
	if leaked := shown(message.ProtoReflect()) &^ s.visible(viewer); leaked != 0 {
		fail(cardsHidden, "it shows %v", leaked)
	}
	if wire, _ := proto.Marshal(message); !s.over && bytes.Contains(wire, s.seed) {
		fail(cardsHidden, "it shows the seed")
	}
	if p := message.GetPrompt(); p != nil && (p.GetTurn() != s.turn || cardsOf(p.GetChoices()...) != s.choices(viewer)) {
		fail(streamIsLog, "the prompt is %v, and the choices %v", p, s.choices(viewer))
	}
	if snapshot := message.GetSnapshot(); snapshot != nil {
		commitment := sha256.Sum256(s.seed)
		if cardsOf(snapshot.GetHand()...) != append(s.held[:], 0)[viewer] || len(snapshot.GetTrick()) != len(s.trick) ||
			int(snapshot.GetHandNumber()) != s.hand || !bytes.Equal(snapshot.GetCommitment(), commitment[:]) {
			fail(streamIsLog, "the snapshot is %v", snapshot)
		}
		for seat, state := range snapshot.GetSeats() {
			if int(state.GetTotal()) != s.totals[seat] {
				fail(pointsAddUp, "the snapshot has %v, and the totals are %v", state, s.totals)
			}
		}
	}
	if update := message.GetUpdate(); update != nil {
		var events []string
		for _, event := range update.GetEvents() {
			events = append(events, describe(event))
		}
		if want := s.events[viewer]; !slices.Equal(events, want) {
			fail(streamIsLog, "the events are %q, not %q", events, want)
		}
		for i, event := range update.GetEvents() {
			if (event.GetTrickTaken() != nil || event.GetHandScored() != nil) && !slices.Contains(s.events[viewer], events[i]) {
				fail(pointsAddUp, "%q is not among %q", events[i], s.events[viewer])
			}
		}
	}
}

// checkLost checks what can be known of a message whose entry is gone.
func (v *verdict) checkLost(message *tablev1.WatchTableResponse, viewer int, fail failFunc) {
	v.rewound = true
	ended := message.GetSnapshot().GetResult()
	for _, event := range message.GetUpdate().GetEvents() {
		others := event.GetCardsPassed() != nil && seatOf(event.GetCardsPassed()) != viewer
		if (others || viewer == spectator && event.GetCardPlayed() == nil) && shown(event.ProtoReflect()) != 0 {
			fail(cardsHidden, "it shows %v", event)
		}
		ended = event.GetGameEnded()
	}
	if ended != nil {
		v.results = append(v.results, describeResult(ended))
	}
}

// shown finds every card in a message, in whatever field.
func shown(message protoreflect.Message) (found cards) {
	if card, ok := message.Interface().(*gamev1.Card); ok {
		return cardsOf(card)
	}
	message.Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		switch {
		case field.Message() == nil:
		case field.IsList():
			for i := range value.List().Len() {
				found |= shown(value.List().Get(i).Message())
			}
		default:
			found |= shown(value.Message())
		}
		return true
	})
	return found
}

func describe(event *tablev1.Event) string {
	switch e := event.GetKind().(type) {
	case *tablev1.Event_PlayerReady:
		return fmt.Sprintf("ready %d %x", seatOf(e.PlayerReady), e.PlayerReady.GetCut())
	case *tablev1.Event_HandDealt:
		return fmt.Sprintf("dealt %d %v", e.HandDealt.GetHandNumber(), cardsOf(e.HandDealt.GetCards()...))
	case *tablev1.Event_CardsPassed:
		return fmt.Sprintf("passed %d %v", seatOf(e.CardsPassed), cardsOf(e.CardsPassed.GetCards()...))
	case *tablev1.Event_CardsReceived:
		return fmt.Sprintf("received %v", cardsOf(e.CardsReceived.GetCards()...))
	case *tablev1.Event_CardPlayed:
		return fmt.Sprintf("played %d %v", seatOf(e.CardPlayed), cardsOf(e.CardPlayed.GetCard()))
	case *tablev1.Event_TrickTaken:
		return fmt.Sprintf("taken %d %d", seatOf(e.TrickTaken), e.TrickTaken.GetPoints())
	case *tablev1.Event_HandScored:
		var points, totals [4]int32
		for _, score := range e.HandScored.GetScores() {
			points[seatOf(score)], totals[seatOf(score)] = score.GetPoints(), score.GetTotal()
		}
		return fmt.Sprintf("scored %v %v", points, totals)
	case *tablev1.Event_GameEnded:
		return "ended " + describeResult(e.GameEnded)
	}
	return event.String()
}

// result is a game_ended event, or a game as rating keeps it.
type result interface {
	GetReason() gamev1.EndReason
	GetStandings() []*gamev1.Standing
	GetSeed() []byte
}

func describeResult(r result) string {
	var totals, places [4]int32
	for _, standing := range r.GetStandings() {
		totals[seatOf(standing)], places[seatOf(standing)] = standing.GetTotal(), standing.GetPlace()
	}
	return fmt.Sprintf("%v %v %v %x", r.GetReason(), totals, places, r.GetSeed())
}

func seatOf(message interface{ GetSeat() gamev1.Seat }) int {
	return int(message.GetSeat() - gamev1.Seat_SEAT_NORTH)
}
