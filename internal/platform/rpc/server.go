package rpc

import (
	"context"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	_ "google.golang.org/grpc/encoding/gzip" // accept requests from clients that compress
	protocodec "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/keepalive"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// Our messages are small, so flow-control windows are fixed. Otherwise grpc-go pings its peer after nearly
// every message, to learn whether they should grow.
const streamWindow, connWindow = 64 << 10, 1 << 20

// MaxHeaders is the most bytes of headers that a call may have.
const MaxHeaders = 16 << 10

// ErrNoSuchMethod refuses a call that has no handler.
var ErrNoSuchMethod = refusal.NoSuchMethod.New("This server has no such call; check its name, or list the calls by reflection.")

// NewServer returns a gRPC server for the methods.
func NewServer(methods Methods, options ...grpc.ServerOption) *grpc.Server {
	server := grpc.NewServer(append([]grpc.ServerOption{
		grpc.ForceServerCodecV2(codec{encoding.GetCodecV2(protocodec.Name)}),
		grpc.StaticStreamWindowSize(streamWindow), grpc.StaticConnWindowSize(connWindow),
		grpc.MaxHeaderListSize(MaxHeaders),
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
			ClientStreams: true,
			Handler: func(_ any, stream grpc.ServerStream) error {
				x := newGRPCExchange(stream, m)
				defer x.finish()
				return m.Serve(stream.Context(), x)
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
