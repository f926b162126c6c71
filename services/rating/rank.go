package rating

import (
	"context"
	"sort"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// liveRanks is how far down the board a rank is counted when it is asked for. Below that it comes from
// rankCounts, so its cost does not grow with the board.
const liveRanks = 100

// rankCounts has an entry for each whole rating on a ladder, highest first.
type rankCounts []tier

type tier struct {
	rating  float64
	players int32 // with this rating or a higher one
}

// above returns how many players had a higher whole rating.
func (c rankCounts) above(rating float64) int32 {
	if i := sort.Search(len(c), func(i int) bool { return c[i].rating <= rating }); i > 0 {
		return c[i-1].players
	}
	return 0
}

func (s *Service) countRanks(ctx context.Context) error {
	counts := map[ladder]rankCounts{}
	for _, l := range ladders {
		tiers, err := sqlstore.Select(ctx, s.db, func(t *tier) []any { return []any{&t.rating, &t.players} },
			`SELECT FLOOR(`+l.column+` + 0.5), COUNT(*) FROM rating_players WHERE `+l.listed+` GROUP BY 1 ORDER BY 1 DESC`)
		if err != nil {
			return err
		}
		for i := 1; i < len(tiers); i++ {
			tiers[i].players += tiers[i-1].players
		}
		counts[l] = tiers
	}
	s.rankCounts.Store(&counts)
	return nil
}

// rank returns a player's rank on a ladder, or 0 if they are not on it.
func (s *Service) rank(ctx context.Context, l ladder, p player, user *clusterv1.User) (int32, error) {
	if !l.lists(p) || !s.qualifies(l, p) || !l.admits(p, user) {
		return 0, nil
	}
	rating := rounded(l.skill(p).value)
	if c := s.rankCounts.Load(); c != nil && (*c)[l].above(rating) >= liveRanks {
		return (*c)[l].above(rating) + 1, nil
	}
	ahead, err := s.board(ctx, l, top, liveRanks, rating+0.5)
	if err != nil {
		return 0, err
	}
	if len(ahead) < liveRanks {
		return int32(len(ahead)) + 1, nil
	}
	// The counts are not there yet, or have fallen behind a board that is filling up.
	var above int32
	if err := s.db.QueryRowContext(ctx, `SELECT COUNT(*) FROM rating_players WHERE `+l.listed+` AND `+l.column+` >= $1`, rating+0.5).
		Scan(&above); err != nil {
		return 0, err
	}
	return above + 1, nil
}
