//go:build deploy && linux

package deploy_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

func TestTheManifestsStartAWorkingService(t *testing.T) {
	t.Parallel()
	// gateway-api differs from managed only in its routes, which routes_test.go shows.
	for _, overlay := range slices.DeleteFunc(overlays(t), func(name string) bool { return name == "gateway-api" }) {
		t.Run(overlay, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			m, secrets := render(t, r, overlay), newSecrets(t)
			require.Empty(t, m["Secret"])
			s := newStage(t, r, func(host, port string) (string, string) { return m.route(t, host, port) })
			if stores := m["StatefulSet"]; stores != nil {
				s.startStores(m.container(t, stores["redis"].Spec.Template, secrets), m.container(t, stores["postgres"].Spec.Template, secrets))
			} else {
				secrets["CORAZONES_REDIS"], secrets["CORAZONES_DATABASE"] = r.Redis(rig.RedisOptions{}).URL, r.Postgres().URL
			}

			// Account comes first, and must get ready while no Service has an endpoint.
			for _, role := range rig.Roles {
				name := "corazones-" + role
				pod := m["Deployment"][name].Spec.Template
				c, spec := m.container(t, pod, secrets), pod.Spec.Containers[0]
				s.startRole(name, c, pod.port(spec.Readiness.Get.Port), spec.Readiness.Get.Path)
				for _, p := range []probe{spec.Startup, spec.Liveness} {
					_, err := get("http://" + s.addr(name, pod.port(p.Get.Port)) + p.Get.Path)
					require.NoError(t, err)
				}

				drain, err := time.ParseDuration(c.env["CORAZONES_DRAIN_TIME"])
				require.NoError(t, err)
				sleep := spec.Lifecycle.PreStop.Sleep.Seconds
				require.Greater(t, pod.Spec.Grace, sleep+int(drain.Seconds())+5)
				require.Equal(t, role == "gateway", sleep > 0, "only a gateway's callers cannot leave at once")
				require.Equal(t, role != "gateway", m["Service"][name].Spec.ClusterIP == "None", "roles balance over a headless Service")
				require.Equal(t, name, m["HorizontalPodAutoscaler"][name].Spec.Scaled.Name)
				require.Equal(t, []string{name}, slices.Collect(maps.Keys(m.selected(m["PodDisruptionBudget"][name].Spec.Selector))))
			}
			playAGame(t, s.reach("corazones-gateway:50051"))

			for _, ingress := range m["Ingress"] {
				backend := ingress.Spec.Rules[0].HTTP.Paths[0].Backend.Service
				require.NoError(t, listening(s.reach(backend.Name+":"+backend.Port.Name)))
			}
			for _, monitor := range m["PodMonitor"] {
				pods := m.selected(monitor.Spec.Selector)
				require.Len(t, pods, len(rig.Roles))
				for name, pod := range pods {
					_, err := get("http://" + s.addr(name, pod.port(monitor.Spec.Scraped[0].Port)) + "/metrics")
					require.NoError(t, err)
				}
			}
		})
	}
}
