// Package play puts one of the arena's players on a server.
package play

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"google.golang.org/grpc"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/client"
	"github.com/corazones-online/corazones/pkg/engine"
)

// Player makes the moves. An arena.Side is one.
type Player interface {
	// Choose returns three of the view's choices to pass, or one to play.
	Choose(view engine.View, seed uint64) (engine.Cards, error)
}

// Plan says where to play, and against whom.
type Plan struct {
	Target      string
	DialOptions []grpc.DialOption
	Token       string
	// Tournament is the id of one to enter and play, in place of the games and the opponents below.
	Tournament string
	// Games is how many to play. A start that is cancelled before its first deal is not one.
	Games int
	// The opponents are those at Table if it is set, other programs if Ladder is, and otherwise three Bots.
	Table  Address
	Ladder bool
	Bots   gamev1.BotLevel
	// Silence is how long the server may say nothing, once it has been reached, before the run gives up.
	Silence time.Duration

	// Note is told why the run is waiting, Ended how each game went, and Placed how the tournament did.
	Note   func(string)
	Ended  func(Result)
	Placed func(Placing)
}

// run is a plan in progress.
type run struct {
	Plan
	player Player
	client *client.Client
	// fail ends the run with an error, from any goroutine.
	fail context.CancelCauseFunc

	reached  bool        // the server has answered a call
	watchdog *time.Timer // fails the run after Silence
	foundID  string      // the table at which the account sat when the run began
	endedID  string      // the last table whose game the run saw end
}

// Run plays the games, and returns early at the first fault or when ctx ends. A seat in a game is then kept,
// so that another run can go on with it. A seat at a waiting table is given up.
func (p Plan) Run(ctx context.Context, player Player) (err error) {
	r := &run{Plan: p, player: player}
	ctx, r.fail = context.WithCancelCause(ctx)
	defer r.fail(nil)
	r.watchdog = time.AfterFunc(p.Silence, func() {
		r.fail(fmt.Errorf("the server at %s has not answered for %v: run this again once it is back", p.Target, p.Silence))
	})
	defer r.watchdog.Stop()
	if r.client, err = client.Dial(p.Target, append(p.DialOptions, grpc.WithChainUnaryInterceptor(r.call))...); err != nil {
		return err
	}
	defer r.client.Close()
	r.client.SetToken(p.Token)

	play := r.playGames
	if p.Tournament != "" {
		play = r.playTournament
	}
	if err = play(ctx); err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return explain(err)
}

func (r *run) playGames(ctx context.Context) error {
	if err := r.begin(ctx); err != nil {
		return err
	}
	for played := 0; played < r.Games; {
		tableID, err := r.sit(ctx)
		if err != nil {
			return err
		}
		result, err := r.playGame(ctx, tableID)
		if err != nil {
			return err
		}
		r.endedID = tableID
		// Lobby hears of an ending a moment late, so it may have named a game that an earlier run finished.
		if result.foundOver && tableID == r.foundID {
			continue
		} else if !result.dealt {
			r.Note("the start at table " + tableID + " was cancelled")
			continue
		}
		played++
		r.Ended(result)
	}
	return nil
}

func (r *run) playGame(ctx context.Context, tableID string) (Result, error) {
	table := tableView{id: tableID}
	_, err := r.client.Play(ctx, tableID, r.strategy(&table))
	return table.result(), err
}

// strategy keeps a view of the table, from which the player decides.
func (r *run) strategy(table *tableView) client.Strategy {
	choose := func(choices []*gamev1.Card) []*gamev1.Card {
		r.watchdog.Stop() // the player's time is not the server's silence
		defer r.heard()
		cards, err := table.ask(r.player, choices, rand.Uint64())
		if err != nil {
			r.fail(fmt.Errorf("%w; the seat at table %s is kept, so run this again to go on", err, table.id))
			return choices // never sent, since the run has failed
		}
		return cards
	}
	return client.Strategy{
		See: func(message *tablev1.WatchTableResponse) {
			r.heard()
			table.see(message)
		},
		Pass: choose,
		Play: func(choices []*gamev1.Card) *gamev1.Card { return choose(choices)[0] },
	}
}

func (r *run) heard() { r.watchdog.Reset(r.Silence) }

// call is the step around each try of a call. It fails at once if the first finds no server, which the client would
// wait for, and it waits out a rate limit, which a quick player soon meets.
func (r *run) call(
	ctx context.Context, method string, request, response any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
) error {
	for {
		err := invoke(ctx, method, request, response, conn, options...)
		if err != nil && client.Reason(err) == "" {
			if !r.reached {
				return unreachable(r.Target, err)
			}
			return err
		}
		r.reached = true
		if r.heard(); client.Reason(err) != "RATE_LIMITED" {
			return err
		}
		if err := sleep(ctx, max(client.RetryAfter(err), pause)); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
