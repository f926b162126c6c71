package table_test

import (
	"crypto/sha256"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func TestOnePersonFinishesAgainstBots(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		player := apptest.Register(t, server.GRPC, "solo")
		tableID := start(t, server, time.Minute, "", player)
		transcript := apptest.Finish(t, tableID, player)[0]

		result := transcript.Result()
		require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, result.GetReason())
		require.False(t, result.GetRated())
		commitment := sha256.Sum256(result.GetSeed())
		require.Equal(t, commitment[:], transcript[0].GetSnapshot().GetCommitment())
		for _, event := range transcript.Events() {
			if played := event.GetCardPlayed(); played != nil {
				require.Equal(t, played.GetSeat() != gamev1.Seat_SEAT_NORTH, played.GetByBot())
			}
		}
		require.True(t, player.Game(t, tableID).GetPractice())

		late := open(t, player, &tablev1.WatchTableRequest{TableId: tableID})
		require.Equal(t, result.GetSeed(), late.next().GetSnapshot().GetResult().GetSeed())
		require.ErrorIs(t, late.end(), io.EOF)
		require.Len(t, late.seen, 1)
		_, err := player.Table.PlayCard(t.Context(), &tablev1.PlayCardRequest{TableId: tableID, Card: twoOfClubs})
		apptest.Refused(t, err, refusal.GameOver)
	})
}

var twoOfClubs = &gamev1.Card{Rank: gamev1.Rank_RANK_TWO, Suit: gamev1.Suit_SUIT_CLUBS}

func card(c *gamev1.Card) string { return c.GetRank().String() + c.GetSuit().String() }

func TestRefusedRequestsLeaveTheGameAlone(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		ctx, players := t.Context(), apptest.Players(t, server.GRPC, names...)
		outsider := apptest.Register(t, server.GRPC, "outsider")
		tableID := start(t, server, time.Minute, "", players...)
		watches := watchAll(t, tableID, players...)
		play := func(p *apptest.Player, tableID string, card *gamev1.Card, turn string) error {
			_, err := p.Table.PlayCard(ctx, &tablev1.PlayCardRequest{TableId: tableID, Card: card, Turn: turn})
			return err
		}
		pass := func(p *apptest.Player, cards ...*gamev1.Card) error {
			_, err := p.Table.PassCards(ctx, &tablev1.PassCardsRequest{TableId: tableID, Cards: cards})
			return err
		}
		_, err := players[0].Table.Ready(ctx, &tablev1.ReadyRequest{TableId: tableID, Cut: make([]byte, 33)})
		apptest.Refused(t, err, refusal.BadCut)
		apptest.Refused(t, play(players[0], tableID, twoOfClubs, ""), refusal.NotYourTurn)

		order, prompt := toFirstLead(watches)
		leader, second := order[0].player, order[1].player
		before := watchAll(t, tableID, leader)[0].last()
		hand, otherHand := before.GetSnapshot().GetHand(), watchAll(t, tableID, second)[0].last().GetSnapshot().GetHand()
		require.Equal(t, card(twoOfClubs), card(hand[0]))
		require.Len(t, prompt.GetChoices(), 1)

		apptest.Refused(t, play(leader, tableID, hand[1], prompt.GetTurn()), refusal.MustLeadTwoOfClubs)
		apptest.Refused(t, play(leader, tableID, otherHand[0], ""), refusal.CardNotHeld)
		apptest.Refused(t, play(second, tableID, otherHand[0], ""), refusal.NotYourTurn)
		apptest.Refused(t, play(outsider, tableID, twoOfClubs, prompt.GetTurn()), refusal.NotSeated)
		apptest.Refused(t, pass(leader, hand[:3]...), refusal.NotYourTurn)
		for _, cards := range [][]*gamev1.Card{nil, hand[:2], hand[:4], {hand[0], hand[1], hand[1]}, {hand[0], hand[1], {}}} {
			apptest.Refused(t, pass(leader, cards...), refusal.BadCard)
		}
		for _, bad := range []*gamev1.Card{nil, {Rank: 1, Suit: 1}, {Rank: 15, Suit: 1}, {Rank: 2}, {Rank: 2, Suit: 5}, {Rank: 258, Suit: 257}, {Rank: -2, Suit: -1}} {
			apptest.Refused(t, play(leader, tableID, bad, ""), refusal.BadCard)
		}
		for _, turn := range []string{"nonsense", "AAAAAAAAAAAAAAAA", "________________", watches[0].seen[0].GetPrompt().GetTurn()} {
			apptest.Refused(t, play(leader, tableID, twoOfClubs, turn), refusal.StaleTurn)
		}
		for _, id := range []string{"", "{t1}", tableID + "\x00", ids.New()} {
			apptest.Refused(t, play(leader, id, twoOfClubs, ""), refusal.NoSuchTable)
			apptest.Refused(t, open(t, leader, &tablev1.WatchTableRequest{TableId: id}).end(), refusal.NoSuchTable)
		}
		require.Equal(t, before.GetCursor(), watchAll(t, tableID, leader)[0].last().GetCursor())
	})
}

func TestAnAnswerCanAlwaysBeRepeated(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		player := apptest.Register(t, server.GRPC, "clicker")
		tableID := start(t, server, time.Minute, "", player)
		var prompts []*tablev1.Prompt
		transcript, err := player.Play(t.Context(), tableID, func(message *tablev1.WatchTableResponse) bool {
			if message.GetPrompt() == nil {
				return false
			}
			// A double click, and then a retry of an answer from long ago.
			prompts = append(prompts, message.GetPrompt())
			var clicks errgroup.Group
			for _, prompt := range []*tablev1.Prompt{message.GetPrompt(), message.GetPrompt(), prompts[len(prompts)/2]} {
				clicks.Go(func() error { return player.Answer(t.Context(), tableID, prompt) })
			}
			require.NoError(t, clicks.Wait())
			return false
		})
		require.NoError(t, err)

		moves := 0
		for _, event := range transcript.Events() {
			if north := gamev1.Seat_SEAT_NORTH; event.GetPlayerReady().GetSeat() == north ||
				event.GetCardsPassed().GetSeat() == north || event.GetCardPlayed().GetSeat() == north {
				moves++
			}
		}
		require.Len(t, prompts, moves, "each prompt comes once, and makes one move")
		require.NoError(t, player.Answer(t.Context(), tableID, prompts[len(prompts)-1]), "also after the end")

		pass := prompts[1]
		_, err = player.Table.PassCards(t.Context(), &tablev1.PassCardsRequest{TableId: tableID, Turn: pass.GetTurn(), Cards: pass.GetChoices()[1:4]})
		apptest.Refused(t, err, refusal.StaleTurn)
	})
}

func TestFourPassAtOnceOnDifferentReplicas(t *testing.T) {
	t.Parallel()
	stores := apptest.RealStores(t)
	first := apptest.Start(t, stores...)
	players := apptest.Players(t, first.GRPC, names...)
	for i := 1; i < len(players); i++ {
		players[i] = players[i].At(t, apptest.Start(t, stores...).GRPC)
	}
	for range 5 {
		tableID := start(t, first, time.Minute, "", players...)
		watches := watchAll(t, tableID, players...)
		var passing errgroup.Group
		for i, prompt := range deal(watches) {
			passing.Go(func() error { return players[i].Answer(t.Context(), tableID, prompt) })
		}
		require.NoError(t, passing.Wait())
		for _, w := range watches {
			require.Len(t, await(w, (*tablev1.Event).GetCardsReceived).GetCards(), 3)
		}
	}
}

func TestAHintIsALegalMoveAndKeepsThePracticeRatingFromRising(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	players := apptest.Players(t, server.GRPC, "learner", "friend")
	learner := players[0]
	hint := func(tableID string) (*tablev1.GetHintResponse, error) {
		return learner.Table.GetHint(t.Context(), &tablev1.GetHintRequest{TableId: tableID})
	}

	shared := start(t, server, time.Minute, "", players...)
	deal(watchAll(t, shared, players...))
	_, err := hint(shared)
	apptest.Refused(t, err, refusal.NoHints)

	alone := start(t, server, time.Minute, "", learner)
	_, err = hint(alone)
	apptest.Refused(t, err, refusal.NotYourTurn)
	prompt := deal(watchAll(t, alone, learner))[0]
	advice, err := hint(alone)
	require.NoError(t, err)
	require.Equal(t, prompt.GetTurn(), advice.GetTurn())
	again, err := hint(alone)
	require.NoError(t, err)
	require.True(t, proto.Equal(advice, again))
	require.Contains(t, server.Metrics(t), "corazones_table_expert_budget_ratio_count 1\n", "a turn is searched once")
	_, err = learner.Table.PassCards(t.Context(), &tablev1.PassCardsRequest{TableId: alone, Turn: advice.GetTurn(), Cards: advice.GetCards()})
	require.NoError(t, err)
	apptest.Finish(t, alone, learner)
	game := learner.Game(t, alone)
	require.True(t, game.GetHinted())
	require.LessOrEqual(t, game.GetRatingChanges()[0].GetAfter().GetValue(), 1500.0)
}
