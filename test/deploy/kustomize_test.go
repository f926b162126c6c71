//go:build deploy && linux

package deploy_test

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

// object has the fields that the tests read, of every kind.
type object struct {
	Kind     string
	Metadata struct {
		Name   string
		Labels map[string]string
	}
	Data map[string]string
	Spec struct {
		ClusterIP string `yaml:"clusterIP"`
		Selector  map[string]any
		Ports     []struct {
			Name, Port string
			Target     string `yaml:"targetPort"`
			Protocol   string `yaml:"appProtocol"`
		}
		Template pod
		Scaled   struct{ Name string }   `yaml:"scaleTargetRef"`
		Scraped  []struct{ Port string } `yaml:"podMetricsEndpoints"`
		Rules    []struct {
			Backends []struct{ Name, Port string } `yaml:"backendRefs"`
			Timeouts struct{ Request string }
			HTTP     struct {
				Paths []struct {
					Backend struct {
						Service struct {
							Name string
							Port struct{ Name string }
						}
					}
				}
			}
		}
	}
}

type pod struct {
	Metadata struct{ Labels map[string]string }
	Spec     struct {
		ServiceLinks *bool `yaml:"enableServiceLinks"`
		Grace        int   `yaml:"terminationGracePeriodSeconds"`
		Containers   []struct {
			Args    []string
			EnvFrom []struct {
				ConfigMap struct{ Name string } `yaml:"configMapRef"`
			} `yaml:"envFrom"`
			Env []struct {
				Name, Value string
				From        struct {
					Secret struct {
						Key      string
						Optional bool
					} `yaml:"secretKeyRef"`
				} `yaml:"valueFrom"`
			}
			Ports []struct {
				Name string
				Port int `yaml:"containerPort"`
			}
			Lifecycle struct {
				PreStop struct{ Sleep struct{ Seconds int } } `yaml:"preStop"`
			}
			Startup   probe `yaml:"startupProbe"`
			Liveness  probe `yaml:"livenessProbe"`
			Readiness probe `yaml:"readinessProbe"`
		}
	}
}

type probe struct {
	Get struct{ Path, Port string } `yaml:"httpGet"`
}

// port returns the number of a named port, or else its argument.
func (p pod) port(name string) string {
	for _, port := range p.Spec.Containers[0].Ports {
		if port.Name == name {
			return strconv.Itoa(port.Port)
		}
	}
	return name
}

// manifests are an overlay's objects, by kind and name.
type manifests map[string]map[string]object

func overlays(t *testing.T) (names []string) {
	folders, err := os.ReadDir(root + "/deploy/kubernetes")
	require.NoError(t, err)
	for _, folder := range folders {
		if folder.Name() != "base" {
			names = append(names, folder.Name())
		}
	}
	require.NotEmpty(t, names)
	return names
}

func render(t *testing.T, r *rig.Rig, overlay string) manifests {
	m := manifests{}
	decoder := yaml.NewDecoder(strings.NewReader(output(t, command(t, r.Program("kubectl"), "kustomize", "deploy/kubernetes/"+overlay))))
	for {
		var o object
		err := decoder.Decode(&o)
		if errors.Is(err, io.EOF) {
			return m
		}
		require.NoError(t, err)
		if m[o.Kind] == nil {
			m[o.Kind] = map[string]object{}
		}
		m[o.Kind][o.Metadata.Name] = o
	}
}

// selected returns the workloads whose pods a selector chooses.
func (m manifests) selected(selector map[string]any) map[string]pod {
	if labels, ok := selector["matchLabels"].(map[string]any); ok {
		selector = labels
	}
	pods := map[string]pod{}
	for _, kind := range []string{"Deployment", "StatefulSet"} {
		for name, workload := range m[kind] {
			pods[name] = workload.Spec.Template
			for label, value := range selector {
				if workload.Spec.Template.Metadata.Labels[label] != value {
					delete(pods, name)
				}
			}
		}
	}
	return pods
}

// route follows a Service's port, by name or number, to a workload's.
func (m manifests) route(t *testing.T, host, port string) (workload, containerPort string) {
	service := m["Service"][host].Spec
	pods := m.selected(service.Selector)
	require.Len(t, pods, 1, "the workloads behind %s", host)
	for workload, pod := range pods {
		for _, p := range service.Ports {
			if p.Port == port || p.Name == port {
				return workload, pod.port(cmp.Or(p.Target, p.Port))
			}
		}
	}
	require.FailNow(t, host+" has no port "+port)
	return "", ""
}

// container does a kubelet's work on a pod's variables and arguments.
func (m manifests) container(t *testing.T, p pod, secrets map[string]string) container {
	require.Equal(t, new(false), p.Spec.ServiceLinks)
	spec := p.Spec.Containers[0]
	c := container{spec.Args, map[string]string{}}
	for _, source := range spec.EnvFrom {
		maps.Copy(c.env, m["ConfigMap"][source.ConfigMap.Name].Data)
	}
	for _, variable := range spec.Env {
		value := cmp.Or(variable.Value, secrets[variable.From.Secret.Key])
		require.True(t, value != "" || variable.From.Secret.Optional, "%s has no value", variable.Name)
		c.env[variable.Name] = value
		for i := range c.args {
			c.args[i] = strings.ReplaceAll(c.args[i], "$("+variable.Name+")", value)
		}
	}
	return c
}
