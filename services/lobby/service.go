// Package lobby is where people meet: rooms, seats, quick match, presence, invitations and chat.
//
// This package has the calls. Each checks its request, calls a package under internal/, and answers. All
// that must last is in Redis, so any replica can serve any call, and one that dies takes nothing with it.
package lobby

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/role"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/chat"
	"github.com/corazones-online/corazones/services/lobby/internal/feed"
	"github.com/corazones-online/corazones/services/lobby/internal/hub"
	"github.com/corazones-online/corazones/services/lobby/internal/limit"
	"github.com/corazones-online/corazones/services/lobby/internal/match"
	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/rooms"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
	"github.com/corazones-online/corazones/services/lobby/internal/tables"
)

// Options are the lobby's settings.
type Options struct {
	RoomsFile    string        `placeholder:"FILE" help:"A JSON list of rooms, in place of beginners, main and experts."`
	MatchBotWait time.Duration `default:"15s" help:"How long a quick match looks for people before it seats bots, for those who ask for them."`
	// LobbySpeed does nothing. It is accepted so that command lines that have it still work.
	LobbySpeed int `default:"1" hidden:""`
}

// Service is one replica of the lobby.
type Service struct {
	lobbyv1.UnimplementedLobbyServiceServer

	env      role.Env
	rooms    rooms.Directory
	store    *store.Store
	hub      *hub.Hub
	presence *presence.Tracker
	limiter  limit.Limiter
	finder   tables.Finder
	games    tables.Games
	seats    tables.Seats
	matcher  match.Matcher
	searches *match.Searches
	feed     *feed.Feed
	marks    *storeMarks
	metrics  *metrics
}

// New returns a lobby, or says in one line what is wrong with its options.
func New(ctx context.Context, env role.Env, options Options) (s *Service, err error) {
	if options.MatchBotWait < 0 {
		return nil, errors.New("--match-bot-wait cannot be negative")
	}
	s = &Service{env: env, hub: hub.New()}
	if !slices.Contains(env.Absent, "club") {
		s.rooms.Clubs = env.Club
	}
	if s.rooms.Fixed, err = rooms.Load(options.RoomsFile); err != nil {
		return nil, err
	}
	if s.store, err = store.Open(ctx, env.Redis); err != nil {
		return nil, err
	}
	home, _ := s.rooms.Fixed.Find("") // there is always a default room
	s.metrics = newMetrics(env.Metrics, s.store)
	s.marks = &storeMarks{marks: s.store.Marks, account: env.Account}
	s.presence = presence.NewTracker(s.store)
	s.limiter = limit.Limiter{Allowances: s.store.Allowances, Enabled: env.RateLimit}
	s.finder = tables.Finder{Tables: s.store.Tables, Limiter: s.limiter}
	s.games = tables.Games{Tables: s.store.Tables, Service: env.Table}
	s.seats = tables.Seats{Tables: s.store.Tables, Games: s.games, Account: env.Account, Rooms: s.rooms}
	s.feed = feed.New(s.store, s.hub, s.presence, env.Account, s.rooms)
	s.matcher = match.Matcher{
		Store: s.store, Account: env.Account, Rating: env.Rating, Settings: seating.StandardSettings(home.ID), BotWait: options.MatchBotWait,
	}
	s.searches = &match.Searches{
		Store: s.store, Seats: s.seats, Hub: s.hub, Presence: s.presence,
		Account: env.Account, Rating: env.Rating, BotWait: options.MatchBotWait, Waits: s.metrics.matchWait,
	}
	return s, nil
}

// Register offers the lobby's calls.
func (s *Service) Register(public, cluster grpc.ServiceRegistrar) {
	lobbyv1.RegisterLobbyServiceServer(public, s)
	clusterv1.RegisterLobbyServiceServer(cluster, clusterCalls{
		env: s.env, store: s.store, finder: s.finder, seats: s.seats, marks: s.marks,
		names:    tables.Names{Store: s.store, Service: s.env.Table, RoomIDs: s.rooms.Fixed.IDs()},
		evidence: chat.Evidence{Store: s.store, Rooms: s.rooms},
	})
}

// Run does the lobby's background work until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var workers sync.WaitGroup
	every := func(name string, interval time.Duration, chore func(context.Context) error) {
		workers.Go(func() { role.Every(ctx, s.env.Log, name, interval, chore) })
	}
	checker := &tables.Checker{Store: s.store, Games: s.games}
	every("compare the stores", 2*time.Second, s.marks.compare)
	every("check tables", time.Second, checker.CheckDue)
	every("match players", match.Interval, s.matcher.SeatGroups)
	every("renew presence", presence.Interval, s.presence.Renew)
	every("measure the lobby", 5*time.Second, s.metrics.measure)
	s.store.News.Listen(ctx, s.hub.Notify, s.hub.NotifyAll)
	workers.Wait()
}

// callerOf returns who made a call.
func callerOf(ctx context.Context) *lobbyv1.Person {
	caller := auth.CallerOf(ctx)
	return &lobbyv1.Person{UserId: caller.UserID, Name: caller.Username, Guest: caller.Guest, Program: caller.Program}
}
