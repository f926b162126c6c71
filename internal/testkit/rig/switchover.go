//go:build linux

package rig

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"

	"github.com/stretchr/testify/require"
)

// Replicated starts a primary and its replica behind one address, as a provider or a Kubernetes Service has them.
func (r *Rig) Replicated(o RedisOptions) *Redis {
	r.t.Helper()
	s := &Redis{rig: r}
	primary := s.addNode(o, "")
	s.addNode(o, "replicaof "+r.Host+" "+primary.Port)
	s.endpoint = r.Proxy(primary.Addr)
	s.URL = redisURL([]*RedisNode{{Addr: s.endpoint.Addr}}, o.Password, url.Values{})
	s.Settle()
	return s
}

// Switchover has each primary change places with its replica, by the command that its form has for that:
// FAILOVER, SENTINEL FAILOVER or CLUSTER FAILOVER.
func (s *Redis) Switchover() {
	s.rig.t.Helper()
	s.Settle()
	ctx := context.Background()
	for _, primary := range s.Primaries() {
		replica := s.ReplicaOf(primary)
		switch {
		case s.endpoint != nil:
			primary.do("failover")
			replica.AwaitPromotion()
			s.endpoint.Retarget(replica.Addr)
		case len(s.Sentinels) > 0:
			s.rig.Await("Sentinel to know a good replica", func() error { return s.Sentinels[0].Client.Do(ctx, "sentinel", "failover", "main").Err() })
			replica.AwaitPromotion()
		default:
			replica.do("cluster", "failover")
			replica.AwaitPromotion()
		}
	}
	s.Settle()
}

// FailOver kills the primary of a Replicated one and promotes its replica, as a provider does. The replica is
// told nothing from before the steps, so what is written while they run is lost.
func (s *Redis) FailOver(steps ...func()) {
	s.rig.t.Helper()
	s.Settle()
	primary := s.Primaries()[0]
	replica := s.ReplicaOf(primary)
	s.Sync(primary)
	replica.do("replicaof", "no", "one")
	for _, step := range steps {
		step()
	}
	primary.Kill()
	s.endpoint.Retarget(replica.Addr)
	primary.Start()
	primary.do("replicaof", s.rig.Host, replica.Port)
	s.Settle()
}

// PostgresPair is a primary, and a second address for its successor.
type PostgresPair struct {
	*Postgres // the primary
	// URL names both addresses.
	URL string

	otherAddr string
	demoted   *Postgres
}

// PostgresPair starts an empty primary.
func (r *Rig) PostgresPair() *PostgresPair {
	r.t.Helper()
	p := &PostgresPair{Postgres: r.Postgres(), otherAddr: r.Addr()}
	p.URL = postgresURL(p.addr + "," + p.otherAddr)
	return p
}

// Switchover starts a standby, makes the primary read-only, and promotes the standby once it has
// everything. The old primary keeps running, and keeps its connections.
func (p *PostgresPair) Switchover() {
	r, old := p.rig, p.Postgres
	r.t.Helper()
	if p.demoted != nil {
		p.demoted.Kill()
	}
	_, port, _ := net.SplitHostPort(old.addr)
	standby := r.postgres(p.otherAddr, "pg_basebackup", "-h", r.Host, "-p", port, "--checkpoint=fast", "--write-recovery-conf")

	old.Exec("ALTER SYSTEM SET default_transaction_read_only = on")
	old.Exec("SELECT pg_reload_conf()")
	old.await("current_setting('transaction_read_only')::bool")
	old.await("NOT EXISTS (SELECT FROM pg_stat_activity WHERE backend_type = 'client backend' AND xact_start < '" + old.ask("now()") + "')")
	standby.await("pg_last_wal_replay_lsn() >= '" + old.ask("pg_current_wal_flush_lsn()") + "'")
	standby.Exec("SELECT pg_promote()")
	p.Postgres, p.demoted, p.otherAddr = standby, old, old.addr
}

func (p *Postgres) ask(expression string) (answer string) {
	p.rig.t.Helper()
	require.NoError(p.rig.t, query(p.URL, fmt.Sprintf("SELECT (%s)::text", expression), &answer))
	return answer
}

func (p *Postgres) await(condition string) {
	p.rig.t.Helper()
	p.rig.Await(condition, func() error {
		if p.ask(condition) != "true" {
			return errors.New("it is false")
		}
		return nil
	})
}
