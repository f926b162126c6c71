package apptest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// AwaitTournament asks for a tournament until it is as wanted, and returns it.
func (p *Player) AwaitTournament(ctx context.Context, id string, wanted func(*tournamentv1.Tournament) bool) (*tournamentv1.Tournament, error) {
	for start := time.Now(); ; time.Sleep(min(20*time.Millisecond+time.Since(start)/4, 250*time.Millisecond)) {
		response, err := p.Tournament.GetTournament(ctx, &tournamentv1.GetTournamentRequest{TournamentId: id})
		switch {
		case err == nil && wanted(response.GetTournament()):
			return response.GetTournament(), nil
		case err != nil && status.Code(err) != codes.Unavailable:
			return nil, fmt.Errorf("%s: %w", p.Name, err)
		case time.Since(start) > Patience:
			return nil, fmt.Errorf("%s waited in vain, and last got: %w", p.Name, cmp.Or(err, errors.New(response.String())))
		}
	}
}

// PlayTournament plays each game in which the player is seated, until the tournament is over. It returns what they were
// sent at each table. see is as for Play.
func (p *Player) PlayTournament(ctx context.Context, id string, see func(*tablev1.WatchTableResponse) (answer bool)) (games []Transcript, err error) {
	for played := ""; ; {
		t, err := p.AwaitTournament(ctx, id, func(t *tournamentv1.Tournament) bool {
			return t.GetEndTime() != nil || t.GetOwnTableId() != "" && t.GetOwnTableId() != played
		})
		if err != nil || t.GetEndTime() != nil {
			return games, err
		}
		played = t.GetOwnTableId()
		transcript, err := p.Play(ctx, played, see)
		if games = append(games, transcript); err != nil {
			return games, err
		}
	}
}

// FinishTournament has entrants play a tournament to its end, and returns the games of each.
func FinishTournament(t testing.TB, id string, players ...*Player) [][]Transcript {
	t.Helper()
	games := make([][]Transcript, len(players))
	group, ctx := errgroup.WithContext(t.Context())
	for i, p := range players {
		group.Go(func() (err error) {
			games[i], err = p.PlayTournament(ctx, id, nil)
			return err
		})
	}
	require.NoError(t, group.Wait())
	return games
}
