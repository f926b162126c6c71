package gateway

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"github.com/corazones-online/corazones/internal/platform/rpc"
)

const linesType = "application/x-ndjson"

// linesResponder writes a stream as one JSON message a line, for clients that have no library for frames.
func linesResponder(m rpc.Method) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", linesType)
		lines, started := json.NewEncoder(w), false
		x := r.Context().Value(exchangeKey{}).(*exchange)
		x.send = func(f *frame) error {
			message, err := x.codec.Marshal(f)
			if err != nil {
				return err
			}
			started = true
			defer x.response.Flush()
			return lines.Encode(json.RawMessage(message))
		}
		switch err := m.Serve(r.Context(), x); {
		case err == nil:
		case started:
			var refusal bodyOnly
			refuse(&refusal, r, err)
			_ = lines.Encode(map[string]json.RawMessage{"error": refusal.Bytes()}) // the client may have gone
		default:
			refuse(w, r, err)
		}
	})
}

// bodyOnly keeps the body of a response, since connect-go writes an error's JSON to nothing else.
type bodyOnly struct{ bytes.Buffer }

func (*bodyOnly) Header() http.Header { return http.Header{} }
func (*bodyOnly) WriteHeader(int)     {}

// accepts reports whether a header such as Accept names a value, and not with a weight of zero. A wildcard does not count.
func accepts(r *http.Request, header, value string) bool {
	list := strings.ToLower(strings.Join(r.Header.Values(header), ","))
	for item := range strings.SplitSeq(list, ",") {
		if name, parameters, _ := strings.Cut(item, ";"); strings.TrimSpace(name) == value {
			for parameter := range strings.SplitSeq(parameters, ";") {
				if weight, ok := strings.CutPrefix(strings.TrimSpace(parameter), "q="); ok {
					q, err := strconv.ParseFloat(weight, 64)
					return err != nil || q > 0
				}
			}
			return true
		}
	}
	return false
}
