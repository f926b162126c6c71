package client

import (
	"context"
	"crypto/rand"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

const cutSize = 32

// Strategy makes a player's decisions. [Client.Play] and [Client.PlayTournament] call its functions one at a time.
type Strategy struct {
	// Pass returns three of the choices. If it is nil, the first three are passed.
	Pass func(choices []*gamev1.Card) []*gamev1.Card
	// Play returns one of the choices, which are the legal cards. If it is nil, the first is played.
	Play func(choices []*gamev1.Card) *gamev1.Card
	// See, if not nil, is shown each message of the table before any decision that it asks for.
	See func(*tablev1.WatchTableResponse)
	// SeeTournament, if not nil, is shown each message of a tournament before any game that it names. Those that
	// come during a game wait for its end.
	SeeTournament func(*tournamentv1.WatchTournamentResponse)
}

// Play answers the user's prompts at a table until its game ends, and returns the result. It may be called
// before the game starts or in the middle of it, and waits out any outage for as long as ctx lasts.
func (c *Client) Play(ctx context.Context, tableID string, strategy Strategy) (*tablev1.GameEnded, error) {
	var turn string
	var cards []*gamev1.Card
	for message, err := range c.WatchTable(ctx, &tablev1.WatchTableRequest{TableId: tableID}) {
		if err != nil {
			return nil, err
		}
		if strategy.See != nil {
			strategy.See(message)
		}
		if result := resultOf(message); result != nil {
			return result, nil
		}
		prompt := message.GetPrompt()
		if action := prompt.GetAction(); action < tablev1.Action_ACTION_READY || action > tablev1.Action_ACTION_PLAY {
			continue // none, or one that is newer than this package, which the clock will answer
		}
		// A prompt can come twice, and must get the same answer.
		if len(prompt.GetChoices()) > 0 && prompt.GetTurn() != turn {
			turn, cards = prompt.GetTurn(), strategy.choose(prompt)
		}
		if err := c.insist(ctx, tableID, prompt, cards); err != nil {
			return nil, err
		}
	}
	return nil, status.Error(codes.Unavailable, "the table's stream ended before its game did")
}

// insist answers a prompt until the server has heard it, or the game has moved on.
func (c *Client) insist(ctx context.Context, tableID string, prompt *tablev1.Prompt, cards []*gamev1.Card) error {
	var pauses pauses
	for {
		err := c.Answer(ctx, tableID, prompt, cards...)
		if reason := Reason(err); reason == "STALE_TURN" || reason == "NOT_YOUR_TURN" || reason == "GAME_OVER" {
			return nil // the clock was quicker, and the stream will say what it did
		}
		if status.Code(err) != codes.Unavailable && !wasReset(err) {
			return err
		}
		if err := pauses.wait(ctx, err); err != nil {
			return err
		}
	}
}

// Answer makes the call that a prompt asks for, in a way that is safe to repeat: with three cards for a
// pass, and one for a play. For Ready it ignores the cards and draws a random cut. A program that will
// check the deal against its own cut calls Table.Ready itself.
func (c *Client) Answer(ctx context.Context, tableID string, prompt *tablev1.Prompt, cards ...*gamev1.Card) (err error) {
	switch action := prompt.GetAction(); {
	case action == tablev1.Action_ACTION_READY:
		_, err = c.Table.Ready(ctx, &tablev1.ReadyRequest{TableId: tableID, Cut: newCut()})
	case action == tablev1.Action_ACTION_PASS:
		_, err = c.Table.PassCards(ctx, &tablev1.PassCardsRequest{TableId: tableID, Turn: prompt.GetTurn(), Cards: cards})
	case action == tablev1.Action_ACTION_PLAY && len(cards) == 1:
		_, err = c.Table.PlayCard(ctx, &tablev1.PlayCardRequest{TableId: tableID, Turn: prompt.GetTurn(), Card: cards[0]})
	default:
		err = status.Errorf(codes.InvalidArgument, "cannot answer %v with %d cards", action, len(cards))
	}
	return err
}

func newCut() []byte {
	cut := make([]byte, cutSize)
	rand.Read(cut)
	return cut
}

func (s Strategy) choose(prompt *tablev1.Prompt) []*gamev1.Card {
	choices, passing := prompt.GetChoices(), prompt.GetAction() == tablev1.Action_ACTION_PASS
	switch {
	case passing && s.Pass != nil:
		return s.Pass(choices)
	case passing:
		return choices[:min(3, len(choices))]
	case s.Play != nil:
		return []*gamev1.Card{s.Play(choices)}
	}
	return choices[:1]
}

func resultOf(message *tablev1.WatchTableResponse) *tablev1.GameEnded {
	if events := message.GetUpdate().GetEvents(); len(events) > 0 {
		return events[len(events)-1].GetGameEnded()
	}
	return message.GetSnapshot().GetResult()
}
