package rpc

import (
	"context"
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	_ "google.golang.org/grpc/encoding/gzip" // accept requests from clients that compress
	protocodec "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/mem"

	"github.com/corazones-online/corazones/internal/refusal"
)

const (
	// MaxRequest is the size of the largest request that is served.
	MaxRequest = 64 << 10
	// MaxRead is the size of the largest request that is read at all. Between the two a caller gets a
	// proper refusal; past this the transport cuts the call short.
	MaxRead = 1 << 20

	// Our messages are small, so flow-control windows are fixed. Otherwise grpc-go pings its peer after
	// nearly every message, to learn whether they should grow.
	streamWindow, connWindow = 64 << 10, 1 << 20
)

// Refusals for requests that reach no handler.
var (
	ErrTooLarge     = refusal.RequestTooLarge.New("The request is larger than 64 KiB; send less.")
	ErrNoSuchMethod = refusal.NoSuchMethod.New("This server has no such call; check its name, or list the calls by reflection.")
	ErrMalformed    = refusal.BadRequest.New("The request is not a valid message for this call; check its type, and that its text is UTF-8.")
)

// NewServer returns a gRPC server for the methods.
func NewServer(methods Methods, options ...grpc.ServerOption) *grpc.Server {
	server := grpc.NewServer(append([]grpc.ServerOption{
		grpc.ForceServerCodecV2(codec{encoding.GetCodecV2(protocodec.Name)}),
		grpc.MaxRecvMsgSize(MaxRead),
		grpc.StaticStreamWindowSize(streamWindow), grpc.StaticConnWindowSize(connWindow),
		grpc.MaxHeaderListSize(16 << 10),
		grpc.ConnectionTimeout(10 * time.Second),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 5 * time.Second, PermitWithoutStream: true}),
		grpc.UnknownServiceHandler(func(any, grpc.ServerStream) error { return ErrNoSuchMethod }),
	}, options...)...)

	services := map[string]*grpc.ServiceDesc{}
	for _, m := range methods {
		if services[m.Service] == nil {
			services[m.Service] = &grpc.ServiceDesc{ServiceName: m.Service}
		}
		services[m.Service].Streams = append(services[m.Service].Streams, grpc.StreamDesc{
			StreamName:    m.Name,
			ServerStreams: m.Streaming,
			// Otherwise grpc-go itself answers INTERNAL to a call with no request, or with two.
			ClientStreams: true,
			Handler: func(_ any, stream grpc.ServerStream) error {
				return m.Serve(stream.Context(), grpcExchange{stream})
			},
		})
	}
	for _, desc := range services {
		server.RegisterService(desc, nil)
	}
	return server
}

// Stop makes a server turn new calls away, and lets the open ones finish until ctx ends.
func Stop(ctx context.Context, server *grpc.Server) {
	defer context.AfterFunc(ctx, server.Stop)()
	server.GracefulStop()
}

type grpcExchange struct{ stream grpc.ServerStream }

func (x grpcExchange) Send(response any) error { return x.stream.SendMsg(response) }

func (x grpcExchange) Receive(request any) error {
	in := incoming{request: request}
	switch err := x.stream.RecvMsg(&in); {
	case errors.Is(err, io.EOF):
		return ErrMalformed
	case err != nil:
		return err
	}
	return in.refusal
}

// incoming carries a decoding fault past grpc-go, which would report the client's mistake as INTERNAL.
type incoming struct {
	request any
	refusal error
}

type codec struct{ encoding.CodecV2 }

func (c codec) Unmarshal(data mem.BufferSlice, v any) error {
	in, ok := v.(*incoming)
	switch {
	case !ok:
		return c.CodecV2.Unmarshal(data, v)
	case data.Len() > MaxRequest:
		in.refusal = ErrTooLarge
	case c.CodecV2.Unmarshal(data, in.request) != nil:
		in.refusal = ErrMalformed
	}
	return nil
}
