package tournaments

import (
	"cmp"
	"context"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/users"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

// aboutRound is a request that names a round, or with 0 the latest.
type aboutRound interface {
	about
	GetRound() int32
}

func (s *Tournaments) findRound(ctx context.Context, request aboutRound) (t *store.Tournament, number int, err error) {
	if t, _, err = s.find(ctx, request); err != nil {
		return nil, 0, err
	}
	if number = cmp.Or(int(request.GetRound()), t.Round); number < 1 || number > t.Round {
		return nil, 0, refusal.NoSuchRound.New("That round has not started; this tournament has had %d so far.", t.Round)
	}
	return t, number, nil
}

// GetRound returns a round that has started.
func (s *Tournaments) GetRound(ctx context.Context, request *tournamentv1.GetRoundRequest) (*tournamentv1.GetRoundResponse, error) {
	t, number, err := s.findRound(ctx, request)
	if err != nil {
		return nil, err
	}
	round, err := s.store.Round(ctx, t.ID, number)
	if err != nil {
		return nil, err
	}
	if round.GetEndTime() == nil {
		round.Secret, round.Seed = nil, nil
	}
	return &tournamentv1.GetRoundResponse{Round: round}, nil
}

// ListRoundTables lists the tables of a round that has started.
func (s *Tournaments) ListRoundTables(ctx context.Context, request *tournamentv1.ListRoundTablesRequest) (*tournamentv1.ListRoundTablesResponse, error) {
	t, number, err := s.findRound(ctx, request)
	if err != nil {
		return nil, err
	}
	var after int64
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	page, err := s.store.TablesAfter(ctx, t.ID, number, after, size+1)
	if err != nil {
		return nil, err
	}
	response, callerID := &tournamentv1.ListRoundTablesResponse{}, auth.CallerOf(ctx).UserID
	page, response.NextPageToken = paging.Cut(page, size, func(table *store.Table) int { return table.Number })
	own, err := s.store.TableOf(ctx, t.ID, number, callerID)
	if err != nil {
		return nil, err
	}
	userIDs := store.EntrantsAt(page)
	if own != nil {
		userIDs = append(userIDs, store.EntrantsAt([]*store.Table{own})...)
	}
	found, err := users.Find(ctx, s.env.Account, userIDs...)
	for _, table := range page {
		response.Tables = append(response.Tables, showTable(t, table, callerID, found))
	}
	if own != nil && seatedAt(own, callerID) {
		response.Own = showTable(t, own, callerID, found)
	}
	return response, err
}

func seatedAt(table *store.Table, userID string) bool {
	return slices.ContainsFunc(table.Game.GetPlayers(), func(player *gamev1.Player) bool { return player.GetUserId() == userID })
}

func showTable(t *store.Tournament, table *store.Table, callerID string, found map[string]*clusterv1.User) *tournamentv1.RoundTable {
	shown := &tournamentv1.RoundTable{TableId: table.ID, Number: int32(table.Number), State: tournamentv1.GameState_GAME_STATE_PLAYING}
	switch table.State {
	case store.Played:
		shown.State = tournamentv1.GameState_GAME_STATE_FINISHED
	case store.Void:
		shown.State = tournamentv1.GameState_GAME_STATE_VOID
	}
	seated := table.Game.GetPlayers()
	for at, id := range table.Entrants {
		if at < len(seated) {
			id = seated[at].GetUserId()
		}
		shown.Players = append(shown.Players, showPlayer(table, at, id, found))
	}
	if sealed := t.Sealed(table.Round); !sealed {
		shown.Standings, shown.Code = table.Game.GetStandings(), table.Game.GetCode()
	} else if seatedAt(table, callerID) {
		shown.Standings = table.Game.GetStandings()
	}
	return shown
}

// showPlayer shows a user in one of a table's seats, or with no id the bot there.
func showPlayer(table *store.Table, at int, userID string, found map[string]*clusterv1.User) *gamev1.Player {
	player := &gamev1.Player{Seat: convert.Seat(engine.Seat(at))}
	switch user, seated := found[userID], table.Game.GetPlayers(); {
	case user != nil:
		player.UserId, player.Name, player.Program = userID, user.GetUsername(), user.GetProgram()
	case userID == "" && at < len(seated):
		return seated[at]
	case userID == "":
		player.BotLevel = gamev1.BotLevel_BOT_LEVEL_MEDIUM
	}
	return player
}
