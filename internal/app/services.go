package app

import (
	"context"

	"google.golang.org/grpc"

	"github.com/corazones-online/corazones/internal/platform/role"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/services/account"
	"github.com/corazones-online/corazones/services/lobby"
	"github.com/corazones-online/corazones/services/rating"
	"github.com/corazones-online/corazones/services/table"
)

// ServiceOptions are the settings that belong to one service each.
type ServiceOptions struct {
	Account account.Options `embed:""`
	Lobby   lobby.Options   `embed:"" group:"Lobby"`
	Table   table.Options   `embed:""`
	Rating  rating.Options  `embed:"" group:"Ratings"`
}

// A store is named by its flag.
const (
	liveStore    = "redis"
	lastingStore = "database"
)

// service is what the runner knows of a role other than the gateway.
type service struct {
	name   string
	store  string
	calls  []string // the roles that it cannot work without
	public *grpc.ServiceDesc
	open   func(context.Context, role.Env, ServiceOptions) (role.Service, error)
}

var services = []service{
	{
		name: "account", store: lastingStore, calls: []string{"lobby"},
		public: &accountv1.AccountService_ServiceDesc,
		open: func(ctx context.Context, env role.Env, o ServiceOptions) (role.Service, error) {
			return account.New(ctx, env, o.Account)
		},
	},
	{
		name: "lobby", store: liveStore, calls: []string{"account", "table", "rating"},
		public: &lobbyv1.LobbyService_ServiceDesc,
		open: func(ctx context.Context, env role.Env, o ServiceOptions) (role.Service, error) {
			return lobby.New(ctx, env, o.Lobby)
		},
	},
	{
		name: "table", store: liveStore, calls: []string{"account", "lobby", "rating"},
		public: &tablev1.TableService_ServiceDesc,
		open: func(ctx context.Context, env role.Env, o ServiceOptions) (role.Service, error) {
			return table.New(ctx, env, o.Table)
		},
	},
	{
		name: "rating", store: lastingStore, calls: []string{"account"},
		public: &ratingv1.RatingService_ServiceDesc,
		open: func(ctx context.Context, env role.Env, o ServiceOptions) (role.Service, error) {
			return rating.New(ctx, env, o.Rating)
		},
	},
}
