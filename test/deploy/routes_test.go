//go:build deploy && linux

package deploy_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

// A cluster may have an Ingress controller or the Gateway API's definitions, and need not have both.
func TestEachOverlayHasOneKindOfRoute(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	managed, gatewayAPI := render(t, r, "managed"), render(t, r, "gateway-api")
	require.Len(t, managed["Ingress"], 2)
	require.Len(t, gatewayAPI["HTTPRoute"], 2)
	delete(managed, "Ingress")
	delete(gatewayAPI, "HTTPRoute")
	require.Equal(t, managed, gatewayAPI)
}

func TestTheGatewayRoutesReachBothPortsAndCutNoStream(t *testing.T) {
	t.Parallel()
	m := render(t, rig.New(t), "gateway-api")
	protocols := map[string]string{}
	for name, route := range m["HTTPRoute"] {
		for _, rule := range route.Spec.Rules {
			require.Equal(t, "0s", rule.Timeouts.Request, name)
			for _, port := range m["Service"][rule.Backends[0].Name].Spec.Ports {
				if port.Port == rule.Backends[0].Port {
					protocols[name] = port.Name + " over " + port.Protocol
				}
			}
		}
	}
	require.Equal(t, map[string]string{"corazones-web": "http over http", "corazones-grpc": "grpc over kubernetes.io/h2c"}, protocols)
}

// Its Prometheus selects only the monitors and rules that name its Helm release.
func TestKubePrometheusStackFindsTheMonitorAndTheRules(t *testing.T) {
	t.Parallel()
	m := render(t, rig.New(t), "managed")
	for _, kind := range []string{"PodMonitor", "PrometheusRule"} {
		require.Equal(t, "kube-prometheus-stack", m[kind]["corazones"].Metadata.Labels["release"], kind)
	}
}
