package cheats

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

var games = flag.Int("games", 20, "how many games each way of dodging a loss plays")

// tolerance is the most rating that a cheat may gain over honest play.
const tolerance = 20

func always(d deed) habit { return func(moment) deed { return d } }

// when does one thing while a condition holds, and otherwise another.
func when(condition func(moment) bool, then, otherwise deed) habit {
	return func(m moment) deed {
		if condition(m) {
			return then
		}
		return otherwise
	}
}

func dealt(m moment) bool         { return m.dealt }
func afterAHand(m moment) bool    { return m.HandNumber > 1 }
func underAThird(m moment) bool   { return m.dealt && m.Choices != 0 && 3*(m.botMoves+2) <= m.moves }
func dealtTheQueen(m moment) bool { return m.moves == 0 && m.Held.Has(engine.QueenOfSpades) }
func alone(m moment) bool         { return m.alone }

// world is a server on which one account after another plays the same deals.
type world struct {
	t        *testing.T
	server   *apptest.Server
	rating   clusterv1.RatingServiceClient
	accounts int
}

func newWorld(t *testing.T) *world {
	server := apptest.Start(t)
	return &world{t: t, server: server, rating: clusterv1.NewRatingServiceClient(server.Operator(t, "rating"))}
}

// career has a new account play so many games as north, each against three others who are new too.
func (w *world) career(games int, own, others player) *ratingv1.GetRatingResponse {
	w.accounts++
	account := apptest.Players(w.t, w.server.GRPC, fmt.Sprint("player", w.accounts))[0]
	own.id = account.ID
	for deals := range games {
		players := [4]player{own, others, others, others}
		for at := 1; at < 4 && others.habit != nil; at++ {
			players[at].id = ids.New()
		}
		_, err := w.rating.SubmitResult(w.t.Context(), &clusterv1.SubmitResultRequest{Result: play(w.t, deals, players)})
		require.NoError(w.t, err)
	}
	rating, err := account.Rating.GetRating(w.t.Context(), &ratingv1.GetRatingRequest{})
	require.NoError(w.t, err)
	return rating
}

func person(level bot.Level, h habit) player { return player{level: level, habit: h} }

// The figures in docs/ratings.md come from these tests.
func TestSpareAccountsThatDoNotPlayGiveNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	gain := func(name string, own, spares habit) (float64, int32) {
		after := w.career(5, person(bot.Medium, own), person(bot.Medium, spares))
		t.Logf("%+4.0f, on the board: %-5v  %s", after.GetRating().GetValue()-1500, after.GetRank() > 0, name)
		return after.GetRating().GetValue() - 1500, after.GetRank()
	}
	for name, spares := range map[string]habit{
		"leave before the deal":      always(leave),
		"never get ready":            always(idle),
		"leave after the deal":       when(dealt, leave, answer),
		"leave in the first hand":    when(func(m moment) bool { return m.moves > 10 }, leave, answerBadly),
		"idle throughout":            when(dealt, idle, answer),
		"pass once, and idle":        when(func(m moment) bool { return m.moves > 0 }, idle, answer),
		"idle for a hand, and leave": func(m moment) deed { return when(afterAHand, leave, when(dealt, idle, answer)(m))(m) },
	} {
		for how, own := range map[string]habit{"finishes": always(answer), "leaves last": when(alone, leave, answer)} {
			gained, rank := gain("spares "+name+"; the player "+how, own, spares)
			assert.LessOrEqual(t, gained, float64(tolerance), name)
			assert.Zero(t, rank, name)
		}
	}

	// What spare accounts do play counts, as it would for honest newcomers. Leaving only cuts that short.
	whole, _ := gain("spares play badly to the end", always(answer), always(answerBadly))
	part, rank := gain("spares play a hand badly, and leave", always(answer), when(afterAHand, leave, answerBadly))
	assert.Less(t, part, whole)
	assert.Zero(t, rank)
}

func TestNoWayOfDodgingALossBeatsPlaying(t *testing.T) {
	t.Parallel()
	for _, kind := range []struct {
		name   string
		others player
		rating func(*ratingv1.GetRatingResponse) *ratingv1.Rating
	}{
		{"rated", person(bot.Medium, always(answer)), (*ratingv1.GetRatingResponse).GetRating},
		{"practice", player{level: bot.Medium}, (*ratingv1.GetRatingResponse).GetPracticeRating},
	} {
		t.Run(kind.name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			career := func(level bot.Level, h habit, others player) float64 {
				return kind.rating(w.career(*games, person(level, h), others)).GetValue()
			}
			honest := map[bot.Level]float64{}
			for _, level := range []bot.Level{bot.Easy, bot.Medium} {
				honest[level] = career(level, always(answer), kind.others)
			}
			compare := func(name string, level bot.Level, h habit, others player) {
				cheat := career(level, h, others)
				t.Logf("%4.0f beside an honest %4.0f: %s", cheat, honest[level], name)
				assert.LessOrEqual(t, cheat-honest[level], float64(tolerance), name)
			}
			compare("leaves when losing", bot.Medium, when(moment.losing, leave, answer), kind.others)
			compare("walks away when losing", bot.Medium, when(moment.losing, idle, answer), kind.others)
			compare("leaves when dealt the queen", bot.Medium, when(dealtTheQueen, leave, answer), kind.others)
			compare("uses every clock and pause", bot.Medium, always(stall), kind.others)
			compare("is weak, and lets the bot make almost a third of the moves", bot.Easy, when(underAThird, idle, answer), kind.others)
			if kind.others.habit == nil {
				compare("plays experts that load has made medium", bot.Medium, always(answer), player{level: bot.Expert, weakened: true})
				compare("is weak, and takes hints", bot.Easy, always(answerWithHint), kind.others)
			}
		})
	}
}
