package gateway_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const watchTable = "/corazones.table.v1.TableService/WatchTable"

func framed(flags byte, message string) string {
	return string(binary.BigEndian.AppendUint32([]byte{flags}, uint32(len(message)))) + message
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

func TestABodyThatCannotBeReadGetsAClearRefusal(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		bearer := "Bearer " + apptest.Register(t, server.GRPC, "curious").Session.GetAccessToken()
		const stream, unary, request = "application/connect+json", "application/json", `{"tableId": "nowhere"}`
		spaces := strings.Repeat(" ", 1<<20)
		for name, c := range map[string]struct{ path, contentType, encoding, body, reason, advice string }{
			"all in order":        {watchTable, stream, "", framed(0, request), "NO_SUCH_TABLE", ""},
			"compressed":          {watchTable, stream, "gzip", framed(1, gzipped(request)), "NO_SUCH_TABLE", ""},
			"no frame":            {watchTable, stream, "", request, "BAD_REQUEST", "needs its frame"},
			"no frame, and short": {watchTable, stream, "", "{}", "BAD_REQUEST", "needs its frame"},
			"no body":             {watchTable, stream, "", "", "BAD_REQUEST", "needs its frame"},
			"an end frame":        {watchTable, stream, "", framed(2, "{}"), "BAD_REQUEST", "needs its frame"},
			"cut short":           {watchTable, stream, "", framed(0, request)[:9], "BAD_REQUEST", "shorter than it says"},
			"two messages":        {watchTable, stream, "", framed(0, request) + framed(0, request), "BAD_REQUEST", "one message"},
			"gzip unannounced":    {watchTable, stream, "", framed(1, gzipped(request)), "BAD_REQUEST", "name gzip"},
			"not gzip":            {watchTable, stream, "gzip", framed(1, request), "BAD_REQUEST", "valid gzip"},
			"a framed bomb":       {watchTable, stream, "gzip", framed(1, gzipped(spaces)), "REQUEST_TOO_LARGE", ""},
			"unary gzip":          {getUser, unary, "gzip", gzipped(`{"userId": "nobody"}`), "NO_SUCH_USER", ""},
			"unary, not gzip":     {getUser, unary, "gzip", "{}", "BAD_REQUEST", "valid gzip"},
			// A server that read to the end would find the fault there.
			"a bomb":              {getUser, unary, "gzip", gzipped(spaces) + "broken", "REQUEST_TOO_LARGE", ""},
			"plain text":          {getUser, "text/plain", "", "{}", "BAD_REQUEST", "Content-Type: application/json"},
			"an unknown codec":    {getUser, "application/xml", "", "{}", "BAD_REQUEST", "Content-Type: application/json"},
			"unary as a stream":   {getUser, stream, "", framed(0, "{}"), "BAD_REQUEST", "Content-Type: application/json"},
			"a stream as unary":   {watchTable, "application/proto", "", "", "BAD_REQUEST", "This call streams"},
			"a stream, no header": {watchTable, "", "", request, "BAD_REQUEST", "This call streams"},
		} {
			_, _, text := send(t, http.MethodPost, "http://"+server.HTTP+c.path, c.body,
				"Content-Type", c.contentType, "Authorization", bearer, "Content-Encoding", c.encoding, "Connect-Content-Encoding", c.encoding)
			require.Contains(t, text, c.reason, name)
			require.Contains(t, text, c.advice, name)
		}
	})
}

func TestNativeGzipIsReadUpToTheLimit(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		player := apptest.Register(t, server.GRPC, "packer")
		_, err := player.Account.GetUser(t.Context(), &accountv1.GetUserRequest{UserId: player.ID}, grpc.UseCompressor("gzip"))
		require.NoError(t, err)
		_, err = player.Account.GetUser(t.Context(), &accountv1.GetUserRequest{UserId: strings.Repeat("x", 4<<20)}, grpc.UseCompressor("gzip"))
		apptest.Refused(t, err, refusal.RequestTooLarge)
	})
}

func TestGRPCWebText(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	bearer := "Bearer " + apptest.Register(t, server.GRPC, "textual").Session.GetAccessToken()
	call := func(body string) (header http.Header, decoded []byte) {
		_, header, text := send(t, http.MethodPost, "http://"+server.HTTP+getUser, body, "Content-Type", "application/grpc-web-text", "Authorization", bearer)
		require.Equal(t, "application/grpc-web-text", header.Get("Content-Type"))
		for ; text != ""; text = text[4:] { // padding may come after any message
			var err error
			decoded, err = base64.StdEncoding.AppendDecode(decoded, []byte(text[:4]))
			require.NoError(t, err)
		}
		return header, decoded
	}
	_, body := call(base64.StdEncoding.EncodeToString([]byte(framed(0, ""))))
	end := 5 + binary.BigEndian.Uint32(body[1:])
	var response accountv1.GetUserResponse
	require.NoError(t, proto.Unmarshal(body[5:end], &response))
	require.Equal(t, "textual", response.GetUser().GetUsername())
	require.Contains(t, string(body[end:]), "grpc-status: 0")

	header, _ := call("not base64!")
	require.Equal(t, "3", header.Get("Grpc-Status"))
}
