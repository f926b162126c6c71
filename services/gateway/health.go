package gateway

import (
	"context"
	"sync"

	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// healthService says NOT_SERVING until the gateway can check tokens, and again once it is stopping.
type healthService struct {
	*health.Server
	trust *auth.Trust
	ready func()
}

func newHealthService(public rpc.Methods, trust *auth.Trust) *healthService {
	h := &healthService{Server: health.NewServer(), trust: trust}
	set := func(status grpc_health_v1.HealthCheckResponse_ServingStatus) {
		h.SetServingStatus("", status)
		for _, m := range public {
			h.SetServingStatus(m.Service, status)
		}
	}
	set(grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	h.ready = sync.OnceFunc(func() { set(grpc_health_v1.HealthCheckResponse_SERVING) })
	return h
}

func (h *healthService) methods() (methods rpc.Methods) {
	grpc_health_v1.RegisterHealthServer(&methods, h)
	// A check must agree with /readyz even in the moment before Gateway.Ready is called.
	return methods.With(func(m rpc.Method) rpc.Handler {
		return func(ctx context.Context, x rpc.Exchange) error {
			select {
			case <-h.trust.Synced():
				h.ready()
			default:
			}
			return m.Serve(ctx, x)
		}
	})
}
