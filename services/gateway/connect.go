package gateway

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"time"

	"connectrpc.com/connect"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/refusal"
	"github.com/corazones-online/corazones/internal/rpc"
)

const requestTimeout = 10 * time.Second

var (
	errorWriter = connect.NewErrorWriter()

	errNotJSON = refusal.BadRequest.New("Send the request with the header Content-Type: application/json.")
	errStreams = refusal.BadRequest.New("This call streams; use a gRPC, gRPC-Web or Connect client, or Content-Type: application/connect+json with framed messages.")
)

// connectHandler serves a method as Connect, gRPC-Web and gRPC over HTTP.
func connectHandler(m rpc.Method) http.Handler {
	options := connect.WithHandlerOptions(append(codecs(m),
		connect.WithReadMaxBytes(rpc.MaxRead),
		connect.WithCompressMinBytes(1<<10),
	)...)
	var handler http.Handler
	if m.Streaming {
		handler = connect.NewServerStreamHandlerSimple(m.Path(),
			func(ctx context.Context, request *frame, stream *connect.ServerStream[frame]) error {
				return connectError(m.Serve(ctx, exchange{request, stream.Send}))
			}, options)
	} else {
		handler = connect.NewUnaryHandlerSimple(m.Path(), func(ctx context.Context, request *frame) (response *frame, err error) {
			err = m.Serve(ctx, exchange{request, func(f *frame) error { response = f; return nil }})
			return response, connectError(err)
		}, options)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// These are what curl sends when it is not told otherwise, and a bare 415 would explain nothing.
		switch contentType := r.Header.Get("Content-Type"); {
		case r.Method != http.MethodPost:
		case m.Streaming && contentType == "application/json":
			refuse(w, r, errStreams)
			return
		case contentType == "" || contentType == "application/x-www-form-urlencoded":
			refuse(w, r, errNotJSON)
			return
		}
		// net/http drops the deadline once the body has been read. Without a body it would cancel the call.
		if r.ContentLength != 0 {
			_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(requestTimeout))
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Accel-Buffering", "no") // nginx would hold a stream's events back
		handler.ServeHTTP(w, r.WithContext(asGRPC(r)))
	})
}

// asGRPC puts a request's headers and address where the steps look for them.
func asGRPC(r *http.Request) context.Context {
	md := metadata.MD{}
	for name, values := range r.Header {
		md.Set(name, values...)
	}
	from, _ := netip.ParseAddrPort(r.RemoteAddr)
	return peer.NewContext(metadata.NewIncomingContext(r.Context(), md), &peer.Peer{Addr: net.TCPAddrFromAddrPort(from)})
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
