package api_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// standing is what a caller is to the table that a request names. Each includes those before it.
type standing int

const (
	informed standing = iota // a user who may know of the table: any user, unless it is private
	seated
	host
)

// tableAccess says who may make each call about a table, and gives a well-formed request.
var tableAccess = map[string]struct {
	needs   standing
	request string
}{
	"AskForSeat":   {informed, `{"tableId": "PLAYING"}`},
	"GetTable":     {informed, `{"tableId": "WAITING"}`},
	"JoinTable":    {informed, `{"tableId": "PLAYING"}`},
	"WatchLobby":   {informed, `{"tableId": "PLAYING"}`},
	"SendChat":     {informed, `{"tableId": "PLAYING", "text": "hello"}`},
	"Invite":       {seated, `{"tableId": "WAITING", "userId": "SOMEBODY"}`},
	"LeaveTable":   {seated, `{"tableId": "WAITING"}`},
	"Rematch":      {seated, `{"tableId": "PLAYING"}`},
	"AddBot":       {host, `{"tableId": "WAITING", "seat": "SEAT_WEST"}`},
	"RemovePlayer": {host, `{"tableId": "WAITING", "seat": "SEAT_WEST"}`},
	"GiveSeat":     {host, `{"tableId": "PLAYING", "userId": "LATECOMER"}`},
	"RefuseSeat":   {host, `{"tableId": "PLAYING", "userId": "LATECOMER"}`},

	"WatchTable": {informed, `{"tableId": "PLAYING"}`},
	"Ready":      {seated, `{"tableId": "PLAYING"}`},
	"GetHint":    {seated, `{"tableId": "PLAYING"}`},
	"Pause":      {seated, `{"tableId": "PLAYING"}`},
	"Resume":     {seated, `{"tableId": "PLAYING"}`},
	"PlayCard":   {seated, `{"tableId": "PLAYING", "card": {"rank": 2, "suit": 1}}`},
	"PassCards":  {seated, `{"tableId": "PLAYING", "cards": [{"rank": 2, "suit": 1}, {"rank": 3, "suit": 1}, {"rank": 4, "suit": 1}]}`},

	"GetGame":     {informed, `{"tableId": "ENDED"}`},
	"GetReview":   {informed, `{"tableId": "ENDED", "seat": "SEAT_WEST"}`},
	"WatchReview": {informed, `{"tableId": "ENDED", "seat": "SEAT_WEST"}`},
	"TryMove":     {informed, `{"tableId": "ENDED", "seat": "SEAT_WEST"}`},
}

// methods lists every call that the protos define, public or cluster-only, in a fixed order.
func methods(cluster bool) (all []protoreflect.MethodDescriptor) {
	protoregistry.GlobalFiles.RangeFiles(func(file protoreflect.FileDescriptor) bool {
		if name := string(file.Package()); strings.HasPrefix(name, "corazones.") && strings.Contains(name, ".cluster.") == cluster {
			for i := range file.Services().Len() {
				for j := range file.Services().Get(i).Methods().Len() {
					all = append(all, file.Services().Get(i).Methods().Get(j))
				}
			}
		}
		return true
	})
	slices.SortFunc(all, func(a, b protoreflect.MethodDescriptor) int {
		return strings.Compare(string(a.FullName()), string(b.FullName()))
	})
	return all
}

// call makes any call, and returns the error of its response or of its stream's first message.
func call(ctx context.Context, conn *grpc.ClientConn, method protoreflect.MethodDescriptor, request proto.Message) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, "/"+string(method.Parent().FullName())+"/"+string(method.Name()))
	if err != nil {
		return err
	}
	_ = stream.SendMsg(request)                                                                // a refusal that overtakes it comes from RecvMsg
	if err := stream.RecvMsg(dynamicpb.NewMessage(method.Output())); !errors.Is(err, io.EOF) { // which ends a stream of nothing
		return err
	}
	return nil
}

func TestWhoMayMakeEachCallAboutATable(t *testing.T) {
	t.Parallel()
	// These name a table only to say what they are about, and answer alike whoever asks.
	unconcerned := []string{"DeclineInvitation", "ReportUser", "EndTable"}
	server := apptest.Start(t)
	for _, method := range methods(false) {
		name := string(method.Name())
		if method.Input().Fields().ByName("table_id") == nil || slices.Contains(unconcerned, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			require.Contains(t, tableAccess, name)
			t.Run("public table", func(t *testing.T) { checkTableCall(t, server, method, false) })
			t.Run("private table", func(t *testing.T) { checkTableCall(t, server, method, true) })
		})
	}
}

var newcomers atomic.Int32

func newcomer(t *testing.T, server *apptest.Server) *apptest.Player {
	return apptest.Register(t, server.GRPC, fmt.Sprint("user", newcomers.Add(1)))
}

// checkTableCall has an outsider, a player and the host make a call about a table of its own.
func checkTableCall(t *testing.T, server *apptest.Server, method protoreflect.MethodDescriptor, private bool) {
	ctx, rule := t.Context(), tableAccess[string(method.Name())]
	theHost, player, outsider := newcomer(t, server), newcomer(t, server), newcomer(t, server)
	var tableID string
	if settings := (&lobbyv1.OpenTableRequest{Private: private}); strings.Contains(rule.request, "WAITING") {
		opened, err := theHost.Lobby.OpenTable(ctx, settings)
		require.NoError(t, err)
		tableID = opened.GetTable().GetId()
		_, err = player.Lobby.JoinTable(ctx, &lobbyv1.JoinTableRequest{TableId: tableID, Code: opened.GetTable().GetCode()})
		require.NoError(t, err)
	} else {
		tableID = apptest.Sit(t, settings, theHost, player)
	}
	hidden := refusal.NoSuchTable
	if strings.Contains(rule.request, "ENDED") {
		for _, p := range []*apptest.Player{theHost, player} {
			_, err := p.Lobby.LeaveTable(ctx, &lobbyv1.LeaveTableRequest{TableId: tableID})
			require.NoError(t, err)
		}
		player.Game(t, tableID)
		hidden = refusal.NoSuchGame
	}
	somebody := newcomer(t, server)
	if strings.Contains(rule.request, "LATECOMER") {
		own, err := theHost.Lobby.GetTable(ctx, &lobbyv1.GetTableRequest{})
		require.NoError(t, err)
		_, err = somebody.Lobby.AskForSeat(ctx, &lobbyv1.AskForSeatRequest{TableId: tableID, Code: own.GetTable().GetCode()})
		require.NoError(t, err)
	}
	fill := strings.NewReplacer("WAITING", tableID, "PLAYING", tableID, "ENDED", tableID, "SOMEBODY", somebody.ID, "LATECOMER", somebody.ID)
	request := dynamicpb.NewMessage(method.Input())
	require.NoError(t, protojson.Unmarshal([]byte(fill.Replace(rule.request)), request))

	// A caller who is let in may still be told that this is not the moment, or that the game had no move to try.
	admitted := func(err error) {
		if method.Name() == "TryMove" {
			require.ErrorContains(t, err, "no choice to make")
			return
		}
		require.Contains(t, []codes.Code{codes.OK, codes.FailedPrecondition}, status.Code(err), err)
	}
	switch err := call(ctx, outsider.Conn, method, request); {
	case private:
		apptest.Refused(t, err, hidden)
	case rule.needs >= seated:
		require.Equal(t, codes.PermissionDenied, status.Code(err), err)
	default:
		admitted(err)
	}
	if err := call(ctx, player.Conn, method, request); rule.needs == host {
		apptest.Refused(t, err, refusal.NotHost)
		require.NoError(t, call(ctx, theHost.Conn, method, request))
	} else {
		admitted(err)
	}
}

func TestNoUserMayMakeAClusterCall(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, "--cluster-listen=127.0.0.1:0", "--cluster-secret=known to the roles alone")
	outside := apptest.Register(t, server.GRPC, "curious")
	inside := outside.At(t, server.Cluster)
	require.NotEmpty(t, methods(true))
	for _, method := range methods(true) {
		apptest.Refused(t, call(t.Context(), outside.Conn, method, dynamicpb.NewMessage(method.Input())), refusal.NoSuchMethod)
		apptest.Refused(t, call(t.Context(), inside.Conn, method, dynamicpb.NewMessage(method.Input())), refusal.BadClusterCredential)
	}
}
