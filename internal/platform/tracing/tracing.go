// Package tracing sends OpenTelemetry traces when the standard OTEL_* variables ask for them.
package tracing

import (
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"golang.org/x/time/rate"
)

// flushTime is how long a collector that is down may hold up a stopping process.
const flushTime = 2 * time.Second

// Tracer records a process's calls. A nil one records nothing.
type Tracer struct {
	provider      *sdk.TracerProvider
	cancelExports context.CancelFunc
}

// Open returns a Tracer for the named service, or nil if the environment asks for no traces.
func Open(ctx context.Context, service string, log *slog.Logger) (*Tracer, error) {
	exporter, err := newExporter(ctx)
	if exporter == nil || err != nil {
		return nil, err
	}
	process, err := resource.New(ctx, resource.WithAttributes(attribute.String("service.name", service)), resource.WithHost(), resource.WithFromEnv())
	if err != nil {
		_ = exporter.Shutdown(ctx) // it has sent nothing
		return nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES must be name=value pairs with commas between them: %w", err)
	}
	exporting, cancelExports := context.WithCancel(context.Background())
	sender := &sender{exporter, exporting, log, rate.Sometimes{Interval: time.Minute}}
	return &Tracer{sdk.NewTracerProvider(sdk.WithResource(process), sdk.WithBatcher(sender)), cancelExports}, nil
}

// Close sends the last spans.
func (t *Tracer) Close() error {
	if t != nil {
		ctx, cancel := context.WithTimeout(context.Background(), flushTime)
		defer cancel()
		defer t.cancelExports()
		_ = t.provider.Shutdown(ctx) // lost spans do not make a failed run
	}
	return nil
}

// newExporter reads the variables that the library leaves to its caller. It reads the rest itself.
func newExporter(ctx context.Context) (sdk.SpanExporter, error) {
	endpointName, endpoint := otlpSetting("ENDPOINT")
	switch kind := strings.ToLower(os.Getenv("OTEL_TRACES_EXPORTER")); {
	case strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true"), kind == "none", kind == "" && endpoint == "":
		return nil, nil
	case kind != "" && kind != "otlp":
		return nil, fmt.Errorf("OTEL_TRACES_EXPORTER must be otlp or none, not %q", kind)
	}
	// The library would say nothing, and send the spans somewhere else.
	if u, err := url.Parse(endpoint); endpoint != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return nil, fmt.Errorf("%s must be a URL such as http://collector:4318", endpointName)
	}
	switch name, protocol := otlpSetting("PROTOCOL"); protocol {
	case "grpc":
		return otlptracegrpc.New(ctx)
	case "", "http/protobuf", "http/json":
		return otlptracehttp.New(ctx)
	default:
		return nil, fmt.Errorf("%s must be grpc, http/protobuf or http/json, not %q", name, protocol)
	}
}

// otlpSetting prefers a variable for traces to the one for every signal.
func otlpSetting(setting string) (name, value string) {
	for _, name = range []string{"OTEL_EXPORTER_OTLP_TRACES_" + setting, "OTEL_EXPORTER_OTLP_" + setting} {
		if value = strings.TrimSpace(os.Getenv(name)); value != "" {
			break
		}
	}
	return name, value
}

// sender puts failures in our log, and stops retrying once the Tracer is closed. The library would print
// each failure unstructured, and go on.
type sender struct {
	sdk.SpanExporter
	exporting context.Context
	log       *slog.Logger
	sometimes rate.Sometimes
}

func (s *sender) ExportSpans(ctx context.Context, spans []sdk.ReadOnlySpan) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.exporting, cancel)()
	if err := s.SpanExporter.ExportSpans(ctx, spans); err != nil && s.exporting.Err() == nil {
		s.sometimes.Do(func() { s.log.Warn("cannot send traces", "error", err) })
	}
	return nil
}
