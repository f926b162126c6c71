package rounds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/format"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/club/internal/formats"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

const (
	// seatWait is how long a table is tried for, before it is void.
	seatWait = time.Hour
	// nameWait is how long seating waits for account, before people play under the numbers of their seeds.
	nameWait = 10 * time.Second
	// seatBatch is how many tables are seated before their entrants are told.
	seatBatch = 4 * callsAtOnce
)

// tendTables seats the tables of the round in play, and checks on those that are seated.
func (d *Driver) tendTables(ctx context.Context, t *store.Tournament) error {
	open, err := d.store.OpenTables(ctx, t.ID, t.Round)
	if err != nil {
		return err
	}
	var unseated, others []*store.Table
	for _, table := range open {
		if table.State == store.Unseated && t.State == store.Running {
			unseated = append(unseated, table)
		} else {
			others = append(others, table)
		}
	}
	return errors.Join(d.seat(ctx, t, unseated), d.check(ctx, t, others))
}

func (d *Driver) seat(ctx context.Context, t *store.Tournament, tables []*store.Table) (failure error) {
	if len(tables) == 0 {
		return nil
	}
	round, err := d.store.Round(ctx, t.ID, t.Round)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(tables, seatBatch) {
		people, err := d.people(ctx, round, store.EntrantsAt(batch))
		if err != nil {
			return err
		}
		answers := make([]*clusterv1.SeatPlayersResponse, len(batch))
		failure = cmp.Or(failure, each(ctx, batch, func(ctx context.Context, i int, table *store.Table) (err error) {
			answers[i], err = d.seatTable(ctx, setupOf(t, round, table, people))
			return err
		}))
		if t, err = d.noteSeats(ctx, t, batch, answers); err != nil || t.Over() {
			return err
		}
		if !slices.ContainsFunc(answers, func(answer *clusterv1.SeatPlayersResponse) bool { return answer != nil }) {
			break // lobby is down or refuses, and the other tables would fare no better
		}
	}
	if failure == nil {
		d.metrics.seating.Observe(time.Since(round.GetStartTime().AsTime()).Seconds())
	}
	return failure
}

// people returns those of some entrants who are still to be seated, by id.
func (d *Driver) people(ctx context.Context, round *tournamentv1.Round, userIDs []string) (map[string]*gamev1.Player, error) {
	found, accountErr := d.findUsers(ctx, userIDs)
	if accountErr != nil && time.Since(round.GetStartTime().AsTime()) < nameWait {
		return nil, accountErr
	}
	entrants, err := d.store.Entrants(ctx, round.GetTournamentId(), userIDs)
	people := make(map[string]*gamev1.Player, len(entrants))
	for id, e := range entrants {
		if e.State != formats.Removed && (accountErr != nil || !isGone(found[id])) {
			people[id] = &gamev1.Player{UserId: id, Name: cmp.Or(found[id].GetUsername(), fmt.Sprint("Entrant ", e.Seed)), Program: e.Program}
		}
	}
	return people, err
}

// setupOf returns nil if nobody is left to play at a table.
func setupOf(t *store.Tournament, round *tournamentv1.Round, table *store.Table, people map[string]*gamev1.Player) *clusterv1.GameSetup {
	if !slices.ContainsFunc(table.Entrants[:], func(id string) bool { return people[id] != nil }) {
		return nil
	}
	setup := &clusterv1.GameSetup{
		TableId: table.ID, Rules: t.Rules, TurnTime: durationpb.New(time.Duration(t.TurnMillis) * time.Millisecond),
		MissingPlayer: clusterv1.MissingPlayer_MISSING_PLAYER_IS_NOT_WAITED_FOR, Stakes: clusterv1.Stakes_STAKES_UNRATED, Strict: true,
		ToldRoles: []string{"club", "lobby", "rating"},
		Occasion:  &gamev1.Occasion{ClubId: t.ClubID, TournamentId: t.ID, Round: round.GetNumber()},
	}
	if t.Format == formats.Duplicate {
		setup.Seed, setup.RepeatableBots, setup.Secrecy = round.GetSeed(), true, clusterv1.Secrecy_SECRECY_SEALED
		setup.ToldRoles = []string{"club", "lobby"}
	}
	for at, id := range table.Entrants {
		player := cmp.Or(people[id], &gamev1.Player{BotLevel: gamev1.BotLevel_BOT_LEVEL_MEDIUM})
		player.Seat = convert.Seat(engine.Seat(at))
		setup.Players = append(setup.Players, player)
	}
	return setup
}

func (d *Driver) seatTable(ctx context.Context, setup *clusterv1.GameSetup) (*clusterv1.SeatPlayersResponse, error) {
	if setup == nil {
		return &clusterv1.SeatPlayersResponse{}, nil
	}
	return d.env.Lobby.SeatPlayers(ctx, &clusterv1.SeatPlayersRequest{Version: format.Of(setup), Setup: setup, Summon: true})
}

// noteSeats stores lobby's answers for some tables. A call that failed has none.
func (d *Driver) noteSeats(ctx context.Context, t *store.Tournament, tables []*store.Table, answers []*clusterv1.SeatPlayersResponse) (*store.Tournament, error) {
	byID := map[string]*clusterv1.SeatPlayersResponse{}
	for i, table := range tables {
		if answers[i] != nil || table.GiveUpTime < now() {
			byID[table.ID] = answers[i]
		}
	}
	var unwanted []string
	t, err := d.changeTables(ctx, t, slices.Collect(maps.Keys(byID)), func(table *store.Table) bool {
		answer := byID[table.ID]
		seated := len(answer.GetPlayers()) > 0
		switch {
		case table.State != store.Unseated:
			if seated && table.State > store.Played { // another replica gave up on it meanwhile
				unwanted = append(unwanted, table.ID)
			}
			return false
		case seated:
			table.Seat(answer.GetPlayers())
			table.State, table.GiveUpTime, table.Game.Code = store.Playing, after(gameWait(t)), answer.GetCode()
		case answer == nil:
			table.State = store.Void
		default:
			table.State = store.Missed
		}
		return true
	})
	d.stopGames(ctx, unwanted)
	return t, err
}
