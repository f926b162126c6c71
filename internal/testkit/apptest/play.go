package apptest

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// Sit has the first player open a table, seats the others clockwise from north, and fills it with medium
// bots, which starts the game. It returns the table's id. request may be nil.
func Sit(t testing.TB, request *lobbyv1.OpenTableRequest, players ...*Player) string {
	t.Helper()
	if request == nil {
		request = &lobbyv1.OpenTableRequest{}
	}
	opened, err := players[0].Lobby.OpenTable(t.Context(), request)
	require.NoError(t, err)
	table := opened.GetTable()
	for i := 1; i < 4; i++ {
		seat := gamev1.Seat_SEAT_NORTH + gamev1.Seat(i)
		if i < len(players) {
			_, err = players[i].Lobby.JoinTable(t.Context(), &lobbyv1.JoinTableRequest{TableId: table.GetId(), Code: table.GetCode(), Seat: seat})
		} else {
			_, err = players[0].Lobby.AddBot(t.Context(), &lobbyv1.AddBotRequest{TableId: table.GetId(), Seat: seat})
		}
		require.NoError(t, err)
	}
	return table.GetId()
}

// Answer answers a prompt with its first choices, or with a random cut.
func (p *Player) Answer(ctx context.Context, tableID string, prompt *tablev1.Prompt) (err error) {
	switch prompt.GetAction() {
	case tablev1.Action_ACTION_READY:
		_, err = p.Table.Ready(ctx, &tablev1.ReadyRequest{TableId: tableID, Cut: []byte(rand.Text())})
	case tablev1.Action_ACTION_PASS:
		_, err = p.Table.PassCards(ctx, &tablev1.PassCardsRequest{TableId: tableID, Turn: prompt.GetTurn(), Cards: prompt.GetChoices()[:3]})
	case tablev1.Action_ACTION_PLAY:
		_, err = p.Table.PlayCard(ctx, &tablev1.PlayCardRequest{TableId: tableID, Turn: prompt.GetTurn(), Card: prompt.GetChoices()[0]})
	}
	return err
}

// Transcript is the messages of a table's stream, over all its reconnections.
type Transcript []*tablev1.WatchTableResponse

// Events lists the events of all the updates.
func (tr Transcript) Events() (events []*tablev1.Event) {
	for _, message := range tr {
		events = append(events, message.GetUpdate().GetEvents()...)
	}
	return events
}

// Result is how the game ended, or nil if the transcript does not say.
func (tr Transcript) Result() (result *tablev1.GameEnded) {
	for _, event := range tr.Events() {
		result = event.GetGameEnded()
	}
	if result == nil && len(tr) > 0 {
		return tr[len(tr)-1].GetSnapshot().GetResult()
	}
	return result
}

// Play is the whole client loop: it watches a table until the stream ends, answers each prompt, and
// resumes after UNAVAILABLE. If see is not nil, it is shown each message first and can veto the answer.
func (p *Player) Play(ctx context.Context, tableID string, see func(*tablev1.WatchTableResponse) (answer bool)) (Transcript, error) {
	ctx, cancel := context.WithTimeout(ctx, 3*Patience)
	defer cancel()
	var transcript Transcript
	watch := func() error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		request := &tablev1.WatchTableRequest{TableId: tableID}
		if len(transcript) > 0 {
			request.Cursor = transcript[len(transcript)-1].GetCursor()
		}
		stream, err := p.Table.WatchTable(ctx, request)
		for err == nil {
			var message *tablev1.WatchTableResponse
			if message, err = stream.Recv(); err == nil {
				transcript = append(transcript, message)
				if see == nil || see(message) {
					err = p.Answer(ctx, tableID, message.GetPrompt())
				}
			}
		}
		return err
	}
	for {
		switch err := watch(); {
		case errors.Is(err, io.EOF):
			return transcript, nil
		case status.Code(err) != codes.Unavailable:
			return transcript, fmt.Errorf("%s: %w", p.Name, err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// Finish has the players play a table's game to its end, and returns what each was sent.
func Finish(t testing.TB, tableID string, players ...*Player) []Transcript {
	t.Helper()
	transcripts := make([]Transcript, len(players))
	group, ctx := errgroup.WithContext(t.Context())
	for i, p := range players {
		group.Go(func() (err error) {
			transcripts[i], err = p.Play(ctx, tableID, nil)
			return err
		})
	}
	require.NoError(t, group.Wait())
	return transcripts
}

// PlayToHand has the players play until a hand has been dealt, and make no move in it.
func PlayToHand(t testing.TB, number int32, tableID string, players ...*Player) {
	t.Helper()
	group, ctx := errgroup.WithContext(t.Context())
	for _, p := range players {
		group.Go(func() error {
			ctx, stop := context.WithCancel(ctx)
			defer stop()
			dealt := false
			_, err := p.Play(ctx, tableID, func(message *tablev1.WatchTableResponse) bool {
				for _, event := range message.GetUpdate().GetEvents() {
					dealt = dealt || event.GetHandDealt().GetHandNumber() == number
				}
				if dealt {
					stop()
				}
				return !dealt
			})
			if dealt {
				return nil
			}
			return cmp.Or(err, errors.New("the game ended before that hand"))
		})
	}
	require.NoError(t, group.Wait())
}
