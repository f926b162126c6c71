//go:build linux

package processes

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const nginxConfig = `
daemon off;
master_process off;
pid %[1]s/pid;
error_log stderr;
events {}
http {
  access_log off;
  client_body_temp_path %[1]s; proxy_temp_path %[1]s; fastcgi_temp_path %[1]s; uwsgi_temp_path %[1]s; scgi_temp_path %[1]s;
  %[2]s
}
`

// startNginx runs nginx with servers of which one listens at addr.
func startNginx(r *rig.Rig, addr, servers string) {
	config := r.File("nginx.conf", fmt.Sprintf(nginxConfig, r.Dir(), servers))
	startProxy(r.Process("nginx", r.Program("nginx", "/usr/sbin/nginx"), "-c", config), addr)
}

// Apart from the timeouts, which are nginx's own in the long run, this is the least that proxies both
// ports. In particular it leaves buffering on.
const leastNginx = `
grpc_read_timeout %[1]ds;
proxy_read_timeout %[1]ds;
server { listen %[2]s http2; location / { grpc_pass grpc://%[3]s; } }
server { listen %[4]s; location / { proxy_pass http://%[5]s; } }
`

func TestASilentTableKeepsItsStreamsBehindNginx(t *testing.T) {
	t.Parallel()
	timeout, silence := 12, 30*time.Second
	if *rig.Long {
		timeout, silence = 60, 90*time.Second
	}
	r := rig.New(t)
	server, grpcAddr, httpAddr := r.Server("corazones"), r.Addr(), r.Addr()
	server.Start()
	startNginx(r, httpAddr, fmt.Sprintf(leastNginx, timeout, grpcAddr, server.GRPC, httpAddr, server.HTTP))

	player := apptest.Register(t, grpcAddr, names[0])
	request := &tablev1.WatchTableRequest{TableId: apptest.Sit(t, shortGame(5*time.Minute), player)}
	native, err := player.Table.WatchTable(t.Context(), request)
	require.NoError(t, err)
	var streams errgroup.Group
	for name, receive := range map[string]func() (*tablev1.WatchTableResponse, error){
		"gRPC":     native.Recv,
		"Connect":  watchOverHTTP(t, httpAddr, "application/connect+proto", player, request),
		"gRPC-Web": watchOverHTTP(t, httpAddr, "application/grpc-web+proto", player, request),
	} {
		streams.Go(func() error {
			for {
				if message, err := receive(); err != nil {
					return fmt.Errorf("%s: %w", name, err)
				} else if message.GetUpdate() != nil {
					return nil
				}
			}
		})
	}
	time.Sleep(silence)
	_, err = player.Table.Ready(t.Context(), &tablev1.ReadyRequest{TableId: request.GetTableId()})
	require.NoError(t, err)
	require.NoError(t, streams.Wait())
}

// watchOverHTTP opens a stream as a browser does. Both protocols put a flag byte and a length before each message.
func watchOverHTTP(t *testing.T, addr, contentType string, p *apptest.Player, watch *tablev1.WatchTableRequest) func() (*tablev1.WatchTableResponse, error) {
	body, err := proto.Marshal(watch)
	require.NoError(t, err)
	body = append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(body))), body...)
	request, err := http.NewRequest(http.MethodPost, "http://"+addr+tablev1.TableService_WatchTable_FullMethodName, bytes.NewReader(body))
	require.NoError(t, err)
	request.Header = http.Header{"Content-Type": {contentType}, "Authorization": {"Bearer " + p.Session.GetAccessToken()}}
	response, err := (&http.Client{Timeout: 3 * apptest.Patience}).Do(request)
	require.NoError(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	return func() (*tablev1.WatchTableResponse, error) {
		var heading [5]byte
		if _, err := io.ReadFull(response.Body, heading[:]); err != nil {
			return nil, err
		}
		frame, message := make([]byte, binary.BigEndian.Uint32(heading[1:])), &tablev1.WatchTableResponse{}
		if _, err := io.ReadFull(response.Body, frame); err != nil {
			return nil, err
		} else if heading[0] != 0 {
			return nil, fmt.Errorf("the stream ended with %s", frame)
		}
		return message, proto.Unmarshal(frame, message)
	}
}
