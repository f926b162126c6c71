package rpc

import (
	"context"
	"fmt"
	"net"
	"strings"
	"time"

	"google.golang.org/grpc/resolver"
)

const lookupInterval = 2 * time.Second

// replicas resolves a role's names again and again. grpc-go's own resolver looks only when a connection
// breaks, and so never finds a replica that autoscaling has added.
type replicas struct {
	names  []hostPort
	lookup func(ctx context.Context, host string) ([]string, error)
}

type hostPort struct{ host, port string }

func newReplicas(addrs string) (*replicas, error) {
	r := &replicas{lookup: net.DefaultResolver.LookupHost}
	for addr := range strings.SplitSeq(addrs, ",") {
		// dns:/// is how gRPC users are used to asking for every address of a name.
		host, port, err := net.SplitHostPort(strings.TrimPrefix(strings.TrimSpace(addr), "dns:///"))
		if err != nil {
			return nil, fmt.Errorf("%q is not host:port", addr)
		}
		if host == "" {
			host = "localhost"
		}
		r.names = append(r.names, hostPort{host, port})
	}
	return r, nil
}

func (*replicas) Scheme() string { return "replicas" }

func (r *replicas) Build(_ resolver.Target, conn resolver.ClientConn, _ resolver.BuildOptions) (resolver.Resolver, error) {
	ctx, cancel := context.WithCancel(context.Background())
	go r.follow(ctx, conn)
	return stopResolving(cancel), nil
}

func (r *replicas) follow(ctx context.Context, conn resolver.ClientConn) {
	// A name keeps its last addresses while its lookups fail: the replicas may well outlive a DNS outage.
	known := map[hostPort][]string{}
	for {
		var state resolver.State
		var failure error
		for _, name := range r.names {
			if ips, err := r.lookup(ctx, name.host); err == nil {
				known[name] = ips
			} else {
				failure = err
			}
			for _, ip := range known[name] {
				state.Addresses = append(state.Addresses, resolver.Address{Addr: net.JoinHostPort(ip, name.port), ServerName: name.host})
			}
		}
		if len(state.Addresses) == 0 {
			conn.ReportError(failure)
		} else {
			_ = conn.UpdateState(state) // an error only asks for the next lookup
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(lookupInterval):
		}
	}
}

type stopResolving func()

func (stopResolving) ResolveNow(resolver.ResolveNowOptions) {}
func (stop stopResolving) Close()                           { stop() }
