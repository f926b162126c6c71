// Package rpc serves and dials the calls of every role.
//
// A service registers its generated descriptors with Methods. Each method then has one shape, a Handler,
// whether it is unary or streaming, local or forwarded, and whether gRPC or HTTP carries it. So each Step
// around it (metrics, errors, tokens) is written once.
package rpc

import (
	"context"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
)

// Exchange is the server's end of one call: a request in, then one response or a stream of them out.
type Exchange interface {
	// Size waits for the next request to begin, and returns the most bytes that Receive will wait for.
	Size() (int, error)
	Receive(request any) error
	Send(response any) error
	// Abort ends the call with a refusal, and frees a Receive or a Send that waits for the client, which the
	// end of a derived context does not. Any goroutine may call it, at any time.
	Abort(refusal error)
}

// Handler serves one call.
type Handler func(context.Context, Exchange) error

// Method is an RPC and what serves it.
type Method struct {
	Service   string // such as corazones.table.v1.TableService
	Name      string // such as PlayCard
	Streaming bool
	// Bidirectional is set for a stream that takes many requests. Only reflection does.
	Bidirectional bool
	Serve         Handler
}

// Path is the method's name on the wire.
func (m Method) Path() string { return "/" + m.Service + "/" + m.Name }

// Step wraps a method's handler. It runs once a method, so it can prepare what each call needs.
type Step func(Method) Handler

// Methods collects the methods of generated services.
type Methods []Method

// RegisterService implements grpc.ServiceRegistrar.
func (ms *Methods) RegisterService(desc *grpc.ServiceDesc, service any) {
	for _, unary := range desc.Methods {
		*ms = append(*ms, Method{desc.ServiceName, unary.MethodName, false, false, func(ctx context.Context, x Exchange) error {
			response, err := unary.Handler(service, ctx, x.Receive, nil)
			if err != nil {
				return err
			}
			return x.Send(response)
		}})
	}
	for _, stream := range desc.Streams {
		*ms = append(*ms, Method{desc.ServiceName, stream.StreamName, true, stream.ClientStreams, func(ctx context.Context, x Exchange) error {
			return stream.Handler(service, serverStream{ctx, x})
		}})
	}
}

// With returns the methods wrapped in steps, the first outermost.
func (ms Methods) With(steps ...Step) Methods {
	wrapped := slices.Clone(ms)
	for i := range wrapped {
		for _, step := range slices.Backward(steps) {
			wrapped[i].Serve = step(wrapped[i])
		}
	}
	return wrapped
}

// serverStream shows an Exchange to generated code. No service of ours sends headers or trailers.
type serverStream struct {
	ctx context.Context
	x   Exchange
}

func (s serverStream) Context() context.Context   { return s.ctx }
func (s serverStream) RecvMsg(m any) error        { return s.x.Receive(m) }
func (s serverStream) SendMsg(m any) error        { return s.x.Send(m) }
func (serverStream) SetHeader(metadata.MD) error  { return nil }
func (serverStream) SendHeader(metadata.MD) error { return nil }
func (serverStream) SetTrailer(metadata.MD)       {}
