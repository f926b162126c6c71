package daily

import (
	"cmp"
	"context"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

const (
	handCount = 4
	// ownSeat is everybody's, so that all hold the same cards.
	ownSeat = gamev1.Seat_SEAT_SOUTH
)

// PlayDaily implements TournamentService.
func (d *Daily) PlayDaily(ctx context.Context, _ *tournamentv1.PlayDailyRequest) (*tournamentv1.PlayDailyResponse, error) {
	caller, today := auth.CallerOf(ctx), dayOf(time.Now())
	if caller.Program {
		return nil, refusal.NoPrograms.New("The daily deal is for people; a program can enter a tournament that allows it.")
	}
	t, err := d.reserve(ctx, caller, today)
	if err == nil && t.state <= playing {
		err = d.seat(ctx, caller, t)
	}
	return &tournamentv1.PlayDailyResponse{TableId: t.tableID}, err
}

// reserve fixes the id of a user's table before lobby is asked, so that however often it is asked there is one game.
// The try is not used until they are seated, and a guest who has registered by then is ranked.
func (d *Daily) reserve(ctx context.Context, caller auth.Caller, today day) (try, error) {
	if t, err := d.tryOf(ctx, caller.UserID, today); err != nil || t.tableID != "" && (t.state != notStarted || t.guest == caller.Guest) {
		return t, err
	}
	if _, err := d.db.ExecContext(ctx, `
		INSERT INTO club_daily_tries AS t (user_id, day, table_id, guest) VALUES ($1, $2, $3, $4)
		ON CONFLICT (user_id, day) DO UPDATE SET guest = $4 WHERE t.state = 0`, caller.UserID, int64(today), ids.New(), caller.Guest); err != nil {
		return try{}, err
	}
	return d.tryOf(ctx, caller.UserID, today)
}

func (d *Daily) seat(ctx context.Context, caller auth.Caller, t try) error {
	seed, err := d.seedOf(ctx, t.day, t.day)
	if err != nil {
		return err
	}
	setup, err := setupOf(caller, t, seed)
	if err != nil {
		return err
	}
	if _, err := d.env.Lobby.SeatPlayers(ctx, &clusterv1.SeatPlayersRequest{Version: format.Of(setup), Setup: setup}); err != nil || t.state == playing {
		return err
	}
	started, err := sqlstore.Changes(ctx, d.db, `UPDATE club_daily_tries SET state = $2 WHERE table_id = $1 AND state = 0`, t.tableID, int64(playing))
	if started {
		d.games.WithLabelValues("started").Inc()
	}
	return err
}

func setupOf(caller auth.Caller, t try, seed []byte) (*clusterv1.GameSetup, error) {
	rules, rulesErr := convert.ReadRules(&gamev1.Rules{HandCount: handCount})
	turnTime, err := convert.ReadTurnTime(nil)
	setup := &clusterv1.GameSetup{
		TableId: t.tableID, Rules: rules, TurnTime: turnTime, Untimed: true, Strict: true, Seed: seed, RepeatableBots: true,
		Occasion:      &gamev1.Occasion{DailyDate: t.day.String()},
		MissingPlayer: clusterv1.MissingPlayer_MISSING_PLAYER_IS_PLAYED_FOR,
		Stakes:        clusterv1.Stakes_STAKES_UNRATED,
		Secrecy:       clusterv1.Secrecy_SECRECY_PLAYERS_ONLY,
		ToldRoles:     []string{"club", "lobby", "rating"},
	}
	for seat := gamev1.Seat_SEAT_NORTH; seat <= gamev1.Seat_SEAT_WEST; seat++ {
		player := &gamev1.Player{Seat: seat, BotLevel: gamev1.BotLevel_BOT_LEVEL_EXPERT}
		if seat == ownSeat {
			player = &gamev1.Player{Seat: seat, UserId: caller.UserID, Name: caller.Username, Guest: caller.Guest}
		}
		setup.Players = append(setup.Players, player)
	}
	return setup, cmp.Or(rulesErr, err)
}
