package gateway

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"connectrpc.com/connect"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/platform/rpc"
)

var errorWriter = connect.NewErrorWriter()

// emptyFrame is a message of no bytes.
const emptyFrame = "\x00\x00\x00\x00\x00"

// connectHandler serves a method as Connect, gRPC-Web, gRPC and lines of JSON. connect-go is shown an empty
// request, and the real one is read once the call has passed its steps: see rpc.Body.
func connectHandler(m rpc.Method) http.Handler {
	method := describe(m)
	lines := linesResponder(m)
	responder := connectResponder(m, connect.WithHandlerOptions(
		connect.WithCodec(codec{"proto", method}), connect.WithCodec(codec{"json", method}), connect.WithCompressMinBytes(1<<10),
	))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			w.Header().Set("Allow", http.MethodPost)
			http.Error(w, "Make this call with POST.", http.StatusMethodNotAllowed)
			return
		}
		r.Header.Set("Content-Type", mediaType(r))
		f, err := formatOf(r, m.Streaming)
		if err != nil {
			refuse(w, r, err)
			return
		}
		r = r.WithContext(context.WithValue(r.Context(), exchangeKey{}, &exchange{
			response: r.Context().Value(responseKey{}).(*response),
			body:     rpc.Body{Reader: r.Body, Gzip: r.Header.Get(f.encodingHeader) == "gzip", Bare: f.bare, Length: r.ContentLength},
			codec:    codec{f.codec, method},
		}))
		if r.Body = http.NoBody; !f.bare {
			r.Body = io.NopCloser(strings.NewReader(emptyFrame))
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Accel-Buffering", "no") // nginx would hold a stream's events back
		if f.lines {
			lines.ServeHTTP(w, r)
		} else {
			responder.ServeHTTP(w, r)
		}
	})
}

func connectResponder(m rpc.Method, options connect.HandlerOption) http.Handler {
	serve := func(ctx context.Context, send func(*frame) error) error {
		x := ctx.Value(exchangeKey{}).(*exchange)
		x.send = send
		return connectError(m.Serve(ctx, x))
	}
	if m.Streaming {
		return connect.NewServerStreamHandlerSimple(m.Path(), func(ctx context.Context, _ *frame, stream *connect.ServerStream[frame]) error {
			return serve(ctx, stream.Send)
		}, options)
	}
	return connect.NewUnaryHandlerSimple(m.Path(), func(ctx context.Context, _ *frame) (response *frame, err error) {
		err = serve(ctx, func(f *frame) error { response = f; return nil })
		return response, err
	}, options)
}

// asGRPC puts a request's headers and address where the steps look for them.
func asGRPC(r *http.Request) context.Context {
	md := metadata.MD{}
	for name, values := range r.Header {
		md.Set(name, values...)
	}
	from, _ := netip.ParseAddrPort(r.RemoteAddr)
	return peer.NewContext(metadata.NewIncomingContext(r.Context(), md), &peer.Peer{
		Addr: net.TCPAddrFromAddrPort(from), LocalAddr: r.Context().Value(http.LocalAddrContextKey).(net.Addr),
	})
}

func connectError(err error) error {
	if err == nil {
		return nil
	}
	s := status.Convert(err)
	converted := connect.NewError(connect.Code(s.Code()), errors.New(s.Message()))
	for _, message := range s.Proto().GetDetails() {
		if detail, err := connect.NewErrorDetail(message); err == nil {
			converted.AddDetail(detail)
		}
	}
	return converted
}

func refuse(w http.ResponseWriter, r *http.Request, err error) {
	_ = errorWriter.Write(w, r, connectError(err))
}

func noSuchRoute(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		http.NotFound(w, r)
		return
	}
	refuse(notFoundWriter{w}, r, rpc.ErrNoSuchMethod)
}

// notFoundWriter keeps the 404 that HTTP clients expect of an unknown path, where Connect would say 501.
type notFoundWriter struct{ http.ResponseWriter }

func (w notFoundWriter) WriteHeader(code int) {
	if code == http.StatusNotImplemented {
		code = http.StatusNotFound
	}
	w.ResponseWriter.WriteHeader(code)
}
