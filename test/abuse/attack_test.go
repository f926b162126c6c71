//go:build linux

// Package abuse does to a server what a stranger could, and checks that it holds little and goes on serving.
package abuse

import (
	"fmt"
	"net"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// home is the address of the tests' ordinary clients.
const home = "127.0.0.1"

// attack is connections to a test's own server, which stay open until it ends.
type attack struct {
	sync.WaitGroup
	t      testing.TB
	server *rig.Server
	// full is the size that is measured, and spread takes a new address for every few connections.
	full, spread bool
	tokens       []string
	count        atomic.Int64

	mu    sync.Mutex
	conns []net.Conn
}

func newAttack(t testing.TB, server *rig.Server, accounts int) *attack {
	a := &attack{t: t, server: server}
	for i := range accounts {
		a.tokens = append(a.tokens, "Bearer "+apptest.Register(t, server.GRPC, fmt.Sprint("stranger", i)).Session.GetAccessToken())
	}
	t.Cleanup(a.end)
	return a
}

func (a *attack) next() int     { return int(a.count.Add(1)) }
func (a *attack) token() string { return a.tokens[a.next()%len(a.tokens)] }

func (a *attack) scale(short, full int) int {
	if a.full {
		return full
	}
	return short
}

// h2 starts a connection that grants no window, and so holds back every response.
func (a *attack) h2(conn net.Conn) *h2 {
	c := newH2(conn, 0)
	a.Go(c.ignoreAnswers)
	return c
}

// run returns once all of the abuse has been sent.
func (a *attack) run(abuse abuse) error {
	target := a.server.GRPC
	if abuse.http {
		target = a.server.HTTP
	}
	var senders errgroup.Group
	senders.SetLimit(16)
	for i := range a.scale(abuse.few, abuse.many) {
		senders.Go(func() error {
			conn, err := a.dial(i, target)
			if err != nil {
				return fmt.Errorf("%s: %w", abuse.name, err)
			}
			abuse.do(a, conn)
			return nil
		})
	}
	return senders.Wait()
}

// dial opens an abuse's connection of that number.
func (a *attack) dial(i int, target string) (net.Conn, error) {
	from := home
	if a.spread {
		from = fmt.Sprintf("127.0.%d.%d", 1+i/250%4, 1+i%250)
	}
	conn, err := dial(from, target)
	if err == nil {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.conns = append(a.conns, conn)
	}
	return conn, err
}

func (a *attack) end() {
	for _, conn := range a.conns {
		_ = conn.Close()
	}
	a.conns = nil
	a.Wait()
}

// besideAGame runs abuses at once. A game goes on all the while, and one more after it on new connections.
func (a *attack) besideAGame(players []*apptest.Player, abuses ...abuse) {
	var attackers errgroup.Group
	for _, abuse := range abuses {
		attackers.Go(func() error { return a.run(abuse) })
	}
	defer func() { _ = attackers.Wait() }() // before a failed test closes their connections
	play := func(players ...*apptest.Player) {
		tableID := apptest.Sit(a.t, &lobbyv1.OpenTableRequest{Rules: &gamev1.Rules{TargetScore: 25}}, players...)
		require.NotNil(a.t, apptest.Finish(a.t, tableID, players...)[0].Result())
	}
	play(players[0], players[1])
	require.NoError(a.t, attackers.Wait())
	play(players[2].At(a.t, a.server.GRPC))
}

// seatPlayers registers those who will play, and has each make a call with their token.
func seatPlayers(t testing.TB, server *rig.Server) []*apptest.Player {
	players := apptest.Players(t, server.GRPC, "ana", "bea", "cai")
	for _, p := range players {
		_, err := p.Lobby.ListRooms(t.Context(), &lobbyv1.ListRoomsRequest{})
		require.NoError(t, err)
	}
	return players
}

// sum adds up the series on a page of metrics that start with a pattern.
func sum(page, series string) (total float64) {
	for _, match := range regexp.MustCompile(`(?m)^`+series+`.* (\S+)$`).FindAllStringSubmatch(page, -1) {
		value, _ := strconv.ParseFloat(match[1], 64)
		total += value
	}
	return total
}

func hits(limit string) string  { return `corazones_gateway_limit_hits_total\{limit="` + limit }
func usage(limit string) string { return `corazones_gateway_limit_usage_ratio\{limit="` + limit }
