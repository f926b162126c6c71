//go:build linux

package chaos

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/testkit/rig"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// TestTheCheckerCatchesPlantedFaults records a real game, and spoils its history in one way at a time.
func TestTheCheckerCatchesPlantedFaults(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	redisURL := r.Redis(rig.RedisOptions{}).URL
	server := r.Server("corazones", "--redis="+redisURL)
	server.Start()
	run := newRun(t, []string{server.GRPC}, redisLists(t, redisURL), 1, time.Nanosecond)
	sound, err := run.parties[0].play(t.Context())
	require.NoError(t, err)
	books := run.readLedger(t, []*verdict{check(sound)})

	broken := func(h *history, l ledger) (all []invariant) {
		v := check(h)
		for _, violation := range append(v.violations, checkRatings([]*verdict{v}, l)...) {
			all = append(all, violation.broken)
		}
		return all
	}
	require.Empty(t, broken(sound, books))

	const mid = 20 // an entry, a message or a move in the first hand's play
	north := func(h *history) *viewer { return h.viewers[1] }
	find := func(v *viewer, wanted func(*tablev1.Event) bool) *tablev1.Event {
		for _, message := range v.messages {
			if i := slices.IndexFunc(message.GetUpdate().GetEvents(), wanted); i >= 0 {
				return message.GetUpdate().GetEvents()[i]
			}
		}
		return nil
	}
	eastPassed := func(e *tablev1.Event) bool { return e.GetCardsPassed().GetSeat() == gamev1.Seat_SEAT_EAST }
	for name, planted := range map[string]struct {
		breaks invariant
		plant  func(*history, ledger)
	}{
		"a dropped message": {streamIsLog, func(h *history, _ ledger) { north(h).messages = slices.Delete(north(h).messages, mid, mid+1) }},
		"a dropped event": {streamIsLog, func(h *history, _ ledger) {
			north(h).messages[mid].GetUpdate().Events = north(h).messages[mid].GetUpdate().GetEvents()[1:]
		}},
		"a doubled event": {streamIsLog, func(h *history, _ ledger) {
			north(h).messages = slices.Insert(north(h).messages, mid, north(h).messages[mid])
		}},
		"a doubled move": {legalLog, func(h *history, _ ledger) { h.log = slices.Insert(h.log, mid, h.log[mid]) }},
		"a move lost and made again": {movesOnce, func(h *history, _ ledger) {
			early := north(h).moves[mid]
			early.span = span{early.from.Add(-2 * time.Second), early.from.Add(-time.Second)}
			north(h).moves = append(north(h).moves, early)
		}},
		"a leaked card": {cardsHidden, func(h *history, _ ledger) {
			find(north(h), eastPassed).GetCardsPassed().Cards = find(h.viewers[2], eastPassed).GetCardsPassed().GetCards()[:1]
		}},
		"a miscounted trick": {pointsAddUp, func(h *history, _ ledger) {
			find(north(h), func(e *tablev1.Event) bool { return e.GetTrickTaken() != nil }).GetTrickTaken().Points++
		}},
		"a silent rewind": {rewindIsTold, func(h *history, _ ledger) {
			h.failures = []span{h.life}
			north(h).messages[mid].Cursor = cursor(sequence(north(h).messages[mid].GetCursor()), 0)
		}},
		"a second seat": {oneSeat, func(h *history, _ ledger) {
			h.seats = append(h.seats, tenure{north(h).moves[mid].span, h.seats[0].userID, "another"})
		}},
		"a doubled rating": {ratedOnce, func(h *history, l ledger) {
			change, rating := l.games[h.tableID].GetRatingChanges()[0], l.ratings[h.seats[0].userID]
			rating.Value += change.GetAfter().GetValue() - change.GetBefore().GetValue()
			rating.Games++
		}},
		"an unfinished game": {gamesFinish, func(h *history, _ ledger) { h.log = h.log[:len(h.log)-1] }},
	} {
		t.Run(name, func(t *testing.T) {
			h, l := sound.clone(), ledger{books.games, map[string]*ratingv1.Rating{}}
			for userID, rating := range books.ratings {
				l.ratings[userID] = proto.CloneOf(rating)
			}
			planted.plant(h, l)
			require.Contains(t, broken(h, l), planted.breaks)
		})
	}
}

func (h *history) clone() *history {
	c := *h
	c.log, c.seats, c.viewers = slices.Clone(h.log), slices.Clone(h.seats), nil
	for _, v := range h.viewers {
		copied := &viewer{seat: v.seat, moves: slices.Clone(v.moves)}
		for _, message := range v.messages {
			copied.messages = append(copied.messages, proto.CloneOf(message))
		}
		c.viewers = append(c.viewers, copied)
	}
	return &c
}
