package rpc

import (
	"context"
	"crypto/x509"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
)

// Dial returns a lazy connection to the cluster ports of a role. addrs is one host:port or several with
// commas between them; calls are spread over every address that those names have. Without roots
// it speaks plain text.
func Dial(addrs string, credential *Credential, roots *x509.CertPool) (*grpc.ClientConn, error) {
	replicas, err := newReplicas(addrs)
	if err != nil {
		return nil, err
	}
	return replicas.dial(credential, roots)
}

func (r *replicas) dial(credential *Credential, roots *x509.CertPool) (*grpc.ClientConn, error) {
	transport := insecure.NewCredentials()
	if roots != nil {
		transport = credentials.NewClientTLSFromCert(roots, "")
	}
	return grpc.NewClient(r.Scheme()+":///cluster",
		grpc.WithResolvers(r),
		grpc.WithDefaultServiceConfig(`{"loadBalancingConfig": [{"`+balancerName+`": {}}]}`),
		grpc.WithTransportCredentials(transport),
		grpc.WithPerRPCCredentials(credential),
		grpc.WithNoProxy(),
		grpc.WithStaticStreamWindowSize(streamWindow), grpc.WithStaticConnWindowSize(connWindow),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 3 * time.Second, PermitWithoutStream: true}),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
			MinConnectTimeout: 3 * time.Second,
		}))
}

// DialLocal returns a connection that needs no credential: one in memory, or to a Unix socket.
func DialLocal(dial func(context.Context) (net.Conn, error)) (*grpc.ClientConn, error) {
	return grpc.NewClient("passthrough:///local",
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return dial(ctx) }),
		grpc.WithStaticStreamWindowSize(streamWindow), grpc.WithStaticConnWindowSize(connWindow),
		grpc.WithTransportCredentials(insecure.NewCredentials()))
}
