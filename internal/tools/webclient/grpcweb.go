package webclient

import (
	"context"
	"errors"
	"io"

	"connectrpc.com/connect"
	statuspb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/emptypb"
)

// webCall prepares a call of any method. Its messages travel as the unknown fields of empty ones.
func (c *Client) webCall(ctx context.Context, method string, message proto.Message) (*connect.Client[emptypb.Empty, emptypb.Empty], *connect.Request[emptypb.Empty], error) {
	request := connect.NewRequest(new(emptypb.Empty))
	if value := authorization(ctx); value != "" {
		request.Header().Set("Authorization", value)
	}
	// A page cannot inflate a message, so it accepts no compression.
	client := connect.NewClient[emptypb.Empty, emptypb.Empty](c.http, c.url+method, connect.WithGRPCWeb(), connect.WithAcceptCompression("gzip", nil, nil))
	return client, request, recode(message, request.Msg)
}

func (c *Client) invokeWeb(ctx context.Context, method string, message, into proto.Message) error {
	client, request, err := c.webCall(ctx, method, message)
	if err != nil {
		return err
	}
	response, err := client.CallUnary(ctx, request)
	if err != nil {
		return statusOf(ctx, err)
	}
	return recode(response.Msg, into)
}

func (c *Client) openWeb(ctx context.Context, method string, message proto.Message) (receiver, error) {
	client, request, err := c.webCall(ctx, method, message)
	if err != nil {
		return nil, err
	}
	responses, err := client.CallServerStream(ctx, request)
	if err != nil {
		return nil, statusOf(ctx, err)
	}
	return func(into proto.Message) error {
		if responses.Receive() {
			return recode(responses.Msg(), into)
		}
		if err := errors.Join(responses.Err(), responses.Close()); err != nil {
			return statusOf(ctx, err)
		}
		return io.EOF
	}, nil
}

func recode(from, into proto.Message) error {
	binary, err := proto.Marshal(from)
	if err != nil {
		return err
	}
	return proto.Unmarshal(binary, into)
}

func statusOf(ctx context.Context, err error) error {
	refusal, ok := errors.AsType[*connect.Error](err)
	if !ok || !connect.IsWireError(err) {
		return unavailable(ctx, err)
	}
	s := &statuspb.Status{Code: int32(refusal.Code()), Message: refusal.Message()}
	for _, detail := range refusal.Details() {
		s.Details = append(s.Details, &anypb.Any{TypeUrl: "type.googleapis.com/" + detail.Type(), Value: detail.Bytes()})
	}
	return status.ErrorProto(s)
}
