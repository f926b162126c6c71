//go:build deploy && linux

package deploy_test

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	"github.com/corazones-online/corazones/internal/testkit/tlstest"
)

// redisPassword needs escaping in a URL, as a provider's often does.
const redisPassword, escapedPassword = "p@ss/word", "p%40ss%2Fword"

func playOnRedis(t *testing.T, r *rig.Rig, args ...string) (tableID string) {
	server := r.Server("corazones", args...)
	server.Start()
	p, tableID := sit(t, server.GRPC)
	finish(t, p, tableID)
	server.Stop()
	return tableID
}

func TestAGameOnEveryFormOfRedisAndValkey(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"redis-server", "valkey-server"} {
		for form, start := range map[string]func(*rig.Rig, rig.RedisOptions) *rig.Redis{
			"standalone": (*rig.Rig).Redis, "sentinel": (*rig.Rig).Sentinel, "cluster": (*rig.Rig).Cluster,
		} {
			t.Run(program+"/"+form, func(t *testing.T) {
				t.Parallel()
				r := rig.New(t)
				servers := start(r, rig.RedisOptions{Program: program, Password: redisPassword})
				tableID := playOnRedis(t, r, "--redis="+servers.URL)
				var logs []string
				for _, primary := range servers.Primaries() {
					logs = append(logs, primary.Client.Keys(t.Context(), "*:log:"+tableID).Val()...)
				}
				require.Len(t, logs, 1, "the game is in this Redis")
			})
		}
	}
}

// secureRedis starts servers that speak only TLS and ask for a password.
type secureRedis struct {
	*rig.Rig
	t         *testing.T
	authority *tlstest.Authority
}

func newSecureRedis(t *testing.T) secureRedis {
	return secureRedis{rig.New(t), t, tlstest.NewAuthority(t)}
}

// start starts a server on a host, with a certificate for one name.
func (s secureRedis) start(host, name, config string, args ...string) (addr string, client *redis.Client) {
	port, files := s.Port(), s.authority.Issue(s.t, name)
	config = fmt.Sprintf("bind %s\nbind-source-addr %[1]s\nport 0\ntls-port %s\ntls-cert-file %q\ntls-key-file %q\ntls-ca-cert-file %q\n"+
		"tls-auth-clients no\ntls-replication yes\ntls-cluster yes\nrequirepass %q\ndir %q\n%s\n",
		host, port, files.Cert, files.Key, s.authority.File, redisPassword, s.Dir(), config)
	addr = net.JoinHostPort(host, port)
	client = redis.NewClient(&redis.Options{Addr: addr, Password: redisPassword, TLSConfig: &tls.Config{RootCAs: s.authority.Client().RootCAs, ServerName: name}})
	s.t.Cleanup(func() { _ = client.Close() })
	server := s.Process("redis", s.Program("redis-server"), slices.Concat([]string{s.File("redis.conf", config)}, args)...)
	server.Ready = func() error { return client.Ping(s.t.Context()).Err() }
	server.Start()
	return addr, client
}

func (s secureRedis) play(addr, query string) {
	playOnRedis(s.t, s.Rig, "--redis=rediss://:"+escapedPassword+"@"+addr+query, "--redis-ca="+s.authority.File)
}

func TestAGameOnRedisOverTLS(t *testing.T) {
	t.Parallel()
	s := newSecureRedis(t)
	addr, _ := s.start(s.Host, s.Host, "")
	s.play(addr, "")

	roots, strangers := s.authority.Client().RootCAs, tlstest.NewAuthority(t).Client().RootCAs
	misnamed, _ := s.start(s.Host, "other.test", "")
	evicting, _ := s.start(s.Host, s.Host, "maxmemory 64mb\nmaxmemory-policy volatile-lru")
	for _, c := range []struct {
		url       string
		roots     *x509.CertPool
		complaint string
	}{
		{"rediss://:wrong@" + addr, roots, "WRONGPASS"},
		{"rediss://:" + escapedPassword + "@" + addr, strangers, "unknown authority"},
		{"rediss://:" + escapedPassword + "@" + misnamed, roots, "cannot validate certificate for " + s.Host},
		{"rediss://:" + escapedPassword + "@" + evicting, roots, "noeviction"},
		{"redis://:" + escapedPassword + "@" + addr, roots, "start it with rediss://"},
	} {
		_, err := redisstore.Open(t.Context(), c.url, "", c.roots, slog.Default())
		require.ErrorContains(t, err, c.complaint)
	}
}

// Each server has a certificate for its own address, and the one password is given once.
func TestAGameOnSentinelOverTLS(t *testing.T) {
	t.Parallel()
	s, other := newSecureRedis(t), rig.New(t).Host
	primary, _ := s.start(other, other, "")
	monitor := fmt.Sprintf("sentinel monitor main %s 1\nsentinel auth-pass main %q", strings.Replace(primary, ":", " ", 1), redisPassword)
	sentinel, _ := s.start(s.Host, s.Host, monitor, "--sentinel")
	s.play(sentinel, "?master_name=main")
}

// As at a provider, one node is named, and the others announce addresses that their certificate lacks.
func TestAGameOnAClusterOverTLS(t *testing.T) {
	t.Parallel()
	const shards, slots = 3, 16384
	s, ctx := newSecureRedis(t), t.Context()
	var meet []any
	var clients []*redis.Client
	for i := range shards {
		host, bus := s.Host, s.Port()
		if i > 0 {
			host = rig.New(t).Host
		}
		addr, client := s.start(host, s.Host, "cluster-enabled yes\ncluster-port "+bus+"\ncluster-announce-ip "+host)
		require.NoError(t, client.ClusterAddSlotsRange(ctx, i*slots/shards, (i+1)*slots/shards-1).Err())
		if _, port, _ := net.SplitHostPort(addr); i == 0 {
			meet = []any{"cluster", "meet", host, port, bus}
		} else {
			require.NoError(t, client.Do(ctx, meet...).Err())
		}
		clients = append(clients, client)
	}
	for _, client := range clients {
		s.Await("the Cluster", func() error {
			if info := client.ClusterInfo(ctx).Val(); !strings.Contains(info, "cluster_state:ok") {
				return errors.New(info)
			}
			return nil
		})
	}
	s.play(clients[0].Options().Addr, "")
}
