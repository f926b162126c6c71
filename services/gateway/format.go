package gateway

import (
	"net/http"
	"strings"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

var (
	errNotJSON = refusal.BadRequest.New("Send the request with the header Content-Type: application/json, or use a gRPC, gRPC-Web or Connect client.")
	errStreams = refusal.BadRequest.New("This call streams; use a gRPC, gRPC-Web or Connect client, or Content-Type: application/connect+json with framed messages.")
)

// format is how a call's content type says that its messages are written.
type format struct {
	codec string
	// encodingHeader is where the protocol names a request's compression.
	encodingHeader string
	// bare is unary Connect, whose messages have no frame, and streamOnly its streaming form.
	bare, streamOnly bool
}

var formats = map[string]format{
	"application/json":           {codec: "json", encodingHeader: "Content-Encoding", bare: true},
	"application/proto":          {codec: "proto", encodingHeader: "Content-Encoding", bare: true},
	"application/connect+json":   {codec: "json", encodingHeader: "Connect-Content-Encoding", streamOnly: true},
	"application/connect+proto":  {codec: "proto", encodingHeader: "Connect-Content-Encoding", streamOnly: true},
	"application/grpc":           {codec: "proto", encodingHeader: "Grpc-Encoding"},
	"application/grpc+proto":     {codec: "proto", encodingHeader: "Grpc-Encoding"},
	"application/grpc+json":      {codec: "json", encodingHeader: "Grpc-Encoding"},
	"application/grpc-web":       {codec: "proto", encodingHeader: "Grpc-Encoding"},
	"application/grpc-web+proto": {codec: "proto", encodingHeader: "Grpc-Encoding"},
	"application/grpc-web+json":  {codec: "json", encodingHeader: "Grpc-Encoding"},
}

// mediaType is a request's content type without its parameters. Text that is not UTF-8 is refused later.
func mediaType(r *http.Request) string {
	name, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(name))
}

// formatOf says what to send instead of a content type that does not suit a call, where connect-go would
// answer with a bare 415.
func formatOf(mediaType string, streaming bool) (format, error) {
	switch f, known := formats[mediaType]; {
	case streaming && (!known || f.bare):
		return f, errStreams
	case !streaming && (!known || f.streamOnly):
		return f, errNotJSON
	default:
		return f, nil
	}
}
