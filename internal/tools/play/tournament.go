package play

import (
	"context"
	"errors"
	"fmt"

	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

func (r *run) playTournament(ctx context.Context) error {
	var table tableView
	waiting := false
	strategy := r.strategy(&table)
	see := strategy.See
	strategy.See = func(message *tablev1.WatchTableResponse) {
		if see(message); table.ended != nil {
			r.Ended(table.result())
		}
	}
	strategy.SeeTournament = func(message *tournamentv1.WatchTournamentResponse) {
		r.heard()
		t := message.GetTournament()
		if t.GetState() == tournamentv1.TournamentState_TOURNAMENT_STATE_OPEN && !waiting {
			waiting = true
			r.Note("entered; waiting for the tournament to start")
		}
		if id := t.GetOwnTableId(); id != "" && id != table.id {
			table = tableView{id: id}
		}
	}
	t, err := r.client.PlayTournament(ctx, r.Tournament, strategy)
	if client.Reason(err) == "NO_PROGRAMS" {
		return errors.New("that tournament takes no programs: ask its organiser to make one that allows them")
	} else if err != nil {
		return err
	}
	standings, err := r.client.Tournament.ListStandings(ctx, &tournamentv1.ListStandingsRequest{TournamentId: t.GetId(), PageSize: 1})
	if err == nil {
		r.Placed(Placing{t, standings.GetOwn()})
	}
	return err
}

// Placing is how a tournament ended for the account.
type Placing struct {
	Tournament *tournamentv1.Tournament
	// Standing is nil if the account is not in the standings.
	Standing *tournamentv1.Standing
}

// String says it in a line.
func (p Placing) String() string {
	outcome := fmt.Sprintf("place %d of %d with a score of %.4g", p.Standing.GetPlace(), p.Tournament.GetEntrantCount(), p.Standing.GetScore())
	switch own := p.Tournament.GetOwnState(); {
	case p.Tournament.GetState() == tournamentv1.TournamentState_TOURNAMENT_STATE_CANCELLED:
		outcome = "cancelled"
	case own == tournamentv1.EntryState_ENTRY_STATE_REMOVED:
		outcome = "removed by the organiser"
	case p.Tournament.GetState() == tournamentv1.TournamentState_TOURNAMENT_STATE_FINISHED && p.Standing != nil:
	case own == tournamentv1.EntryState_ENTRY_STATE_KNOCKED_OUT:
		outcome = fmt.Sprintf("knocked out in round %.0f", p.Standing.GetScore())
	default:
		outcome = "withdrawn"
	}
	return fmt.Sprintf("tournament %s: %s", p.Tournament.GetId(), outcome)
}
