//go:build linux

package rig

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

// failAfter is the milliseconds of silence after which Sentinel or a Cluster gives up on a node.
// It is long enough that a busy machine does not look like a failure.
const failAfter = "5000"

// RedisOptions vary a Redis of any form.
type RedisOptions struct {
	Program  string   // redis-server if empty
	Password string   // of the data nodes; the URL carries it
	Args     []string // added for each data node, such as "--maxmemory", "64mb"
}

// Redis is a standalone server, a primary and a replica behind one address or under Sentinels, or a Cluster.
type Redis struct {
	// URL is the value for --redis.
	URL string
	// Nodes hold the data, each in an append-only file.
	Nodes     []*RedisNode
	Sentinels []*RedisNode

	rig      *Rig
	endpoint *Proxy // only of a Replicated one
}

// RedisNode is one server, with a client connected straight to it.
type RedisNode struct {
	*Process
	Addr, Port string
	Client     *redis.Client
}

func (r *Rig) redisNode(name string, o RedisOptions, first ...string) *RedisNode {
	r.t.Helper()
	n := &RedisNode{Port: r.Port()}
	n.Addr = net.JoinHostPort(r.Host, n.Port)
	n.Process = r.Process(name, r.Program(cmp.Or(o.Program, "redis-server")), slices.Concat(first, []string{
		"--bind", r.Host, "--bind-source-addr", r.Host, "--port", n.Port, "--dir", r.Dir(), "--protected-mode", "no",
	}, o.Args)...)
	n.Client = redis.NewClient(&redis.Options{Addr: n.Addr, Password: o.Password, DialerRetries: 1, ReadTimeout: patience})
	r.t.Cleanup(func() { _ = n.Client.Close() })
	n.Ready = func() error { return n.Client.Ping(context.Background()).Err() }
	n.Start()
	return n
}

// addNode gives the node a configuration file, in which Sentinel records the role it has after a restart.
func (s *Redis) addNode(o RedisOptions, config string) *RedisNode {
	s.rig.t.Helper()
	config += "\nappendonly yes\nauto-aof-rewrite-percentage 0\nsave \"\"\nrepl-diskless-sync-delay 0\n"
	if o.Password != "" {
		config += fmt.Sprintf("requirepass %q\nmasterauth %[1]q\n", o.Password)
	}
	n := s.rig.redisNode(fmt.Sprintf("redis-%d", len(s.Nodes)), o, s.rig.File("redis.conf", config))
	s.Nodes = append(s.Nodes, n)
	return n
}

// Redis starts a standalone server.
func (r *Rig) Redis(o RedisOptions) *Redis {
	r.t.Helper()
	s := &Redis{rig: r}
	s.addNode(o, "")
	s.URL = redisURL(s.Nodes, o.Password, url.Values{})
	return s
}

// Sentinel starts a primary, its replica and three Sentinels, and waits until they could fail over.
func (r *Rig) Sentinel(o RedisOptions) *Redis {
	r.t.Helper()
	s := &Redis{rig: r}
	primary := s.addNode(o, "")
	s.addNode(o, "replicaof "+r.Host+" "+primary.Port)
	s.Settle()
	config := fmt.Sprintf("sentinel monitor main %s %s 2\nsentinel down-after-milliseconds main %s\nsentinel failover-timeout main 10000\n",
		r.Host, primary.Port, failAfter)
	query := url.Values{"master_name": {"main"}}
	if o.Password != "" {
		config += fmt.Sprintf("sentinel auth-pass main %q\n", o.Password)
		query.Set("password", o.Password)
	}
	for i := range 3 {
		s.Sentinels = append(s.Sentinels,
			r.redisNode(fmt.Sprintf("sentinel-%d", i), RedisOptions{Program: o.Program}, r.File("sentinel.conf", config), "--sentinel"))
	}
	s.URL = redisURL(s.Sentinels, "", query)
	s.Settle()
	return s
}

func redisURL(nodes []*RedisNode, password string, query url.Values) string {
	for _, n := range nodes[1:] {
		query.Add("addr", n.Addr)
	}
	u := url.URL{Scheme: "redis", Host: nodes[0].Addr, RawQuery: query.Encode()}
	if password != "" {
		u.User = url.UserPassword("", password)
	}
	return u.String()
}

// says returns an error unless the reply to a command has every one of the texts.
func (n *RedisNode) says(command []any, texts ...string) error {
	reply, err := n.Client.Do(context.Background(), command...).Text()
	for _, text := range texts {
		if err == nil && !strings.Contains(reply, text) {
			err = fmt.Errorf("%s has no %q in:\n%s", n.Name, text, reply)
		}
	}
	return err
}

var replication = []any{"info", "replication"}

// Primaries lists the running nodes that take themselves for a primary. None may be paused.
func (s *Redis) Primaries() []*RedisNode {
	return slices.DeleteFunc(slices.Clone(s.Nodes), func(n *RedisNode) bool {
		return !n.Running() || n.says(replication, "role:master") != nil
	})
}

// AwaitPromotion waits until a replica has become a primary.
func (n *RedisNode) AwaitPromotion() {
	n.rig.t.Helper()
	n.rig.Await("a failover", func() error { return n.says(replication, "role:master") })
}

// ReplicaOf returns the node that follows a primary.
func (s *Redis) ReplicaOf(primary *RedisNode) *RedisNode {
	s.rig.t.Helper()
	i := slices.IndexFunc(s.Nodes, func(n *RedisNode) bool { return n.says(replication, "master_port:"+primary.Port) == nil })
	require.GreaterOrEqual(s.rig.t, i, 0, "%s has no replica", primary.Name)
	return s.Nodes[i]
}

// Sync waits until a primary's replica has all that the primary has now.
func (s *Redis) Sync(primary *RedisNode) {
	s.rig.t.Helper()
	offset := func(n *RedisNode) int {
		offset, _ := strconv.Atoi(n.Client.InfoMap(context.Background(), "replication").Item("Replication", "master_repl_offset"))
		return offset
	}
	goal, replica := offset(primary), s.ReplicaOf(primary)
	s.rig.Await("the replica to catch up", func() error {
		if at := offset(replica); at < goal {
			return fmt.Errorf("it is at %d of %d", at, goal)
		}
		return replica.says(replication, "master_link_status:up")
	})
}

// Settle waits until each primary has its replica in step and all agree on who is who, so that another
// failure could be survived. Every node must be running.
func (s *Redis) Settle() {
	s.rig.t.Helper()
	s.rig.Await("Redis to settle", func() error {
		if len(s.Nodes) == 1 {
			return s.Nodes[0].Ready()
		}
		primaries := s.Primaries()
		if len(primaries) != len(s.Nodes)/2 {
			return fmt.Errorf("%d primaries among %d nodes", len(primaries), len(s.Nodes))
		}
		for _, n := range primaries {
			if err := n.says(replication, "connected_slaves:1", "state=online"); err != nil {
				return err
			}
		}
		for _, n := range s.Sentinels {
			if err := n.says([]any{"info", "sentinel"}, "sentinel_tilt:0", "status=ok,address="+primaries[0].Addr, "slaves=1,sentinels=3"); err != nil {
				return err
			}
		}
		return s.clusterSettled()
	})
}
