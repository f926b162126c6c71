package gateway

import (
	"context"
	"sync"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

const (
	// The service is overloaded when this many players have a slow move in one second, and that is over
	// a tenth of the moves. One hiccup, or one player who floods their own table, is not that.
	slowPlayers = 50
	shedFor     = 3 * time.Second
)

var errOverloaded = refusal.Overloaded.New("The server is full just now; try again in a few seconds.").RetryAfter(shedFor)

// overload turns new work away while the games in play are being slowed. It judges by how long moves
// take, which covers every cause: this process, the table service and Redis.
type overload struct {
	slowAfter time.Duration // zero switches it off

	mu     sync.Mutex
	second int64
	moves  int
	slow   map[string]bool // by user
	until  time.Time
}

// shed is the step that times moves and refuses logins and new games.
func (o *overload) shed(m rpc.Method) rpc.Handler {
	if o.slowAfter <= 0 {
		return m.Serve
	}
	switch m.Path() {
	case tablev1.TableService_PlayCard_FullMethodName, tablev1.TableService_PassCards_FullMethodName:
		return func(ctx context.Context, x rpc.Exchange) error {
			timed := &timedExchange{Exchange: x}
			err := m.Serve(ctx, timed)
			if err == nil {
				o.observe(auth.CallerOf(ctx).UserID, timed.received, time.Now())
			}
			return err
		}
	case accountv1.AccountService_Register_FullMethodName, accountv1.AccountService_Login_FullMethodName,
		accountv1.AccountService_CreateGuest_FullMethodName, accountv1.AccountService_RecoverAccount_FullMethodName,
		lobbyv1.LobbyService_OpenTable_FullMethodName, lobbyv1.LobbyService_QuickMatch_FullMethodName,
		lobbyv1.LobbyService_Rematch_FullMethodName, clubv1.ClubService_SeatMembers_FullMethodName,
		tournamentv1.TournamentService_PlayDaily_FullMethodName:
		return func(ctx context.Context, x rpc.Exchange) error {
			if o.shedding(time.Now()) {
				return errOverloaded
			}
			return m.Serve(ctx, x)
		}
	}
	return m.Serve
}

func (o *overload) observe(userID string, start, end time.Time) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if second := end.Unix(); second > o.second {
		o.second, o.moves, o.slow = second, 0, map[string]bool{}
	}
	o.moves++
	if end.Sub(start) > o.slowAfter {
		if o.slow[userID] = true; len(o.slow) >= slowPlayers && 10*len(o.slow) > o.moves {
			o.until = end.Add(shedFor)
		}
	}
}

func (o *overload) shedding(now time.Time) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return now.Before(o.until)
}

// timedExchange starts the clock once the request is in, so that a slow client cannot pass for a slow server.
type timedExchange struct {
	rpc.Exchange
	received time.Time
}

func (x *timedExchange) Receive(request any) error {
	err := x.Exchange.Receive(request)
	x.received = time.Now()
	return err
}
