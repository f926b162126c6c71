package seasons

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

func TestWhatAGameGives(t *testing.T) {
	// A seat is "who total", with ! for a forfeit, - for a bot, and > between those who had it in turn.
	// A score is "who half_points wins".
	for _, c := range []struct {
		name     string
		finished bool
		seats    string
		want     string
	}{
		{"four members", true, "a 0, b 5, c 5, d 16", "a 6 1, b 3 0, c 3 0, d 0 0"},
		{"a shared win", true, "a 3, b 3, c 9, d 11", "a 5 1, b 5 1, c 2 0, d 0 0"},
		{"bots are worth nothing", true, "- 0, a 5, b 9, - 12", "a 2 1, b 0 0"},
		{"alone against bots", true, "a 0, - 5, - 9, - 12", "a 0 0"},
		{"forfeits are behind, and do not tie", true, "a! 0, b! 0, c 20, d 6", "a 0 0, b 0 0, c 4 0, d 6 1"},
		{"stopped with no forfeit", false, "a 0, b 5, c 9, d 12", ""},
		{"stopped after a forfeit", false, "a 0, b 5, c! 9, - 12", "a 2 0, b 2 0, c 0 0"},
		{"a latecomer takes a bot's lead", true, "->x 0, b 5, c 9, - 12", "b 2 1, c 0 0"},
		{"a leaver's seat does well", true, "a>x>y 0, b 5, - 9, - 12", "a 0 0, b 2 1"},
		{"a latecomer leaves a stopped game", false, "->x! 0, b 5, c 9, - 12", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			names := map[string]string{}
			player := func(name string, at int) *gamev1.Player {
				if name == "-" {
					return &gamev1.Player{Seat: gamev1.Seat(at + 1)}
				}
				names[ids.From(name)] = name
				return &gamev1.Player{Seat: gamev1.Seat(at + 1), UserId: ids.From(name)}
			}
			result := new(clusterv1.GameResult)
			for at, seat := range strings.Split(c.seats, ", ") {
				var who string
				standing := new(gamev1.Standing)
				_, err := fmt.Sscan(seat, &who, &standing.Total)
				require.NoError(t, err)
				who, standing.Forfeited = strings.CutSuffix(who, "!")
				holders := strings.Split(who, ">")
				for i, next := range holders[1:] {
					result.Substitutions = append(result.Substitutions, &gamev1.Substitution{Replaced: player(holders[i], at), Player: player(next, at)})
				}
				result.Players, result.Standings = append(result.Players, player(holders[len(holders)-1], at)), append(result.Standings, standing)
			}
			var got []string
			for _, s := range scoresOf(startersOf(result), c.finished) {
				got = append(got, fmt.Sprintf("%s %d %d", names[s.userID], s.halfPoints, s.wins))
			}
			require.Equal(t, c.want, strings.Join(got, ", "))
		})
	}
}
