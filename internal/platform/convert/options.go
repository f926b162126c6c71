package convert

import (
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/bot"
)

// Options returns the moves that the expert has weighed, as messages.
func Options(options []bot.Option) []*gamev1.Option {
	list := make([]*gamev1.Option, len(options))
	for i, o := range options {
		list[i] = &gamev1.Option{
			Cards: Cards(o.Cards), Cost: o.Cost, Points: o.Points, Place: o.Place, Hearts: o.Hearts,
			QueenChance: o.Queen, JackChance: o.Jack, MoonChance: o.Moon, OtherMoonChance: o.OtherMoon,
		}
	}
	return list
}
