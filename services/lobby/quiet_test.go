package lobby_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

var quiet = &lobbyv1.OpenTableRequest{QuietSpectators: true}

func TestPlayersHearQuietSpectatorsOnlyWhenTheGameIsOver(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		id := sitAndDeal(quiet, ann)
		own, naming, spectator := ann.watch(nil), ann.watch(&lobbyv1.WatchLobbyRequest{TableId: id}), cat.watch(&lobbyv1.WatchLobbyRequest{TableId: id})
		bob.ok(bob.say(id, "duck it"))
		ann.ok(ann.say(id, "hmm"))
		spectator.untilSaid("hmm")
		require.Equal(t, []string{"duck it", "hmm"}, spectator.said())
		require.True(t, spectator.Chat[0].BySpectator && !spectator.Chat[1].BySpectator)
		for _, screen := range []*screen{own, naming} {
			screen.untilSaid("hmm")
			require.Equal(t, []string{"hmm"}, screen.said())
		}
		require.Equal(t, []string{"hmm"}, ann.heard(id))
		require.Empty(t, s.evidence(ann, bob, id))
		require.Equal(t, []string{"duck it", "hmm"}, s.evidence(cat, bob, id))

		s.cancelGame(id)
		own.untilSaid("duck it")
		bob.ok(bob.say(id, "bad luck"))
		for _, screen := range []*screen{own, naming} {
			screen.untilSaid("bad luck")
			require.Equal(t, []string{"hmm", "duck it", "bad luck"}, screen.said())
		}
		require.Equal(t, []string{"duck it", "hmm", "bad luck"}, ann.heard(id))
	})
}

func TestALatecomerStopsHearingSpectatorsAndALeaverBecomesOne(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, leaver, latecomer := s.three()
		id := sitAndDeal(quiet, ann, leaver)
		screen := latecomer.watch(&lobbyv1.WatchLobbyRequest{TableId: id})
		latecomer.ok(latecomer.say(id, "before sitting"))
		leaver.ok(leaver.leave(id))
		latecomer.ok(latecomer.ask(id))
		ann.ok(ann.give(id, latecomer))
		leaver.ok(leaver.say(id, "I had the queen"))
		latecomer.ok(latecomer.say(id, "seated"))

		screen.untilSaid("seated")
		require.Equal(t, []string{"before sitting", "seated"}, screen.said())
		require.Equal(t, []string{"seated"}, ann.heard(id))
		require.Equal(t, []string{"before sitting", "I had the queen", "seated"}, leaver.heard(id))
	})
}

func TestSomebodyWhoIsInvitedIsHeardOnlyUntilTheGameStarts(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, _ := s.three()
		id := ann.open(quiet).Id
		ann.ok(ann.Lobby.Invite(t.Context(), &lobbyv1.InviteRequest{UserId: bob.ID}))
		bob.ok(bob.say(id, "one moment"))
		for range 3 {
			ann.ok(ann.Lobby.AddBot(t.Context(), &lobbyv1.AddBotRequest{TableId: id}))
		}
		bob.ok(bob.say(id, "duck it"))
		require.Equal(t, []string{"one moment"}, ann.heard(id))
	})
}
