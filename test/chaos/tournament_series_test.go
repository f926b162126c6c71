//go:build linux

package chaos

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	goclient "github.com/corazones-online/corazones/pkg/client"
)

const (
	swiss     = tournamentv1.Format_FORMAT_SWISS
	knockout  = tournamentv1.Format_FORMAT_KNOCKOUT
	duplicate = tournamentv1.Format_FORMAT_DUPLICATE

	// longestThought makes a game last a few seconds, so that the faults meet few of them and CI has time.
	longestThought = 150 * time.Millisecond
)

// series is an organiser and entrants who play tournaments of one format, one after another, through the Go client.
type series struct {
	*circuit
	format    tournamentv1.Format
	organiser *goclient.Client
	entrants  []*goclient.Client
	userIDs   []string
	finished  []*tournamentv1.Tournament
}

func newSeries(c *circuit, format tournamentv1.Format, entrants int) *series {
	s := &series{circuit: c, format: format}
	register := func(number int) (*goclient.Client, string) {
		user, err := goclient.Dial(c.roles["gateway"][0].GRPC)
		require.NoError(c.t, err)
		c.t.Cleanup(func() { _ = user.Close() })
		registered, err := user.Register(c.t.Context(), fmt.Sprintf("player-%d-%d", format, number), apptest.Password)
		require.NoError(c.t, err)
		return user, registered.GetId()
	}
	s.organiser, _ = register(entrants)
	for i := range entrants {
		user, id := register(i)
		s.entrants, s.userIDs = append(s.entrants, user), append(s.userIDs, id)
	}
	return s
}

func (s *series) play(ctx context.Context) error {
	for !s.calm.Load() {
		made, err := s.organiser.Tournament.CreateTournament(ctx, &tournamentv1.CreateTournamentRequest{
			Name: "Cup", Format: s.format, Rounds: 4, RequestId: fmt.Sprint(len(s.finished)),
			Rules: &gamev1.Rules{HandCount: 1}, TurnTime: durationpb.New(5 * time.Second), BreakTime: durationpb.New(0),
		})
		if err != nil {
			return fmt.Errorf("making a %v: %w", s.format, err)
		}
		id := made.GetTournament().GetId()
		playing, ctx := errgroup.WithContext(ctx)
		for _, entrant := range s.entrants {
			playing.Go(func() error {
				_, err := entrant.PlayTournament(ctx, id, s.strategy(ctx))
				return err
			})
		}
		playing.Go(func() error { return s.organise(ctx, id) })
		if err := playing.Wait(); err != nil {
			return fmt.Errorf("%v %s: %w", s.format, id, err)
		}
	}
	return nil
}

// organise starts a tournament once all have entered, and fails if it then stands still.
func (s *series) organise(ctx context.Context, id string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stuck := time.AfterFunc(stuckAfter, cancel)
	defer stuck.Stop()
	var latest *tournamentv1.Tournament
	for message, err := range s.organiser.WatchTournament(ctx, &tournamentv1.WatchTournamentRequest{TournamentId: id}) {
		if err != nil {
			return fmt.Errorf("it went no further than %v: %w", latest, err)
		}
		if t := message.GetTournament(); t != nil {
			if t.GetRound() > latest.GetRound() {
				stuck.Reset(stuckAfter)
			}
			latest = t
		}
		if latest.GetRound() == 0 && int(latest.GetEntrantCount()) == len(s.entrants) {
			if _, err := s.organiser.Tournament.StartTournament(ctx, &tournamentv1.StartTournamentRequest{TournamentId: id}); err != nil {
				return err
			}
		}
	}
	s.finished = append(s.finished, latest)
	return nil
}

// strategy plays at random, and tells the faults when to strike.
func (s *series) strategy(ctx context.Context) goclient.Strategy {
	var tableID string
	var plays int
	return goclient.Strategy{
		SeeTournament: func(message *tournamentv1.WatchTournamentResponse) {
			if t := message.GetTournament(); t != nil {
				tableID, plays = t.GetOwnTableId(), 0
			}
		},
		See: func(message *tablev1.WatchTableResponse) {
			if events := message.GetUpdate().GetEvents(); len(events) > 0 && events[len(events)-1].GetGameEnded() != nil {
				select {
				case s.gameEnded <- struct{}{}:
				default:
				}
			}
		},
		Play: func(choices []*gamev1.Card) *gamev1.Card {
			if plays++; plays > 1 && len(choices) > 1 { // so the game has begun, and this is not its last trick
				select {
				case s.aboutToMove <- tableID:
					select {
					case <-s.released:
					case <-ctx.Done():
					}
				default:
				}
			}
			if !s.calm.Load() {
				sleep(ctx, rand.N(longestThought))
			}
			return choices[rand.N(len(choices))]
		},
	}
}
