package play_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/tools/play"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

// author has an account and a plan. Their player is the medium bot, once before has let it see the position.
type author struct {
	*apptest.Player
	play.Plan
	before  func(engine.View) error
	results []play.Result
}

func newAuthor(t *testing.T, server *apptest.Server, name string) *author {
	a := &author{Player: apptest.Program(t, server.GRPC, name), before: func(engine.View) error { return nil }}
	withToken, _ := a.WithAPIToken(t, server.GRPC)
	a.Plan = play.Plan{
		Target: server.GRPC, Token: withToken.Session.GetAccessToken(), Games: 1, Silence: apptest.Patience,
		Note: func(string) {}, Ended: func(result play.Result) { a.results = append(a.results, result) },
	}
	return a
}

func (a *author) Choose(view engine.View, _ uint64) (engine.Cards, error) {
	if err := a.before(view); err != nil {
		return 0, err
	} else if view.Phase == engine.Passing {
		return bot.Bot{Level: bot.Medium}.Pass(view), nil
	}
	return engine.CardsOf(bot.Bot{Level: bot.Medium}.Play(view)), nil
}

func (a *author) run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 3*apptest.Patience)
	defer cancel()
	return a.Run(ctx, a)
}

// viewsOf replays a game, and returns what the engine shows a seat before each of its moves.
func viewsOf(t *testing.T, record *ratingv1.Game, seat engine.Seat) (views []engine.View) {
	shuffle, err := engine.NewShuffle(engine.Seed(record.GetSeed()), [4][]byte(record.GetCuts()))
	require.NoError(t, err)
	game := engine.NewGame(convert.EngineRules(record.GetRules()), shuffle)
	move := func(by gamev1.Seat, list ...*gamev1.Card) {
		at, _ := convert.EngineSeat(by)
		if at == seat {
			views = append(views, game.View(seat))
		}
		cards, err := convert.EngineCards(list)
		require.NoError(t, err)
		if len(list) == 3 {
			require.NoError(t, game.Pass(at, cards))
		} else {
			require.NoError(t, game.Play(at, cards.Lowest()))
		}
	}
	for i, hand := range record.GetHands() {
		if i > 0 {
			require.NoError(t, game.NextHand())
		}
		for _, pass := range hand.GetPasses() {
			move(pass.GetSeat(), pass.GetCards()...)
		}
		for _, p := range hand.GetPlays() {
			move(p.GetSeat(), p.GetCard())
		}
	}
	return views
}

func TestThePlayerSeesWhatTheArenaWouldShowHoweverOftenItIsRestarted(t *testing.T) {
	t.Parallel()
	a := newAuthor(t, apptest.Start(t), "robot")
	tableID := apptest.Sit(t, &lobbyv1.OpenTableRequest{Untimed: true, Rules: &gamev1.Rules{JackOfDiamonds: true, QueenBreaksHearts: true}}, a.Player)
	errCrash := errors.New("crash")
	var seen []engine.View
	asked := 0
	a.before = func(view engine.View) error {
		if asked++; asked%6 == 0 {
			return errCrash
		}
		seen = append(seen, view)
		return nil
	}
	for err := a.run(t.Context()); err != nil; err = a.run(t.Context()) {
		require.ErrorIs(t, err, errCrash)
	}
	require.Len(t, a.results, 1)
	require.Equal(t, tableID, a.results[0].TableID)

	want := viewsOf(t, a.Game(t, tableID), engine.North)
	require.Len(t, seen, len(want))
	for i := range want {
		if want[i].Phase == engine.Passing {
			want[i].HasPassed = seen[i].HasPassed // the bots pass while the player thinks
		}
		require.Equal(t, want[i], seen[i], "move %d", i)
	}
}

func TestFourProgramsThatStartTogetherMeetOnTheLadder(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	// Older tables that will not do.
	_, err := apptest.Register(t, server.GRPC, "ana").Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{AllowPrograms: true})
	require.NoError(t, err)
	_, err = apptest.Program(t, server.GRPC, "casual").Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{Unrated: true})
	require.NoError(t, err)

	var authors []*author
	for i := range 4 {
		a := newAuthor(t, server, fmt.Sprint("robot", i))
		a.Ladder, a.Games, authors = true, 2, append(authors, a)
		// The worst start: each has already opened a table.
		_, err = a.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
		require.NoError(t, err)
	}
	group, ctx := errgroup.WithContext(t.Context())
	for _, a := range authors {
		group.Go(func() error { return a.run(ctx) })
	}
	require.NoError(t, group.Wait())
	for _, a := range authors {
		require.Len(t, a.results, 2)
		for i, result := range a.results {
			require.Equal(t, authors[0].results[i].TableID, result.TableID)
			require.True(t, a.Game(t, result.TableID).GetRated())
		}
	}
}

func TestFurtherGamesAtATableAreItsRematches(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	host, guest := newAuthor(t, server, "host"), newAuthor(t, server, "visitor")
	opened, err := host.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{Private: true, Rules: &gamev1.Rules{TargetScore: 25}})
	require.NoError(t, err)
	for range 2 {
		_, err = host.Lobby.AddBot(t.Context(), &lobbyv1.AddBotRequest{TableId: opened.GetTable().GetId()})
		require.NoError(t, err)
	}
	host.Plan.Table, guest.Plan.Table = play.Address{ID: opened.GetTable().GetId()}, play.Address{Code: opened.GetTable().GetCode()}
	group, ctx := errgroup.WithContext(t.Context())
	for _, a := range []*author{host, guest} {
		a.Games = 2
		group.Go(func() error { return a.run(ctx) })
	}
	require.NoError(t, group.Wait())
	require.Equal(t, opened.GetTable().GetId(), guest.results[0].TableID)
	require.NotEqual(t, guest.results[0].TableID, guest.results[1].TableID)
	require.Equal(t, host.results[1].TableID, guest.results[1].TableID)
}

func TestARunThatIsStoppedWhileItWaitsGivesUpItsSeat(t *testing.T) {
	t.Parallel()
	a := newAuthor(t, apptest.Start(t), "robot")
	ctx, stop := context.WithCancel(t.Context())
	a.Ladder, a.Note = true, func(string) { stop() }
	require.ErrorIs(t, a.run(ctx), context.Canceled)
	apptest.Eventually(t, func() error {
		if own, _ := a.Lobby.GetTable(t.Context(), &lobbyv1.GetTableRequest{}); own != nil {
			return errors.New("it still has a seat")
		}
		return nil
	})
}

func TestARunGivesUpOnAServerThatStaysAway(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	a := newAuthor(t, server, "robot")
	a.Silence = time.Second
	a.before = func(engine.View) error {
		server.Stop()
		return nil
	}
	require.ErrorContains(t, a.run(t.Context()), "has not answered for 1s")
}
