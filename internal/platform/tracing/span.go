package tracing

import (
	"context"

	"go.opentelemetry.io/otel/attribute"
	otelcodes "go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

const parentHeader = "traceparent"

// Public is the step that starts a trace for each call on a public port. A client's own trace is only
// linked, so that strangers cannot choose what is sampled.
func (t *Tracer) Public(m rpc.Method) rpc.Handler {
	return t.span(m, func(ctx context.Context) (context.Context, []trace.SpanStartOption) {
		if link := trace.LinkFromContext(withRemoteParent(ctx)); link.SpanContext.IsValid() {
			return ctx, []trace.SpanStartOption{trace.WithLinks(link)}
		}
		return ctx, nil
	})
}

// Cluster is the step that continues the trace of the role that calls.
func (t *Tracer) Cluster(m rpc.Method) rpc.Handler {
	return t.span(m, func(ctx context.Context) (context.Context, []trace.SpanStartOption) {
		return withRemoteParent(ctx), nil
	})
}

// span records a call's name and outcome. Requests, responses and error messages can name cards and hold
// passwords, so it never looks at them.
func (t *Tracer) span(m rpc.Method, begin func(context.Context) (context.Context, []trace.SpanStartOption)) rpc.Handler {
	if t == nil {
		return m.Serve
	}
	tracer, name := t.provider.Tracer("corazones"), m.Service+"/"+m.Name
	call := trace.WithAttributes(attribute.String("rpc.system.name", "grpc"), attribute.String("rpc.method", name))
	return func(ctx context.Context, x rpc.Exchange) error {
		ctx, options := begin(ctx)
		ctx, span := tracer.Start(ctx, name, append(options, call, trace.WithSpanKind(trace.SpanKindServer))...)
		defer span.End()

		// Every call that the handler makes to another role now names this span as its parent.
		header := propagation.MapCarrier{}
		propagation.TraceContext{}.Inject(ctx, header)
		err := m.Serve(metadata.AppendToOutgoingContext(ctx, parentHeader, header[parentHeader]), x)

		code, reason := status.Code(err), refusal.Info(err).GetReason()
		span.SetAttributes(attribute.Int("rpc.grpc.status_code", int(code)))
		if reason != "" {
			span.SetAttributes(attribute.String("corazones.reason", reason))
		}
		if code == codes.Internal || code == codes.Unavailable && !refusal.Draining.Matches(err) {
			span.SetStatus(otelcodes.Error, reason)
		}
		return err
	}
}

func withRemoteParent(ctx context.Context) context.Context {
	if values := metadata.ValueFromIncomingContext(ctx, parentHeader); len(values) > 0 {
		return propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{parentHeader: values[0]})
	}
	return ctx
}
