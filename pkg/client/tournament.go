package client

import (
	"context"
	"iter"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// WatchTournament yields a tournament's messages until it is over. A stream that breaks or falls silent is opened
// again for as long as ctx lasts, and starts with the whole tournament. An error is the last thing yielded.
func (c *Client) WatchTournament(
	ctx context.Context, request *tournamentv1.WatchTournamentRequest,
) iter.Seq2[*tournamentv1.WatchTournamentResponse, error] {
	return func(yield func(*tournamentv1.WatchTournamentResponse, error) bool) {
		follow(ctx, c, func(ctx context.Context) (tournamentv1.TournamentService_WatchTournamentClient, error) {
			return c.Tournament.WatchTournament(ctx, request)
		}, yield)
	}
}

// PlayTournament enters a tournament with a random cut, and plays each of the user's games as [Client.Play] does. It
// returns the tournament once that is over, or the user is out of it. It may be called again to go on after a stop.
//
// Once the user has entered, it waits out any outage for as long as ctx lasts. It does not withdraw them when ctx ends.
func (c *Client) PlayTournament(ctx context.Context, tournamentID string, strategy Strategy) (*tournamentv1.Tournament, error) {
	if _, err := c.Tournament.JoinTournament(ctx, &tournamentv1.JoinTournamentRequest{TournamentId: tournamentID, Cut: newCut()}); err != nil {
		return nil, err
	}
	var latest *tournamentv1.Tournament
	var playedID string
	for message, err := range c.WatchTournament(ctx, &tournamentv1.WatchTournamentRequest{TournamentId: tournamentID}) {
		if err != nil {
			return nil, err
		}
		if strategy.SeeTournament != nil {
			strategy.SeeTournament(message)
		}
		if message.GetTournament() != nil {
			latest = message.GetTournament()
		}
		if tableID := latest.GetOwnTableId(); tableID != "" && tableID != playedID && !isOver(latest) {
			switch _, err := c.Play(ctx, tableID, strategy); {
			case err == nil, Reason(err) == "NOT_SEATED": // the organiser has removed the user, or they have left
				playedID = tableID
			case Reason(err) != "NO_SUCH_TABLE": // a game that the server lost may start again, so the next message is another try
				return nil, err
			}
		}
		if isOver(latest) || isOut(latest) {
			return latest, nil
		}
	}
	return nil, status.Error(codes.Unavailable, "the tournament's stream ended before the tournament did")
}

func isOver(t *tournamentv1.Tournament) bool {
	return t.GetState() == tournamentv1.TournamentState_TOURNAMENT_STATE_FINISHED ||
		t.GetState() == tournamentv1.TournamentState_TOURNAMENT_STATE_CANCELLED
}

// isOut also holds for somebody who withdrew before the start, which leaves no entry.
func isOut(t *tournamentv1.Tournament) bool {
	return t != nil && t.GetOwnState() != tournamentv1.EntryState_ENTRY_STATE_ACTIVE
}
