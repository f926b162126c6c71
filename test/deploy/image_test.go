//go:build deploy && linux

package deploy_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

// goImage stands in for the golang image, so that the test pulls nothing. It is empty but for links into
// the /usr that is mounted with this machine's Go.
const goImage = `FROM scratch
COPY root /
ENV PATH=/goroot/bin:/usr/bin GOMODCACHE=/modules GOCACHE=/builds GOPROXY=off GOTOOLCHAIN=local HOME=/root
`

// buildImage builds deploy/Dockerfile, and returns the image's files and settings.
func buildImage(t *testing.T, r *rig.Rig) (files string, settings imageSettings) {
	storage := r.Dir()
	buildah := func(args ...string) string {
		t.Helper()
		cmd := command(t, r.Program("buildah"), slices.Concat([]string{"--storage-driver=vfs", "--root=" + storage + "/root", "--runroot=" + storage + "/run"}, args)...)
		cmd.Env = append(cmd.Env, "BUILDAH_ISOLATION=chroot", "TMPDIR="+storage)
		return strings.TrimSpace(output(t, cmd))
	}
	context := filepath.Dir(r.File("Dockerfile", goImage))
	layout := command(t, "sh", "-ec", `mkdir -p root/tmp root/etc/ssl/certs; cd root; ln -s usr/bin usr/lib usr/lib64 .
		cp /etc/ssl/certs/ca-certificates.crt etc/ssl/certs`)
	layout.Dir = context
	output(t, layout)
	buildah("build", "--pull-never", "--tag=localhost/go", context)

	r.Binary() // downloads the modules
	dirs := strings.Split(output(t, command(t, "go", "env", "GOROOT", "GOMODCACHE", "GOCACHE")), "\n")
	buildah("build", "--pull-never", "--file=deploy/Dockerfile", "--tag=localhost/corazones", "--build-arg=GO_IMAGE=localhost/go", "--build-arg=VERSION=v0.0.0-test",
		"--volume=/usr:/usr:ro", "--volume="+dirs[0]+":/goroot:ro", "--volume="+dirs[1]+":/modules:ro", "--volume="+dirs[2]+":/builds", ".")

	var image struct {
		OCIv1 struct{ Config imageSettings }
	}
	require.NoError(t, json.Unmarshal([]byte(buildah("inspect", "--type=image", "localhost/corazones")), &image))
	return buildah("mount", buildah("from", "--pull-never", "localhost/corazones")), image.OCIv1.Config
}

type imageSettings struct {
	User, WorkingDir     string
	Env, Entrypoint, Cmd []string
}

func TestTheImagePlaysAGame(t *testing.T) {
	t.Parallel()
	storetest.Need(t, os.Getuid() == 0, "root, for buildah and runc")
	r := rig.New(t)
	files, image := buildImage(t, r)
	var uid, gid int
	_, err := fmt.Sscanf(image.User, "%d:%d", &uid, &gid)
	require.NoError(t, err, "Kubernetes can tell only from a number that a user is not root")
	require.NotZero(t, uid)

	// The root is read-only and there are no capabilities. A new volume starts as the image's /data does.
	state := r.Dir()
	runc := func(args []string, env ...string) []string {
		type object = map[string]any
		config, err := json.Marshal(object{
			"ociVersion": "1.0.2",
			"root":       object{"path": files, "readonly": true},
			"process": object{
				"user": object{"uid": uid, "gid": gid}, "cwd": image.WorkingDir, "noNewPrivileges": true, "capabilities": object{},
				"args": slices.Concat(image.Entrypoint, args), "env": slices.Concat(image.Env, env),
			},
			"mounts": []object{
				{"destination": "/proc", "type": "proc", "source": "proc"},
				{"destination": "/dev", "type": "tmpfs", "source": "tmpfs"},
				{"destination": "/data", "type": "bind", "source": files + "/data", "options": []string{"bind", "rw"}},
			},
			"linux": object{"namespaces": []object{{"type": "pid"}, {"type": "mount"}, {"type": "ipc"}}},
		})
		require.NoError(t, err)
		id := "corazones-" + rand.Text()
		t.Cleanup(func() { _ = exec.Command("runc", "--root="+state, "delete", "--force", id).Run() }) // gone, unless the test failed
		return []string{"--root=" + state, "run", "--bundle=" + filepath.Dir(r.File("config.json", string(config))), id}
	}
	require.Contains(t, output(t, command(t, r.Program("runc"), runc([]string{"version"})...)), "corazones v0.0.0-test ")

	grpc, admin := r.Addr(), r.Addr()
	server := r.Process("container", r.Program("runc"), runc(image.Cmd, "CORAZONES_GRPC_LISTEN="+grpc, "CORAZONES_HTTP_LISTEN="+r.Addr(), "CORAZONES_ADMIN_LISTEN="+admin)...)
	server.Ready = func() error {
		_, err := get("http://" + admin + "/readyz")
		return err
	}
	server.Start()
	playAGame(t, grpc)
	require.Contains(t, output(t, command(t, "runc", runc([]string{"admin", "rotate-key"})...)), "signs from")
	server.Stop()
}
