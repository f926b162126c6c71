package live

import (
	"context"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

// moveBot thinks without holding the copy, so a person's move never waits for it. The wait for its turn to think has
// no timeout: in a long queue every bot would give up just short of the front.
func (d *driver) moveBot(ctx context.Context, before *game.Game, move *storedv1.LogEntry) error {
	stillOpen := func(g *game.Game) bool {
		open := g.BotMove()
		return open != nil && g.Turn == before.Turn && open.GetSeat() == move.GetSeat()
	}
	if chosen, err := d.choose(ctx, before, move, stillOpen); !chosen {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, taskTimeout)
	defer cancel()
	_, err := d.copy.change(ctx, func(g *game.Game) (*storedv1.LogEntry, error) {
		if !stillOpen(g) {
			return nil, nil
		}
		return move, nil
	})
	return err
}

// choose fills in a move's cards, unless it waited so long that another replica has claimed the game and made the move.
func (d *driver) choose(ctx context.Context, g *game.Game, move *storedv1.LogEntry, stillOpen func(*game.Game) bool) (bool, error) {
	queued := time.Now()
	leave, err := d.bots.Queue(ctx, g, move)
	if err != nil {
		return false, err
	}
	defer leave()
	if time.Since(queued) > game.BotLease {
		ctx, cancel := context.WithTimeout(ctx, taskTimeout)
		defer cancel()
		if latest, err := d.copy.read(ctx); err != nil || !stillOpen(latest) {
			return false, err
		}
	}
	d.bots.Choose(ctx, g, move)
	return true, nil
}
