package gateway

import (
	"net/http"
	"strings"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

var (
	errNotJSON = refusal.BadRequest.New("Send the request with the header Content-Type: application/json, or use a gRPC, gRPC-Web or Connect client.")
	errStreams = refusal.BadRequest.New("This call streams; send Content-Type: application/json and Accept: application/x-ndjson for one message a line, " +
		"or use a gRPC, gRPC-Web or Connect client.")
)

// format is how a call's content type says that its messages are written.
type format struct {
	codec string
	// encodingHeader is where the protocol names a request's compression.
	encodingHeader string
	// bare is unary Connect, whose messages have no frame, and streamOnly its streaming form.
	bare, streamOnly bool
	// lines answers a bare request with a stream, one message a line.
	lines bool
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
func formatOf(r *http.Request, streaming bool) (format, error) {
	switch f, known := formats[mediaType(r)]; {
	case streaming && f.bare && f.codec == "json" && accepts(r, "Accept", linesType):
		f.lines = true
		return f, nil
	case streaming && (!known || f.bare):
		return f, errStreams
	case !streaming && (!known || f.streamOnly):
		return f, errNotJSON
	default:
		return f, nil
	}
}
