package gateway

import "google.golang.org/grpc/health/grpc_health_v1"

// Ready turns the gateway's health to SERVING, which it is until Stop. Call it once tokens can be checked.
func (g *Gateway) Ready() { g.setHealth(grpc_health_v1.HealthCheckResponse_SERVING) }

// setHealth sets the whole server's status last, so that whoever sees it change finds each service changed too.
func (g *Gateway) setHealth(status grpc_health_v1.HealthCheckResponse_ServingStatus) {
	for _, service := range g.offered {
		g.health.SetServingStatus(service, status)
	}
	g.health.SetServingStatus("", status)
}
