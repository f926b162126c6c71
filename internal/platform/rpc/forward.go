package rpc

import (
	"context"
	"errors"
	"io"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/corazones-online/corazones/internal/platform/auth"
)

// Forward returns methods that pass a service's calls on to the role that serves it. Messages travel as
// the unknown fields of an empty one, so they are never decoded, and fields that only a newer replica
// knows get through. sharding may be nil.
func Forward(desc *grpc.ServiceDesc, conn grpc.ClientConnInterface, sharding Sharding) Methods {
	var methods Methods
	methods.RegisterService(desc, nil)
	return methods.With(func(m Method) Handler {
		path := m.Path()
		return func(ctx context.Context, x Exchange) error {
			var request, response emptypb.Empty
			if err := x.Receive(&request); err != nil {
				return err
			}
			if sharding != nil {
				ctx = withShard(ctx, sharding(request.ProtoReflect().GetUnknown()))
			}
			if m.Streaming {
				return relay(withCallerHeaders(ctx), conn, path, &request, x)
			}
			if err := conn.Invoke(withCallerHeaders(ctx), path, &request, &response); err != nil {
				return err
			}
			return x.Send(&response)
		}
	})
}

func relay(ctx context.Context, conn grpc.ClientConnInterface, path string, request any, x Exchange) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, path)
	if err != nil {
		return err
	}
	if err := stream.SendMsg(request); err != nil {
		return err
	}
	for {
		var response emptypb.Empty
		if err := stream.RecvMsg(&response); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := x.Send(&response); err != nil {
			return err
		}
	}
}

// withCallerHeaders passes on who is calling, and no other header that the client sent.
func withCallerHeaders(ctx context.Context) context.Context {
	if origin := OriginOf(ctx); origin.Addr.IsValid() {
		ctx = metadata.AppendToOutgoingContext(ctx, originAddrHeader, origin.Addr.String(), originAgentHeader, origin.UserAgent)
	}
	if auth.CallerOf(ctx).UserID != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, authorizationHeader, printable(header(ctx, authorizationHeader)))
	}
	return ctx
}
