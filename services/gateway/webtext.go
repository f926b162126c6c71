package gateway

import (
	"encoding/base64"
	"io"
	"net/http"
	"strings"
)

const webType, webTextType = "application/grpc-web", "application/grpc-web-text"

// webText translates grpc-web-text, the default of the grpc-web JavaScript client, which is gRPC-Web in base64.
func webText(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		codec, isText := strings.CutPrefix(mediaType(r), webTextType)
		if !isText || r.Method != http.MethodPost {
			next.ServeHTTP(w, r)
			return
		}
		r = r.Clone(r.Context())
		r.Header.Set("Content-Type", webType+codec)
		r.Body = io.NopCloser(base64.NewDecoder(base64.StdEncoding, r.Body))
		text := &textWriter{ResponseWriter: w, contentType: webTextType + codec}
		defer text.pad()
		next.ServeHTTP(text, r)
	})
}

// textWriter writes a response in base64, with padding at each flush, as the protocol allows.
type textWriter struct {
	http.ResponseWriter
	contentType string
	encoder     io.WriteCloser // nil between messages
}

func (w *textWriter) WriteHeader(status int) {
	w.Header().Set("Content-Type", w.contentType)
	w.ResponseWriter.WriteHeader(status)
}

func (w *textWriter) Write(data []byte) (int, error) {
	if w.encoder == nil {
		w.Header().Set("Content-Type", w.contentType)
		w.encoder = base64.NewEncoder(base64.StdEncoding, w.ResponseWriter)
	}
	return w.encoder.Write(data)
}

func (w *textWriter) Flush() {
	w.pad()
	_ = http.NewResponseController(w.ResponseWriter).Flush() // the next Write reports a failure
}

func (w *textWriter) pad() {
	w.Header().Set("Content-Type", w.contentType)
	if w.encoder != nil {
		_ = w.encoder.Close() // as in Flush
		w.encoder = nil
	}
}
