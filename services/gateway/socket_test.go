package gateway_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	socketv1 "github.com/corazones-online/corazones/pkg/api/socket/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const (
	healthCheck = grpc_health_v1.Health_Check_FullMethodName
	healthWatch = grpc_health_v1.Health_Watch_FullMethodName
	watchLobby  = lobbyv1.LobbyService_WatchLobby_FullMethodName
)

// frames is a socket as docs/api.md describes it, with nothing of our own client.
type frames struct {
	*websocket.Conn
	t   *testing.T
	ctx context.Context
}

func dialSocket(t *testing.T, server *apptest.Server, header http.Header) (frames, error) {
	ctx, cancel := context.WithTimeout(t.Context(), apptest.Patience)
	t.Cleanup(cancel)
	ws, _, err := websocket.Dial(ctx, "ws://"+server.HTTP+"/socket", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial closes it
	if err == nil {
		t.Cleanup(func() { _ = ws.CloseNow() })
	}
	return frames{ws, t, ctx}, err
}

func openSocket(t *testing.T, server *apptest.Server, header http.Header) frames {
	s, err := dialSocket(t, server, header)
	require.NoError(t, err)
	require.Zero(t, proto.Size(s.next()), "the greeting")
	return s
}

func (s frames) encode(message proto.Message) []byte {
	data, err := proto.Marshal(message)
	require.NoError(s.t, err)
	return data
}

func (s frames) send(frame *socketv1.ClientFrame) {
	require.NoError(s.t, s.Write(s.ctx, websocket.MessageBinary, s.encode(frame)))
}

func (s frames) start(id uint32, method string, p *apptest.Player, request proto.Message) {
	frame := &socketv1.ClientFrame{CallId: id, Method: method, Request: s.encode(request)}
	if p != nil {
		frame.Authorization = "Bearer " + p.Session.GetAccessToken()
	}
	s.send(frame)
}

func (s frames) next() *socketv1.ServerFrame {
	s.t.Helper()
	_, data, err := s.Read(s.ctx)
	require.NoError(s.t, err)
	frame := new(socketv1.ServerFrame)
	require.NoError(s.t, proto.Unmarshal(data, frame))
	return frame
}

// end skips to a call's last frame.
func (s frames) end(id uint32) *socketv1.ServerFrame {
	s.t.Helper()
	for {
		if frame := s.next(); frame.CallId == id && frame.End != nil {
			return frame
		}
	}
}

func (s frames) reason(frame *socketv1.ServerFrame) string {
	var info errdetails.ErrorInfo
	for _, detail := range frame.End.Details {
		if detail.TypeUrl == "type.googleapis.com/google.rpc.ErrorInfo" {
			require.NoError(s.t, proto.Unmarshal(detail.Value, &info))
		}
	}
	return info.Reason
}

// closed skips to the end of the socket, and returns its status.
func (s frames) closed() websocket.StatusCode {
	for {
		if _, _, err := s.Read(s.ctx); err != nil {
			require.NoError(s.t, s.ctx.Err())
			return websocket.CloseStatus(err)
		}
	}
}

func TestOneSocketCarriesStreamsAndCalls(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		ana, bea := apptest.Register(t, server.GRPC, "ana"), apptest.Register(t, server.GRPC, "bea")
		tableID, s := apptest.Sit(t, nil, ana), openSocket(t, server, nil)
		s.start(1, tablev1.TableService_WatchTable_FullMethodName, ana, &tablev1.WatchTableRequest{TableId: tableID})
		var message tablev1.WatchTableResponse
		require.NoError(t, proto.Unmarshal(s.next().Response, &message))
		require.Equal(t, tablev1.Action_ACTION_READY, message.GetPrompt().GetAction())

		s.start(2, tablev1.TableService_Ready_FullMethodName, ana, &tablev1.ReadyRequest{TableId: tableID})
		for answered := false; !answered || message.GetUpdate() == nil; {
			if frame := s.next(); frame.CallId == 2 {
				answered = true
				require.Zero(t, proto.Size(frame.End), frame.End)
			} else if message.GetUpdate() == nil {
				require.NoError(t, proto.Unmarshal(frame.Response, &message))
			}
		}

		// No call borrows another's token, and an id is free again after its end.
		s.start(2, getUser, nil, nil)
		require.Equal(t, "BAD_TOKEN", s.reason(s.end(2)))
		s.start(2, getUser, bea, nil)
		var user accountv1.GetUserResponse
		require.NoError(t, proto.Unmarshal(s.end(2).Response, &user))
		require.Equal(t, "bea", user.GetUser().GetUsername())

		s.send(&socketv1.ClientFrame{CallId: 99, Cancel: true})
		s.send(&socketv1.ClientFrame{CallId: 1, Cancel: true})
		require.EqualValues(t, codes.Canceled, s.end(1).End.Code)

		s.start(3, watchLobby, bea, nil)
		s.next()
		_, err := bea.Account.Logout(t.Context(), &accountv1.LogoutRequest{})
		require.NoError(t, err)
		require.Equal(t, "BAD_TOKEN", s.reason(s.end(3)))

		s.start(4, watchLobby, ana, nil)
		s.next()
		require.NoError(t, s.CloseNow())
		apptest.Eventually(t, func() error {
			if !strings.Contains(server.Metrics(t), `WatchLobby",port="public"} 0`) {
				return errors.New("the stream outlives its socket")
			}
			return nil
		})
	})
}

func TestABadCallOnASocketIsRefusedAlone(t *testing.T) {
	t.Parallel()
	s := openSocket(t, apptest.Start(t), nil)
	for want, frames := range map[string][]*socketv1.ClientFrame{
		"NO_SUCH_METHOD":    {{}, {Method: "/corazones.cluster.v1.TableService/ShowGame"}},
		"BAD_REQUEST":       {{Method: register, Request: []byte{0xff}}},
		"REQUEST_TOO_LARGE": {{Method: register, Request: make([]byte, 64<<10+1)}, {Method: getUser, Authorization: strings.Repeat("x", 16<<10+1)}},
		"BAD_USERNAME":      {{Method: register, Request: s.encode(&accountv1.RegisterRequest{Username: strings.Repeat("x", 60<<10)})}},
	} {
		for _, frame := range frames {
			frame.CallId = 1
			s.send(frame)
			require.Equal(t, want, s.reason(s.end(1)))
		}
	}
	for id := range uint32(65) {
		s.start(id+1, healthWatch, nil, nil)
	}
	require.Equal(t, "RATE_LIMITED", s.reason(s.end(65)))
}

func TestABrokenFrameClosesTheSocket(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	write := func(kind websocket.MessageType, data []byte) func(frames) {
		return func(s frames) { _ = s.Write(s.ctx, kind, data) }
	}
	for name, send := range map[string]func(frames){
		"text":         write(websocket.MessageText, nil),
		"not protobuf": write(websocket.MessageBinary, []byte{0xff}),
		"no id":        func(s frames) { s.start(0, healthCheck, nil, nil) },
		"an id in use": func(s frames) { s.start(1, healthWatch, nil, nil); s.start(1, healthCheck, nil, nil) },
	} {
		s := openSocket(t, server, nil)
		send(s)
		require.Equal(t, websocket.StatusPolicyViolation, s.closed(), name)
	}
	s := openSocket(t, server, nil)
	write(websocket.MessageBinary, make([]byte, 80<<10+1))(s)
	require.Equal(t, websocket.StatusMessageTooBig, s.closed())
}

func TestOnlyOurPageAndAllowedOriginsOpenASocket(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, "--allow-origins=https://friend.example")
	for origin, allowed := range map[string]bool{
		"http://" + server.HTTP: true, "https://friend.example": true, "http://friend.example": false, "https://other.example": false, "null": false,
	} {
		_, err := dialSocket(t, server, http.Header{"Origin": {origin}})
		require.Equal(t, allowed, err == nil, origin)
	}
	status, _, _ := send(t, http.MethodGet, "http://"+server.HTTP+"/socket", "")
	require.Equal(t, http.StatusUpgradeRequired, status)
}

func TestASocketsCallsComeFromItsClient(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, "--trusted-proxies=127.0.0.0/8")
	s := openSocket(t, server, http.Header{"X-Forwarded-For": {"198.51.100.1, 192.0.2.7"}, "User-Agent": {"a phone"}})
	s.start(1, register, nil, &accountv1.RegisterRequest{Username: "ana", Password: apptest.Password})
	var registered accountv1.RegisterResponse
	require.NoError(t, proto.Unmarshal(s.end(1).Response, &registered))
	listed, err := (&apptest.Player{Session: registered.Session}).At(t, server.GRPC).Account.ListSessions(t.Context(), &accountv1.ListSessionsRequest{})
	require.NoError(t, err)
	require.Equal(t, []string{"192.0.2.7", "a phone"}, []string{listed.Sessions[0].Address, listed.Sessions[0].UserAgent})
}

func TestAGatewayThatStopsHandsBackStreamsAndThenClosesItsSockets(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	idle, busy := openSocket(t, server, nil), openSocket(t, server, nil)
	ana := apptest.Register(t, server.GRPC, "ana")
	const streams = 8
	for id := range uint32(streams) {
		busy.start(id+1, watchLobby, ana, &lobbyv1.WatchLobbyRequest{WithoutRoom: true})
		for frame := busy.next(); frame.CallId != id+1; frame = busy.next() {
			require.False(t, frame.Closing)
		}
	}
	var stopping sync.WaitGroup
	defer stopping.Wait()
	stopping.Go(server.Stop)
	require.Equal(t, websocket.StatusGoingAway, idle.closed())
	for ended := 0; ended < streams; {
		if frame := busy.next(); frame.End != nil {
			ended++
			require.Equal(t, "DRAINING", busy.reason(frame))
			require.True(t, frame.Closing)
		}
	}
	require.Equal(t, websocket.StatusGoingAway, busy.closed())
}

func TestAFrameThatArrivesWithTheHandshakeIsServed(t *testing.T) {
	t.Parallel()
	conn, err := net.Dial("tcp", apptest.Start(t).HTTP)
	require.NoError(t, err)
	defer conn.Close()
	require.NoError(t, conn.SetDeadline(time.Now().Add(apptest.Patience)))
	call, err := proto.Marshal(&socketv1.ClientFrame{CallId: 7, Method: healthCheck})
	require.NoError(t, err)
	const lastBinary, masked = 0x82, 0x80
	frame := append([]byte{lastBinary, masked | byte(len(call)), 0, 0, 0, 0}, call...)
	_, err = fmt.Fprintf(conn, "GET /socket HTTP/1.1\r\nHost: corazones.test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n%s", frame)
	require.NoError(t, err)

	replies := bufio.NewReader(conn)
	response, err := http.ReadResponse(replies, nil)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusSwitchingProtocols, response.StatusCode)
	var reply socketv1.ServerFrame
	for range 2 { // the greeting, then the answer
		var header [2]byte
		_, err := io.ReadFull(replies, header[:])
		require.NoError(t, err)
		data := make([]byte, header[1])
		_, err = io.ReadFull(replies, data)
		require.NoError(t, err)
		require.NoError(t, proto.Unmarshal(data, &reply))
	}
	require.EqualValues(t, 7, reply.CallId)
	require.NotNil(t, reply.End)
	require.Zero(t, reply.End.Code)
}
