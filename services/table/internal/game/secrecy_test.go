package game

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

const (
	playersOnly = clusterv1.Secrecy_SECRECY_PLAYERS_ONLY
	sealed      = clusterv1.Secrecy_SECRECY_SEALED
)

// cardsIn finds every card in a message, in whatever field a later change may put one.
func cardsIn(t *testing.T, message proto.Message) (cards engine.Cards) {
	require.NoError(t, protorange.Range(message.ProtoReflect(), func(path protopath.Values) error {
		if m, ok := path.Index(-1).Value.Interface().(interface{ Interface() proto.Message }); ok {
			if card, ok := m.Interface().(*gamev1.Card); ok {
				c, err := convert.EngineCard(card)
				cards |= engine.CardsOf(c)
				return err
			}
		}
		return nil
	}))
	return cards
}

func playsIn(t *testing.T, snapshot *tablev1.Snapshot) (plays []engine.Play) {
	for _, play := range snapshot.GetPlays() {
		at, _ := convert.EngineSeat(play.GetSeat())
		plays = append(plays, engine.Play{Seat: at, Card: cardsIn(t, play).Lowest()})
	}
	return plays
}

func TestNobodyIsShownAHiddenCardOrTheSeed(t *testing.T) {
	t.Parallel()
	for _, secrecy := range []clusterv1.Secrecy{clusterv1.Secrecy_SECRECY_UNSPECIFIED, playersOnly, sealed} {
		random := rand.New(rand.NewPCG(uint64(secrecy), 0))
		s := newStory(t, 4, func(setup *clusterv1.GameSetup) { setup.Secrecy = secrecy })
		require.Equal(t, secrecy == sealed, s.Snapshot(north, s.now).GetSealed())
		// What each viewer may know is worked out here from the deal and the moves alone.
		var known [5]engine.Cards
		var passes [4]engine.Cards
		hand, shown, played := 0, engine.Cards(0), []engine.Play(nil)
		for !s.Ended() {
			at, _ := s.awaited(true)
			step := s.move(at, random)
			if cards := engine.Cards(step.Entry.GetCards()); cards.Len() == 3 {
				passes[at] = cards
			} else {
				for viewer := range known {
					known[viewer] |= cards
				}
				if cards != 0 {
					played = append(played, engine.Play{Seat: at, Card: cards.Lowest()})
				}
			}
			if s.dealt && s.play.Phase() == engine.Playing && passes[0] != 0 {
				for _, giver := range allSeats {
					known[s.play.Direction().Receiver(giver)] |= passes[giver]
				}
				passes = [4]engine.Cards{}
			}
			lastCard := engine.Cards(0)
			if s.dealt && s.play.HandNumber() != hand {
				hand, lastCard = s.play.HandNumber(), engine.Cards(step.Entry.GetCards())
				shuffle, err := engine.NewShuffle(s.seed, s.cuts())
				require.NoError(t, err)
				deal := shuffle.Deal(hand)
				known, played = [5]engine.Cards{deal[0], deal[1], deal[2], deal[3]}, nil
			}

			for viewer := range Spectator + 1 {
				update, snapshot := step.Update(viewer), &tablev1.WatchTableResponse{
					Content: &tablev1.WatchTableResponse_Snapshot{Snapshot: s.Snapshot(viewer, s.now)}, Prompt: s.Prompt(viewer).Message(),
				}
				require.Zero(t, cardsIn(t, update)&^known[viewer]&^lastCard, "update for %d", viewer)
				require.Zero(t, cardsIn(t, snapshot)&^known[viewer], "snapshot for %d", viewer)
				require.Equal(t, played, playsIn(t, snapshot.GetSnapshot()), "everybody is shown all of this hand's plays")
				shown |= cardsIn(t, update)
				for _, message := range []proto.Message{update, snapshot} {
					wire, err := proto.Marshal(message)
					require.NoError(t, err)
					require.Equal(t, s.Ended() && secrecy != sealed, bytes.Contains(wire, s.seed[:]))
				}
			}
			s.now = s.now.Add(time.Second)
		}
		require.Equal(t, engine.Deck, shown, "the search for cards works")
	}
}

func TestASecretGameExistsOnlyToItsPlayers(t *testing.T) {
	for _, secrecy := range []clusterv1.Secrecy{playersOnly, sealed} {
		s, _ := dealtStory(t, 4, private, func(setup *clusterv1.GameSetup) { setup.Secrecy = secrecy })
		s.leave(east)
		for range 2 {
			require.True(t, s.VisibleTo(user(north), ""))
			require.False(t, s.VisibleTo(user(east), s.Setup.GetCode()), "whoever has left is no player")
			require.False(t, s.VisibleTo("onlooker", s.Setup.GetCode()))
			s.playUntil(Spectator)
		}
	}
}
