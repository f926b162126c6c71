//go:build deploy && linux

package deploy_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

func composeConfig(t *testing.T, r *rig.Rig, secrets string) *exec.Cmd {
	return command(t, r.Program("docker-compose"), "--file=deploy/compose/compose.yaml", "--env-file="+r.File("env", secrets), "config", "--format=json")
}

func TestComposeRefusesToRunWithoutSecrets(t *testing.T) {
	t.Parallel()
	complaint, err := composeConfig(t, rig.New(t), "").CombinedOutput()
	require.Error(t, err)
	require.Contains(t, string(complaint), "new-secrets")
}

func TestTheComposeFileStartsAMonitoredService(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	var project struct {
		Services map[string]struct {
			Command     []string
			Environment map[string]string
			Ports       []struct{ Target int }
			Volumes     []struct{ Type, Source string }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(output(t, composeConfig(t, r, output(t, command(t, "deploy/new-secrets"))))), &project))
	containers := map[string]container{}
	for name, service := range project.Services {
		containers[name] = container{service.Command, service.Environment}
		for _, volume := range service.Volumes {
			if volume.Type == "bind" {
				_, err := os.Stat(volume.Source)
				require.NoError(t, err)
			}
		}
	}

	s := newStage(t, r, func(host, port string) (string, string) { return host, port })
	s.startStores(containers["redis"], containers["postgres"])
	for _, role := range rig.Roles {
		s.startRole(role, containers[role], "9464", "/readyz")
	}
	published := project.Services["gateway"].Ports
	_, err := get("http://" + s.addr("gateway", strconv.Itoa(published[0].Target)) + "/.well-known/jwks.json")
	require.NoError(t, err)
	playAGame(t, s.addr("gateway", strconv.Itoa(published[1].Target)))

	checkMonitoring(t, s)
}
