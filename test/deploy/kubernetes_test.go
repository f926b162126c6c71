//go:build deploy && linux

package deploy_test

import (
	"crypto/rand"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/tlstest"
	"github.com/corazones-online/corazones/test/internal/rig"
)

// The Prometheus Operator's own definitions are not to hand. These let its kinds in, and check no field.
const standIn = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[2]ss.monitoring.coreos.com}
spec:
  group: monitoring.coreos.com
  scope: Namespaced
  names: {kind: %[1]s, plural: %[2]ss}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
`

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
	for _, kind := range []string{"PodMonitor", "PrometheusRule"} {
		output(t, kubectl("create", "-f", r.File("crd.yaml", fmt.Sprintf(standIn, kind, strings.ToLower(kind)))))
		r.Await(kind, func() error { return kubectl("get", kind).Run() })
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
