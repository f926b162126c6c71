//go:build linux

package rig

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/require"
)

var (
	// Roles are the roles of corazones serve.
	Roles = []string{"account", "lobby", "table", "rating", "club", "gateway"}
	// RequiredRoles are those that no deployment can do without.
	RequiredRoles = []string{"account", "lobby", "table", "rating", "gateway"}
)

// Binary returns the path of corazones, built once a run, with the test's own -race and -gcflags.
func (r *Rig) Binary() string {
	r.t.Helper()
	path, err := build()
	require.NoError(r.t, err)
	return path
}

// build writes to the repository's bin/, where the next package or run finds the binary up to date.
var build = sync.OnceValues(func() (string, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("go env: %w", err)
	}
	root := filepath.Dir(strings.TrimSpace(string(module)))
	path, args := filepath.Join(root, "bin", "rig", "corazones"), []string{"build", "-buildvcs=false"}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-race" || setting.Key == "-gcflags" {
				path, args = path+setting.Key, append(args, setting.Key+"="+setting.Value)
			}
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	cmd := exec.Command("go", append(args, "-o", path, "./cmd/corazones")...)
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
})

// Server is a process of corazones serve. Its addresses stay the same over restarts.
type Server struct {
	*Process
	GRPC, HTTP, Admin string
	// Cluster is set for the servers of a Deployment.
	Cluster string
}

// Server prepares corazones serve without starting it. It has its own ports and data directory, cheap
// password hashes and neither rate limits nor load shedding, unless the arguments say otherwise.
func (r *Rig) Server(name string, args ...string) *Server {
	r.t.Helper()
	s := &Server{GRPC: r.Addr(), HTTP: r.Addr(), Admin: r.Addr()}
	s.Process = r.Process(name, r.Binary(), slices.Concat([]string{
		"serve", "--grpc-listen=" + s.GRPC, "--http-listen=" + s.HTTP, "--admin-listen=" + s.Admin,
		"--data-dir=" + r.Dir(), "--rate-limit=false", "--slow-move=0", "--weak-password-hashes",
	}, args)...)
	s.Env = []string{"GORACE=atexit_sleep_ms=0"}
	s.Ready = func() error {
		_, err := s.Get("/readyz")
		return err
	}
	return s
}

// Get fetches a page of the admin port, such as /metrics.
func (s *Server) Get(path string) (string, error) {
	client := http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://" + s.Admin + path)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, body)
	}
	return string(body), err
}

// Metric returns the sum of a metric over all its labels.
func (s *Server) Metric(name string) (sum float64) {
	page, err := s.Get("/metrics")
	require.NoError(s.rig.t, err)
	for _, match := range regexp.MustCompile(`(?m)^`+name+`(?:\{.*\})? (\S+)$`).FindAllStringSubmatch(page, -1) {
		value, err := strconv.ParseFloat(match[1], 64)
		require.NoError(s.rig.t, err)
		sum += value
	}
	return sum
}

// Deployment is the replicas of each role, one process each.
type Deployment map[string][]*Server

// Plan prepares replicas of every role that know each other's addresses, without starting them. All get
// the arguments, which must name the stores.
func (r *Rig) Plan(replicas int, args ...string) Deployment {
	r.t.Helper()
	return r.PlanRoles(Roles, replicas, args...)
}

// PlanRoles is Plan for some of the roles, which get no address for the rest.
func (r *Rig) PlanRoles(roles []string, replicas int, args ...string) Deployment {
	r.t.Helper()
	shared := []string{"--cluster-secret=" + rand.Text(), "--database-connections=4"}
	addrs := map[string][]string{}
	for _, role := range roles {
		for range replicas {
			addrs[role] = append(addrs[role], r.Addr())
		}
		if role != "gateway" {
			shared = append(shared, "--"+role+"-addr="+strings.Join(addrs[role], ","))
		}
	}
	d := Deployment{}
	for _, role := range roles {
		for i, addr := range addrs[role] {
			s := r.Server(fmt.Sprintf("%s-%d", role, i), slices.Concat([]string{role, "--cluster-listen=" + addr}, shared, args)...)
			s.Cluster = addr
			d[role] = append(d[role], s)
		}
	}
	return d
}

// Deploy is Plan and Start.
func (r *Rig) Deploy(replicas int, args ...string) Deployment {
	r.t.Helper()
	d := r.Plan(replicas, args...)
	d.Start()
	return d
}

// Start launches every server at once, and waits until all are ready.
func (d Deployment) Start() {
	for _, s := range d.All() {
		s.Launch()
	}
	for _, s := range d.All() {
		s.WaitReady()
	}
}

// All lists the servers in the order of Roles.
func (d Deployment) All() (all []*Server) {
	for _, role := range Roles {
		all = append(all, d[role]...)
	}
	return all
}
