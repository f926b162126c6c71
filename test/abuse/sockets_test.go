//go:build linux

package abuse

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"net"
	"net/http"

	"google.golang.org/protobuf/proto"

	socketv1 "github.com/corazones-online/corazones/pkg/api/socket/v1"
)

// upgrade makes a connection a WebSocket, which is never read again. A server that hangs up is within its rights.
func upgrade(conn net.Conn) {
	_, _ = fmt.Fprint(conn, "GET /socket HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
	if response, err := http.ReadResponse(bufio.NewReader(conn), nil); err == nil {
		_ = response.Body.Close()
	}
}

// message is a binary WebSocket message of that declared size, whose mask changes nothing.
func message(size int, data []byte) []byte {
	return append(append(binary.BigEndian.AppendUint64([]byte{0x82, 0xff}, uint64(size)), 0, 0, 0, 0), data...)
}

// socketCalls are that many calls of one method, ready to be written at once.
func socketCalls(count int, method, authorization string) (all []byte) {
	for id := range uint32(count) {
		data, _ := proto.Marshal(&socketv1.ClientFrame{CallId: id + 1, Method: method, Authorization: authorization})
		all = append(all, message(len(data), data)...)
	}
	return all
}
