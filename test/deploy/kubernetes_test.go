//go:build deploy && linux

package deploy_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
	"github.com/corazones-online/corazones/internal/testkit/tlstest"
)

// definitions are where their makers' Go modules keep the custom kinds. The Gateway API is the oldest that
// docs/proxies.md allows.
var definitions = []struct{ kind, module, file string }{
	{"HTTPRoute", "sigs.k8s.io/gateway-api@v1.2.1", "config/crd/standard/gateway.networking.k8s.io_httproutes.yaml"},
	{"PodMonitor", prometheusOperator, "example/prometheus-operator-crd/monitoring.coreos.com_podmonitors.yaml"},
	{"PrometheusRule", prometheusOperator, "example/prometheus-operator-crd/monitoring.coreos.com_prometheusrules.yaml"},
}

const prometheusOperator = "github.com/prometheus-operator/prometheus-operator@v0.93.0"

// download returns the directory of a module in Go's cache.
func download(t *testing.T, module string) string {
	cmd := command(t, "go", "mod", "download", "-json", module)
	cmd.Dir = t.TempDir() // outside our own module, whose sums it would add to
	var downloaded struct{ Dir string }
	require.NoError(t, json.Unmarshal([]byte(output(t, cmd)), &downloaded))
	return downloaded.Dir
}

// startAPIServer starts kube-apiserver on etcd, and returns a kubectl that speaks to it and to no other.
func startAPIServer(t *testing.T, r *rig.Rig) func(args ...string) *exec.Cmd {
	clients, peers := "http://"+r.Addr(), "http://"+r.Addr()
	etcd := r.Process("etcd", r.Program("etcd"), "--data-dir="+r.Dir(), "--unsafe-no-fsync", "--listen-client-urls="+clients, "--advertise-client-urls="+clients,
		"--listen-peer-urls="+peers, "--initial-advertise-peer-urls="+peers, "--initial-cluster=default="+peers)
	etcd.Ready = func() error {
		_, err := get(clients + "/health")
		return err
	}
	etcd.Start()

	authority, port, token := tlstest.NewAuthority(t), r.Port(), rand.Text()
	files := authority.Issue(t, r.Host)
	config := r.File("kubeconfig", fmt.Sprintf(`{apiVersion: v1, kind: Config, current-context: test,
  clusters: [{name: test, cluster: {server: "https://%s:%s", certificate-authority: %q}}],
  users: [{name: test, user: {token: %q}}], contexts: [{name: test, context: {cluster: test, user: test}}]}`, r.Host, port, authority.File, token))
	program, cache := r.Program("kubectl"), r.Dir()
	kubectl := func(args ...string) *exec.Cmd {
		return command(t, program, append([]string{"--kubeconfig=" + config, "--cache-dir=" + cache, "--warnings-as-errors"}, args...)...)
	}
	server := r.Process("kube-apiserver", r.Program("kube-apiserver"), "--etcd-servers="+clients,
		"--bind-address="+r.Host, "--secure-port="+port, "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
		"--tls-cert-file="+files.Cert, "--tls-private-key-file="+files.Key, "--service-cluster-ip-range=10.96.0.0/24",
		"--token-auth-file="+r.File("tokens", token+",test,test,system:masters\n"),
		"--service-account-issuer=https://test", "--service-account-key-file="+files.Cert, "--service-account-signing-key-file="+files.Key)
	server.Ready = func() error { return kubectl("get", "--raw=/readyz").Run() }
	server.Start()
	return kubectl
}

func TestKubernetesAcceptsEveryOverlayAsRestricted(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	kubectl := startAPIServer(t, r)
	for _, d := range definitions {
		output(t, kubectl("create", "--warnings-as-errors=false", "-f", filepath.Join(download(t, d.module), d.file)))
		r.Await(d.kind, func() error { return kubectl("get", d.kind).Run() })
	}

	output(t, kubectl("apply", "-f", "deploy/kubernetes/base/namespace.yaml"))
	complaint, err := kubectl("-n", "corazones", "create", "deployment", "lax", "--image=lax", "--dry-run=server").CombinedOutput()
	require.Error(t, err, "the profile is not in force")
	require.Contains(t, string(complaint), `PodSecurity "restricted`)

	for _, overlay := range overlays(t) {
		applied := output(t, kubectl("apply", "--dry-run=server", "--validate=strict", "-k", "deploy/kubernetes/"+overlay))
		require.Len(t, matches(`(deployment)\S+ created`, applied), len(rig.Roles), applied)
	}
}
