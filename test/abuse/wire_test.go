//go:build linux

package abuse

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"
	statuspb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
)

const (
	login      = "/corazones.account.v1.AccountService/Login"
	getUser    = "/corazones.account.v1.AccountService/GetUser"
	watchLobby = "/corazones.lobby.v1.LobbyService/WatchLobby"
	check      = "/grpc.health.v1.Health/Check"
	watch      = "/grpc.health.v1.Health/Watch"
	reflect    = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"
)

// dial connects from a loopback address.
func dial(from, to string) (*net.TCPConn, error) {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}, Timeout: apptest.Patience}
	conn, err := dialer.Dial("tcp", to)
	if err != nil {
		return nil, err
	}
	return conn.(*net.TCPConn), conn.SetDeadline(time.Now().Add(2 * apptest.Patience))
}

// frame is a message of that declared size in gRPC's and Connect's framing.
func frame(flags byte, size int, message []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte{flags}, uint32(size)), message...)
}

// post starts an HTTP/1.1 request. Headers come as name, value, name, value.
func post(w io.Writer, path string, size int, body []byte, headers ...string) error {
	var head strings.Builder
	for i := 0; i < len(headers); i += 2 {
		fmt.Fprintf(&head, "%s: %s\r\n", headers[i], headers[i+1])
	}
	_, err := fmt.Fprintf(w, "POST %s HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n%s\r\n%s", path, size, &head, body)
	return err
}

// h2 is an HTTP/2 client with no manners: it keeps to no window, and reads only when it is told to.
// A write that fails is ignored, since a server that hangs up is within its rights.
type h2 struct {
	*http2.Framer
	conn    net.Conn
	block   bytes.Buffer
	encoder *hpack.Encoder
	last    uint32
}

// newH2 greets a server, which may then send window bytes on each stream.
func newH2(conn net.Conn, window uint32) *h2 {
	c := &h2{Framer: http2.NewFramer(conn, conn), conn: conn}
	c.encoder, c.ReadMetaHeaders = hpack.NewEncoder(&c.block), hpack.NewDecoder(4096, nil)
	c.encoder.SetMaxDynamicTableSize(0)
	_, _ = io.WriteString(conn, http2.ClientPreface)
	_ = c.WriteSettings(http2.Setting{ID: http2.SettingInitialWindowSize, Val: window})
	_ = c.WriteSettingsAck()
	return c
}

func (c *h2) open(method, path string, headers ...string) (stream uint32) {
	c.block.Reset()
	headers = append([]string{":method", method, ":scheme", "http", ":authority", "test", ":path", path}, headers...)
	for i := 0; i < len(headers); i += 2 {
		_ = c.encoder.WriteField(hpack.HeaderField{Name: headers[i], Value: headers[i+1]})
	}
	c.last = (c.last + 1) | 1
	_ = c.WriteHeaders(http2.HeadersFrameParam{StreamID: c.last, BlockFragment: c.block.Bytes(), EndHeaders: true, EndStream: method == "GET"})
	return c.last
}

// call opens a gRPC call and sends some or all of its body.
func (c *h2) call(path string, body []byte, whole bool, headers ...string) {
	stream := c.open("POST", path, append([]string{"content-type", "application/grpc"}, headers...)...)
	for len(body) > 16<<10 {
		_ = c.WriteData(stream, false, body[:16<<10])
		body = body[16<<10:]
	}
	_ = c.WriteData(stream, whole, body)
}

// ignoreAnswers reads and drops all that comes, until the connection closes.
func (c *h2) ignoreAnswers() { _, _ = io.Copy(io.Discard, c.conn) }

// await reads on until a frame that it wants.
func (c *h2) await(t *testing.T, wanted func(http2.FrameHeader) bool) {
	t.Helper()
	for {
		next, err := c.ReadFrame()
		require.NoError(t, err)
		if wanted(next.Header()) {
			return
		}
	}
}

// nextEnd reads on until some gRPC call ends, and returns the reason of its refusal, if it has one.
func (c *h2) nextEnd(t *testing.T) (reason string) {
	t.Helper()
	for {
		next, err := c.ReadFrame()
		require.NoError(t, err)
		headers, ok := next.(*http2.MetaHeadersFrame)
		if !ok || !headers.StreamEnded() {
			continue
		}
		var refused statuspb.Status
		for _, field := range headers.Fields {
			if field.Name == "grpc-status-details-bin" {
				details, err := base64.RawStdEncoding.DecodeString(field.Value)
				require.NoError(t, err)
				require.NoError(t, proto.Unmarshal(details, &refused))
			}
		}
		return refusal.Info(status.ErrorProto(&refused)).GetReason()
	}
}
