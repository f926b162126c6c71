// Package lobby is where people meet: rooms, seats, quick match, presence, invitations and chat.
//
// A replica keeps nothing that it cannot lose. Every change is decided in Go on what was read from
// Redis, and committed by one script if none of that has changed meanwhile (txn.go). The commit
// publishes the topics that it touched, and streams read again what those topics name (hub.go).
package lobby

import (
	"context"
	"errors"
	"sync"
	"time"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/role"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// askTime bounds a question to another role that a call can do without.
const askTime = 2 * time.Second

// Options are the lobby's settings.
type Options struct {
	RoomsFile    string        `placeholder:"FILE" help:"A JSON list of rooms, in place of beginners, main and experts."`
	MatchBotWait time.Duration `default:"15s" help:"How long a quick match looks for people before it seats bots, for those who ask for them."`
	// LobbySpeed makes the lobby's own waits and lifetimes that many times shorter, for tests.
	LobbySpeed int `default:"1" hidden:""`
}

// Service is one replica of the lobby.
type Service struct {
	lobbyv1.UnimplementedLobbyServiceServer

	env      role.Env
	botWait  time.Duration
	rooms    rooms
	store    *store
	hub      *hub
	feeds    map[string]*feed // by room id
	presence *presence
	metrics  *metrics
	uptime   uptime
	mark     *storeMark
}

// New returns a lobby, or says in one line what is wrong with its options.
func New(ctx context.Context, env role.Env, options Options) (*Service, error) {
	if options.MatchBotWait < 0 {
		return nil, errors.New("--match-bot-wait cannot be negative")
	}
	rooms, err := loadRooms(options.RoomsFile)
	if err != nil {
		return nil, err
	}
	store := newStore(env.Redis, options.LobbySpeed)
	if err := env.Redis.RequireRights(ctx, store.keys.queue(), store.keys.news()); err != nil {
		return nil, err
	}
	if err := env.Redis.ReadClock(ctx); err != nil {
		return nil, err
	}
	s := &Service{
		env: env, botWait: options.MatchBotWait, rooms: rooms, store: store,
		hub: newHub(), feeds: map[string]*feed{}, presence: newPresence(store), metrics: newMetrics(env.Metrics),
		mark: &storeMark{store: store, account: env.Account},
	}
	for _, room := range rooms {
		s.feeds[room.ID] = &feed{roomID: room.ID, store: store, hub: s.hub}
	}
	return s, nil
}

// Register offers the lobby's calls.
func (s *Service) Register(public, cluster grpc.ServiceRegistrar) {
	lobbyv1.RegisterLobbyServiceServer(public, s)
	clusterv1.RegisterLobbyServiceServer(cluster, clusterCalls{lobby: s})
}

// Run does the lobby's background work until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var workers sync.WaitGroup
	every := func(name string, interval time.Duration, chore func(context.Context) error) {
		workers.Go(func() { role.Every(ctx, s.env.Log, name, interval, chore) })
	}
	every("read Redis's clock", redisstore.ClockInterval, s.env.Redis.ReadClock)
	every("compare the stores", markInterval, s.mark.compare)
	every("check tables", s.store.span(time.Second), s.checkTables)
	every("match players", matchInterval, s.matchPlayers)
	every("renew presence", s.store.span(presenceInterval), s.presence.renew)
	every("measure the lobby", s.store.span(5*time.Second), s.measure)
	for _, feed := range s.feeds {
		workers.Go(func() { feed.run(ctx) })
	}
	s.env.Redis.Listen(ctx, s.store.keys.news(), func(live bool) {
		if live {
			s.hub.wakeAll()
		}
	}, s.hub.receive)
	workers.Wait()
}
