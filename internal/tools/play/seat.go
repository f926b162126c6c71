package play

import (
	"context"
	"errors"
	"slices"
	"time"

	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

const (
	// pause is the wait before asking again for what the server will soon allow.
	pause = 100 * time.Millisecond
	// leaveTime is how long a run that is ending may take to give up its seat.
	leaveTime = 2 * time.Second
)

// begin makes the first calls, which show whether the server and the token will do.
func (r *run) begin(ctx context.Context) error {
	own, err := r.ownTable(ctx)
	if r.foundID = own.GetId(); err != nil || !r.Ladder {
		return err
	}
	account, err := r.client.Account.GetAccount(ctx, &accountv1.GetAccountRequest{})
	if err == nil && !account.GetAccount().GetUser().GetProgram() {
		return errors.New("the ladder is for programs, and this account is not one: register another, with program set")
	}
	return err
}

// sit takes a seat for the next game, and returns its table's id once that game has started.
func (r *run) sit(ctx context.Context) (tableID string, err error) {
	defer func() {
		if err != nil && tableID != "" {
			r.leaveIfWaiting(ctx)
		}
	}()
	if err := r.awaitFreeSeat(ctx); err != nil {
		return "", err
	}
	step := r.sitWithBots
	if r.Ladder {
		step = r.sitOnLadder
	} else if r.Table != (Address{}) {
		step = r.sitAtTable
	}
	started := func() bool {
		var table *lobbyv1.Table
		if table, err = step(ctx, tableID); table != nil {
			tableID = table.GetId()
		}
		return err != nil || table.GetState() > lobbyv1.TableState_TABLE_STATE_WAITING
	}
	if started() {
		return tableID, err
	}
	r.Note("waiting for other players")
	// The stream keeps the seat, and says when it is worth looking again.
	for message, failure := range r.client.WatchLobby(ctx, &lobbyv1.WatchLobbyRequest{}) {
		if failure != nil {
			return tableID, failure
		}
		r.heard()
		if news := message.GetUpdate(); (news == nil || news.GetOwnTable() != nil || r.Ladder && news.GetTables() != nil) && started() {
			return tableID, err
		}
	}
	return tableID, errors.New("the lobby's stream has ended")
}

// awaitFreeSeat waits for lobby to hear that the last game has ended.
func (r *run) awaitFreeSeat(ctx context.Context) error {
	for r.endedID != "" {
		if own, err := r.ownTable(ctx); err != nil || own.GetId() != r.endedID {
			return err
		}
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
	return nil
}

// ownTable returns the table at which the account sits, or nil.
func (r *run) ownTable(ctx context.Context) (*lobbyv1.Table, error) {
	own, err := r.client.Lobby.GetTable(ctx, &lobbyv1.GetTableRequest{})
	if client.Reason(err) == "NO_SUCH_TABLE" {
		return nil, nil
	}
	return own.GetTable(), err
}

// ownOrNewTable opens a table, unless the account has a seat.
func (r *run) ownOrNewTable(ctx context.Context) (*lobbyv1.Table, error) {
	if own, err := r.ownTable(ctx); own != nil || err != nil {
		return own, err
	}
	opened, err := r.client.Lobby.OpenTable(ctx, &lobbyv1.OpenTableRequest{})
	if client.Reason(err) == "ALREADY_SEATED" { // a reply was lost
		return r.ownTable(ctx)
	}
	return opened.GetTable(), err
}

// sitWithBots, like the other steps, returns the table at which it leaves the account, waiting or not. A step is
// taken again until the game starts, and is then given the table at which the account was waiting.
func (r *run) sitWithBots(ctx context.Context, _ string) (*lobbyv1.Table, error) {
	table, err := r.ownOrNewTable(ctx)
	for seat := gamev1.Seat_SEAT_NORTH; err == nil && table != nil && seat <= gamev1.Seat_SEAT_WEST; seat++ {
		if slices.ContainsFunc(table.GetPlayers(), func(p *gamev1.Player) bool { return p.GetSeat() == seat }) {
			continue
		}
		switch added, err := r.client.Lobby.AddBot(ctx, &lobbyv1.AddBotRequest{TableId: table.GetId(), Seat: seat, Level: r.Bots}); {
		case err == nil:
			table = added.GetTable()
		case !slices.Contains([]string{"SEAT_TAKEN", "TABLE_FULL", "GAME_STARTED", "NOT_HOST"}, client.Reason(err)):
			return table, err
		}
	}
	return table, err
}

// sitAtTable joins the plan's table for the first game, and the last game's rematch after that.
func (r *run) sitAtTable(ctx context.Context, waitingID string) (*lobbyv1.Table, error) {
	switch {
	case waitingID != "":
		found, err := r.client.Lobby.GetTable(ctx, &lobbyv1.GetTableRequest{TableId: waitingID})
		if client.Reason(err) == "NO_SUCH_TABLE" || err == nil && found.GetTable().GetState() == lobbyv1.TableState_TABLE_STATE_WAITING && found.GetSeat() == 0 {
			return nil, errors.New("the account has lost its seat before the game: the host may have removed it")
		}
		return found.GetTable(), err
	case r.endedID != "":
		next, err := r.client.Lobby.Rematch(ctx, &lobbyv1.RematchRequest{TableId: r.endedID})
		return next.GetTable(), err
	}
	joined, err := r.client.Lobby.JoinTable(ctx, &lobbyv1.JoinTableRequest{TableId: r.Table.ID, Code: r.Table.Code, LeaveWaitingTable: true})
	return joined.GetTable(), err
}

// leaveIfWaiting spares the others a start that would be cancelled.
func (r *run) leaveIfWaiting(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveTime)
	defer cancel()
	if own, _ := r.ownTable(ctx); own.GetState() == lobbyv1.TableState_TABLE_STATE_WAITING {
		_, _ = r.client.Lobby.LeaveTable(ctx, &lobbyv1.LeaveTableRequest{TableId: own.GetId()}) // or else the lobby frees the seat in time
	}
}
