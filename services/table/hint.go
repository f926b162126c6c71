package table

import (
	"context"
	"sync"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

var errNoHints = refusal.NoHints.New("Hints are only for games with no other people; open a table with three bots.")

// hint is a table's latest advice. A turn is searched once however often it is asked about, or one player
// could take the cores from every expert.
type hint struct {
	mu    sync.Mutex
	turn  position
	cards engine.Cards
}

// GetHint returns the expert's choice for the caller's open decision.
func (s *Service) GetHint(ctx context.Context, request *tablev1.GetHintRequest) (*tablev1.GetHintResponse, error) {
	g, err := s.asPlayer(ctx, request.GetTableId(), func(g *game, at engine.Seat) (*storedv1.LogEntry, error) {
		switch {
		case g.people() > 1:
			return nil, errNoHints
		case g.prompt(at).choices == 0:
			return nil, engine.ErrNotYourTurn
		case g.hinted:
			return nil, nil
		}
		return &storedv1.LogEntry{Act: storedv1.Act_ACT_HINT, Seat: uint32(at)}, nil
	})
	if err != nil {
		return nil, err
	}
	t := s.use(request.GetTableId())
	defer t.release()
	h := &t.hint
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.turn != g.opened {
		view := g.play.View(g.seatOf(auth.CallerOf(ctx).UserID))
		h.turn, h.cards = g.opened, s.bots.think(context.WithoutCancel(ctx), bot.Bot{Level: bot.Expert, Seed: g.opened.token}, view)
	}
	return &tablev1.GetHintResponse{Cards: convert.Cards(h.cards), Turn: g.opened.String()}, nil
}
