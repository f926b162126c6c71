//go:build linux

package bench

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/types/known/durationpb"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

// rounds is two, because the second is seated from standings and earlier tablemates, while the first's seats are freed.
const rounds = 2

// tournament is one whose entrants play through the Go client, each on a connection of their own.
type tournament struct {
	id        string
	organiser *client.Client
	entrants  []*client.Client

	playing *errgroup.Group
	ctx     context.Context // ends if an entrant fails
	// An entrant arrives in round 0 when their stream is open, and in the others when it names their table. They go on
	// once everybody has, as people do not make their moves within the second.
	arrived  chan struct{}
	complete [1 + rounds]chan struct{}
}

// enter makes a tournament, and returns once all have joined and are watching it.
func enter(b *testing.B, format tournamentv1.Format, organiser *client.Client, entrants []*client.Client) *tournament {
	made, err := organiser.Tournament.CreateTournament(b.Context(), &tournamentv1.CreateTournamentRequest{
		Name: "Benchmark", Format: format, Rounds: rounds, Rules: &gamev1.Rules{HandCount: 1},
		TurnTime: durationpb.New(5 * time.Minute), BreakTime: durationpb.New(0),
	})
	require.NoError(b, err)
	ctx, cancel := context.WithTimeout(b.Context(), 10*time.Minute)
	b.Cleanup(cancel)
	t := &tournament{id: made.GetTournament().GetId(), organiser: organiser, entrants: entrants, arrived: make(chan struct{}, len(entrants))}
	t.playing, t.ctx = errgroup.WithContext(ctx)
	for i := range t.complete {
		t.complete[i] = make(chan struct{})
	}
	close(t.complete[0])
	for _, entrant := range entrants {
		t.playing.Go(func() error {
			_, err := entrant.PlayTournament(t.ctx, t.id, t.strategy())
			return err
		})
		t.await(b, 1)
	}
	return t
}

func (t *tournament) strategy() client.Strategy {
	var next int32
	return client.Strategy{SeeTournament: func(message *tournamentv1.WatchTournamentResponse) {
		if seen := message.GetTournament(); seen.GetRound() == next && (next == 0 || seen.GetOwnTableId() != "") {
			t.arrived <- struct{}{}
			select {
			case <-t.complete[next]:
			case <-t.ctx.Done():
			}
			next++
		}
	}}
}

func (t *tournament) await(b *testing.B, arrivals int) {
	for range arrivals {
		select {
		case <-t.arrived:
		case <-t.ctx.Done():
			b.Fatal(errors.Join(errors.New("an entrant has not arrived"), t.playing.Wait()))
		}
	}
}

// play runs it to its end. It returns how long after each round was due its last entrant heard of their table.
func (t *tournament) play(b *testing.B) (seated [rounds]time.Duration) {
	due := time.Now()
	_, err := t.organiser.Tournament.StartTournament(b.Context(), &tournamentv1.StartTournamentRequest{TournamentId: t.id})
	require.NoError(b, err)
	for i := range seated {
		t.await(b, len(t.entrants))
		heard := time.Now()
		if i > 0 {
			previous, err := t.organiser.Tournament.GetRound(b.Context(), &tournamentv1.GetRoundRequest{TournamentId: t.id, Round: int32(i)})
			require.NoError(b, err)
			due = previous.GetRound().GetEndTime().AsTime()
		}
		seated[i] = heard.Sub(due)
		close(t.complete[i+1])
	}
	require.NoError(b, t.playing.Wait())
	return seated
}
