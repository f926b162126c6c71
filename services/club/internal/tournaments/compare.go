package tournaments

import (
	"cmp"
	"context"
	"math"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/users"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/club/internal/formats"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

// holder is what one table's seat made of a hand. Its exported fields are its position in the list.
type holder struct {
	Points, Number int

	table  *store.Table
	score  float64
	missed bool
}

func compareHolders(a, b holder) int {
	return cmp.Or(cmp.Compare(a.Points, b.Points), cmp.Compare(a.Number, b.Number))
}

// CompareHand lists what everybody who held the same cards scored.
func (s *Tournaments) CompareHand(ctx context.Context, request *tournamentv1.CompareHandRequest) (*tournamentv1.CompareHandResponse, error) {
	t, number, err := s.findRound(ctx, request)
	if err != nil {
		return nil, err
	}
	hand := int(request.GetHandNumber())
	seat, named := convert.EngineSeat(request.GetSeat())
	switch {
	case t.Format != formats.Duplicate:
		return nil, refusal.BadRequest.New("Only a duplicate tournament has hands to compare.")
	case hand < 1 || hand > t.Plan().HandCount:
		return nil, refusal.BadRequest.New("Choose a hand_number from 1 to %d.", t.Plan().HandCount)
	case !named && request.GetSeat() != gamev1.Seat_SEAT_UNSPECIFIED:
		return nil, refusal.BadRequest.New("Choose one of the four seats, or leave seat out for your own.")
	case t.Sealed(number):
		return nil, refusal.RoundSealed.New("Other tables are still playing these cards; ask again when the round is over.")
	}
	after := holder{Points: math.MinInt}
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	tables, err := s.store.RoundTables(ctx, t.ID, number)
	if err != nil {
		return nil, err
	}
	callerID := auth.CallerOf(ctx).UserID
	if !named {
		seat = seatOf(callerID, tables)
	}
	cards, err := s.dealt(ctx, t.ID, number, hand, seat)
	if err != nil {
		return nil, err
	}
	all, response := holdersOf(tables, hand, seat), &tournamentv1.CompareHandResponse{Seat: convert.Seat(seat), Cards: convert.Cards(cards)}
	page := slices.DeleteFunc(slices.Clone(all), func(h holder) bool { return compareHolders(h, after) <= 0 })
	page, response.NextPageToken = paging.Cut(page, size, func(h holder) holder { return h })

	userIDs := []string{callerID}
	for _, h := range page {
		userIDs = append(userIDs, cmp.Or(h.table.Entrants[seat], callerID))
	}
	found, err := users.Find(ctx, s.env.Account, userIDs...)
	for _, h := range page {
		response.Holders = append(response.Holders, h.show(seat, found))
	}
	if own := slices.IndexFunc(all, func(h holder) bool { return h.table.Entrants[seat] == callerID }); own >= 0 {
		response.Own = all[own].show(seat, found)
	}
	return response, err
}

// seatOf returns north for somebody who had no seat.
func seatOf(userID string, tables []*store.Table) engine.Seat {
	for _, table := range tables {
		if at := slices.Index(table.Entrants[:], userID); at >= 0 {
			return engine.Seat(at)
		}
	}
	return engine.North
}

func (s *Tournaments) dealt(ctx context.Context, tournamentID string, number, hand int, seat engine.Seat) (engine.Cards, error) {
	round, err := s.store.Round(ctx, tournamentID, number)
	if err != nil {
		return 0, err
	}
	shuffle, err := engine.NewShuffle(engine.Seed(round.GetSeed()), [4][]byte{})
	return shuffle.Deal(hand)[seat], err
}

// holdersOf returns a holder for each game that was played to its end, fewest points first.
func holdersOf(tables []*store.Table, hand int, seat engine.Seat) []holder {
	var holders []holder
	var games []formats.Game
	for _, table := range tables {
		if table.State == store.Played {
			game := table.Scored()
			holding := game.Hands[hand-1][seat]
			games, holders = append(games, game), append(holders, holder{Points: holding.Points, Number: table.Number, table: table, missed: holding.Missed})
		}
	}
	for i, score := range formats.HandPercentages(games, hand-1, int(seat)) {
		holders[i].score = score
	}
	slices.SortFunc(holders, compareHolders)
	return holders
}

func (h holder) show(seat engine.Seat, found map[string]*clusterv1.User) *tournamentv1.Holder {
	return &tournamentv1.Holder{
		TableId: h.table.ID, Player: showPlayer(h.table, int(seat), h.table.Entrants[seat], found),
		Points: int32(h.Points), Score: h.score, Missed: h.missed,
	}
}
