package load

import (
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"time"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

// maxWait is how long a stream that is alive may take to show what it should.
const maxWait = 30 * time.Second

var (
	errOutOfStep = errors.New("a game did not go as its players moved: it was rewound, or a clock ran out")
	errLate      = errors.New("a stream sent heartbeats, but not the move that was made")
)

// player is one user. Their table's goroutine reads their stream, so they need none of their own.
type player struct {
	*client.Client
	screen
	name string
	gone bool // they have closed the page

	next   func() (*tablev1.WatchTableResponse, error, bool)
	stop   func()
	prompt *tablev1.Prompt // the open one, if any
	over   bool            // they have seen the game end
}

// watch opens a new stream, and reads it up to its snapshot.
func (p *player) watch(ctx context.Context, tableID string) error {
	p.next, p.stop = iter.Pull2(p.WatchTable(ctx, &tablev1.WatchTableRequest{TableId: tableID}))
	for since := time.Now(); ; {
		message, err := p.receive(since)
		if err != nil {
			return err
		}
		if snapshot := message.GetSnapshot(); snapshot != nil {
			p.prompt, p.over = message.GetPrompt(), snapshot.GetResult() != nil
			return nil
		}
	}
}

// see reads the stream up to the move that a seat has just made.
func (p *player) see(mover gamev1.Seat, own bool, sent time.Time) error {
	for {
		message, err := p.receive(sent)
		if err != nil {
			return err
		}
		if message.GetSnapshot() != nil {
			return errOutOfStep
		}
		events := message.GetUpdate().GetEvents()
		if prompt := message.GetPrompt(); prompt != nil || own && len(events) > 0 {
			p.prompt = prompt
		}
		if len(events) > 0 {
			if movedBy(events[0]) != mover {
				return errOutOfStep
			}
			p.over = events[len(events)-1].GetGameEnded() != nil
			return nil
		}
	}
}

func (p *player) receive(since time.Time) (*tablev1.WatchTableResponse, error) {
	switch message, err, open := p.next(); {
	case !open:
		return nil, errOutOfStep
	case message.GetHeartbeat() != nil && time.Since(since) > maxWait:
		return nil, errLate
	default:
		return message, err
	}
}

// movedBy returns the seat whose own answer an event shows, if it shows one.
func movedBy(event *tablev1.Event) gamev1.Seat {
	if event.GetCardPlayed().GetByBot() || event.GetCardsPassed().GetByBot() {
		return gamev1.Seat_SEAT_UNSPECIFIED
	}
	return max(event.GetCardPlayed().GetSeat(), event.GetCardsPassed().GetSeat(), event.GetPlayerReady().GetSeat(), event.GetSeatChanged().GetSeat())
}

// answer makes a legal move at random.
func (p *player) answer(ctx context.Context, tableID string) error {
	prompt, count := p.prompt, 1
	if prompt.GetAction() == tablev1.Action_ACTION_PASS {
		count = 3
	}
	cards := prompt.GetChoices()
	rand.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
	return p.Answer(ctx, tableID, prompt, cards[:min(count, len(cards))]...)
}

// leave gives up whatever seat the player has.
func (p *player) leave(ctx context.Context) error {
	if p.Session() == nil {
		return nil // they have gone
	}
	own, err := p.Lobby.GetTable(ctx, &lobbyv1.GetTableRequest{})
	if err == nil {
		_, err = p.Lobby.LeaveTable(ctx, &lobbyv1.LeaveTableRequest{TableId: own.GetTable().GetId()})
	}
	if refusal.NoSuchTable.Matches(err) {
		return nil
	}
	return err
}
