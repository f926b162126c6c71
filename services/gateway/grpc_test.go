package gateway_test

import (
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const secret = "--cluster-secret=known to every role"

// eachGateway runs a test on a gateway that has the services in its process, and on one that forwards.
func eachGateway(t *testing.T, test func(*testing.T, *apptest.Server), args ...string) {
	t.Parallel()
	t.Run("direct", func(t *testing.T) {
		t.Parallel()
		test(t, apptest.Start(t, args...))
	})
	t.Run("forwarding", func(t *testing.T) {
		t.Parallel()
		services := apptest.Start(t, append(args, "--cluster-listen=127.0.0.1:0", secret)...)
		test(t, forwardingTo(t, services.Cluster, args...))
	})
}

func forwardingTo(t *testing.T, cluster string, args ...string) *apptest.Server {
	args = append([]string{"gateway", secret}, args...)
	for _, role := range []string{"account", "lobby", "table", "rating", "club"} {
		args = append(args, "--"+role+"-addr="+cluster)
	}
	return apptest.Start(t, args...)
}

func TestHealthAndReflectionNeedNoTokenAndShowOnlyPublicServices(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		conn := apptest.Dial(t, server.GRPC)
		for _, service := range []string{"", "corazones.table.v1.TableService"} {
			health, err := grpc_health_v1.NewHealthClient(conn).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{Service: service})
			require.NoError(t, err)
			require.Equal(t, grpc_health_v1.HealthCheckResponse_SERVING, health.GetStatus())
		}

		stream, err := grpc_reflection_v1.NewServerReflectionClient(conn).ServerReflectionInfo(t.Context())
		require.NoError(t, err)
		require.NoError(t, stream.Send(&grpc_reflection_v1.ServerReflectionRequest{MessageRequest: &grpc_reflection_v1.ServerReflectionRequest_ListServices{}}))
		listing, err := stream.Recv()
		require.NoError(t, err)
		var ours []string
		for _, service := range listing.GetListServicesResponse().GetService() {
			if strings.HasPrefix(service.GetName(), "corazones.") {
				ours = append(ours, strings.Split(service.GetName(), ".")[3])
			}
		}
		require.ElementsMatch(t, []string{"AccountService", "ModerationService", "LobbyService", "TableService", "RatingService", "ClubService", "TournamentService"}, ours)
	})
}

func TestRequestsThatCannotBeReadAreTheCallersFault(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		ctx, player := t.Context(), apptest.Register(t, server.GRPC, "tester")
		truncated := &emptypb.Empty{}
		truncated.ProtoReflect().SetUnknown([]byte{0x0a, 0x7f, 'x'})
		for _, method := range []string{tablev1.TableService_PlayCard_FullMethodName, tablev1.TableService_WatchTable_FullMethodName} {
			call := func(request any) error { return player.Conn.Invoke(ctx, method, request, &emptypb.Empty{}) }
			apptest.Refused(t, call(truncated), refusal.BadRequest)
			apptest.Refused(t, call(wrapperspb.Bytes([]byte("not UTF-8 \xff"))), refusal.BadRequest)
			apptest.Refused(t, call(wrapperspb.String(strings.Repeat("x", 64<<10))), refusal.RequestTooLarge)
			apptest.Refused(t, call(wrapperspb.String(strings.Repeat("x", 2<<20))), refusal.RequestTooLarge)

			silent, err := player.Conn.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true}, method)
			require.NoError(t, err)
			require.NoError(t, silent.CloseSend())
			apptest.Refused(t, silent.RecvMsg(&emptypb.Empty{}), refusal.BadRequest)
		}
		_, err := clusterv1.NewTableServiceClient(player.Conn).ShowGame(ctx, &clusterv1.ShowGameRequest{})
		apptest.Refused(t, err, refusal.NoSuchMethod)
	})
}

func TestASeventeenthStreamEndsTheOldest(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		player := apptest.Register(t, server.GRPC, "tabs")
		tableID := apptest.Sit(t, nil, player)
		var streams []tablev1.TableService_WatchTableClient
		for range 17 {
			stream, err := player.Table.WatchTable(t.Context(), &tablev1.WatchTableRequest{TableId: tableID})
			require.NoError(t, err)
			_, err = stream.Recv()
			require.NoError(t, err)
			streams = append(streams, stream)
		}
		end := func(stream tablev1.TableService_WatchTableClient) (err error) {
			for err == nil {
				_, err = stream.Recv()
			}
			return err
		}
		apptest.Refused(t, end(streams[0]), refusal.TooManyStreams)
		server.Stop()
		for _, stream := range streams[1:] {
			apptest.Refused(t, end(stream), refusal.Draining)
		}
	})
}

func TestTheClusterPortNeedsTheSecretAndStillChecksTokens(t *testing.T) {
	t.Parallel()
	services := apptest.Start(t, "--cluster-listen=127.0.0.1:0", secret)
	player := apptest.Register(t, services.GRPC, "insider").At(t, services.Cluster)
	_, err := player.Account.GetUser(t.Context(), &accountv1.GetUserRequest{})
	apptest.Refused(t, err, refusal.BadClusterCredential)
	_, err = clusterv1.NewTableServiceClient(player.Conn).ShowGame(t.Context(), &clusterv1.ShowGameRequest{})
	apptest.Refused(t, err, refusal.BadClusterCredential)

	cluster := services.Config.Cluster
	cluster.LobbyAddr = services.Cluster
	conn, err := cluster.Connect("lobby")
	require.NoError(t, err)
	defer conn.Close()
	_, err = lobbyv1.NewLobbyServiceClient(conn).ListRooms(t.Context(), &lobbyv1.ListRoomsRequest{})
	apptest.Refused(t, err, refusal.BadToken)
}

func TestARoleThatIsDownIsUnavailableAndItsAddressIsNotShown(t *testing.T) {
	t.Parallel()
	services := apptest.Start(t, "--cluster-listen=127.0.0.1:0", secret)
	player := apptest.Register(t, forwardingTo(t, services.Cluster).GRPC, "patient")
	services.Stop()
	_, err := player.Lobby.ListRooms(t.Context(), &lobbyv1.ListRoomsRequest{})
	apptest.Refused(t, err, refusal.Unavailable)
	_, port, _ := net.SplitHostPort(services.Cluster)
	require.NotContains(t, err.Error(), port)
}
