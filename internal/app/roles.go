package app

import (
	"context"
	"slices"
	"strings"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/rpc"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/account"
	"github.com/corazones-online/corazones/services/club"
	"github.com/corazones-online/corazones/services/lobby"
	"github.com/corazones-online/corazones/services/rating"
	"github.com/corazones-online/corazones/services/table"
)

// roles is the one list of roles. kong reads flags only from struct fields, so a role also has a field in
// ServiceAddrs, and one in ServiceOptions if it has settings.
var roles = []roleSpec{
	{
		name: "account", store: sqlStore, needs: []string{"lobby"},
		public: []*grpc.ServiceDesc{&accountv1.AccountService_ServiceDesc, &accountv1.ModerationService_ServiceDesc},
		addr:   func(a ServiceAddrs) string { return a.AccountAddr },
		client: func(env *role.Env, conn *grpc.ClientConn) { env.Account = clusterv1.NewAccountServiceClient(conn) },
		open: func(ctx context.Context, env role.Env, o ServiceOptions) (role.Service, error) {
			return account.New(ctx, env, o.Account)
		},
	},
	{
		name: "lobby", store: redisStore, needs: []string{"account", "table", "rating"},
		public: []*grpc.ServiceDesc{&lobbyv1.LobbyService_ServiceDesc},
		addr:   func(a ServiceAddrs) string { return a.LobbyAddr },
		client: func(env *role.Env, conn *grpc.ClientConn) { env.Lobby = clusterv1.NewLobbyServiceClient(conn) },
		open: func(ctx context.Context, env role.Env, o ServiceOptions) (role.Service, error) {
			return lobby.New(ctx, env, o.Lobby)
		},
	},
	{
		name: "table", store: redisStore, needs: []string{"account", "lobby", "rating"},
		public:   []*grpc.ServiceDesc{&tablev1.TableService_ServiceDesc},
		addr:     func(a ServiceAddrs) string { return a.TableAddr },
		client:   func(env *role.Env, conn *grpc.ClientConn) { env.Table = clusterv1.NewTableServiceClient(conn) },
		sharding: func(o ServiceOptions) rpc.Sharding { return o.Table.PartitionOf },
		open: func(ctx context.Context, env role.Env, o ServiceOptions) (role.Service, error) {
			return table.New(ctx, env, o.Table)
		},
	},
	{
		name: "rating", store: sqlStore, needs: []string{"account"},
		public: []*grpc.ServiceDesc{&ratingv1.RatingService_ServiceDesc},
		addr:   func(a ServiceAddrs) string { return a.RatingAddr },
		client: func(env *role.Env, conn *grpc.ClientConn) { env.Rating = clusterv1.NewRatingServiceClient(conn) },
		open: func(ctx context.Context, env role.Env, o ServiceOptions) (role.Service, error) {
			return rating.New(ctx, env, o.Rating)
		},
	},
	{
		name: "club", store: sqlStore, needs: []string{"account", "lobby", "table", "rating"},
		public: []*grpc.ServiceDesc{&clubv1.ClubService_ServiceDesc, &tournamentv1.TournamentService_ServiceDesc},
		addr:   func(a ServiceAddrs) string { return a.ClubAddr },
		client: func(env *role.Env, conn *grpc.ClientConn) { env.Club = clusterv1.NewClubServiceClient(conn) },
		open: func(ctx context.Context, env role.Env, _ ServiceOptions) (role.Service, error) {
			return club.New(ctx, env)
		},
	},
	{name: GatewayRole, needs: []string{"account", "lobby", "table", "rating"}},
}

// ServiceAddrs say where each service is, when it is in another process.
type ServiceAddrs struct {
	AccountAddr string `placeholder:"ADDR" help:"The cluster port of account: host:port, or several with commas."`
	LobbyAddr   string `placeholder:"ADDR" help:"The same for lobby."`
	TableAddr   string `placeholder:"ADDR" help:"The same for table."`
	RatingAddr  string `placeholder:"ADDR" help:"The same for rating."`
	ClubAddr    string `placeholder:"ADDR" help:"The same for club. Without it there are no clubs, tournaments or daily deal."`
}

// ServiceOptions are the settings that belong to one service each.
type ServiceOptions struct {
	Account account.Options `embed:"" group:"Accounts"`
	Lobby   lobby.Options   `embed:"" group:"Lobby"`
	Table   table.Options   `embed:""`
	Rating  rating.Options  `embed:"" group:"Ratings"`
}

// GatewayRole is the one role that is not a service: it has no store, and no other role calls it.
const GatewayRole = "gateway"

// A store is named by its flag.
const (
	redisStore = "redis"
	sqlStore   = "database"
)

// roleSpec is all that the runner knows of a role. The gateway's has only a name and needs.
type roleSpec struct {
	name  string
	store string
	// needs are the roles that must be in its process or have an address. Any other role's address is
	// optional, and without it that role's calls are UNAVAILABLE.
	needs []string

	public []*grpc.ServiceDesc
	addr   func(ServiceAddrs) string
	open   func(context.Context, role.Env, ServiceOptions) (role.Service, error)
	// client gives the other roles their way to call this one. It is nil if none does.
	client func(*role.Env, *grpc.ClientConn)
	// sharding has every gateway send related calls to one replica. If it is nil, replicas take turns.
	sharding func(ServiceOptions) rpc.Sharding
}

// services lists every role but the gateway.
func services() []roleSpec {
	return slices.DeleteFunc(slices.Clone(roles), func(r roleSpec) bool { return r.name == GatewayRole })
}

// findRole returns the zero roleSpec for a name that no role has.
func findRole(name string) roleSpec {
	if i := slices.IndexFunc(roles, func(r roleSpec) bool { return r.name == name }); i >= 0 {
		return roles[i]
	}
	return roleSpec{}
}

// RoleNames lists the roles for a sentence.
func RoleNames() string {
	var names []string
	for _, s := range services() {
		names = append(names, s.name)
	}
	return strings.Join(names, ", ") + " and " + GatewayRole
}
