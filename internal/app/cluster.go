package app

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"

	"google.golang.org/grpc"

	"github.com/corazones-online/corazones/internal/platform/datadir"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// Cluster says how to reach the roles. corazones serve and corazones admin share these flags.
type Cluster struct {
	DataDir string `group:"Stores" default:"corazones-data" help:"Where a process with every role keeps its embedded stores and its admin socket."`

	ServiceAddrs `embed:"" group:"Cluster"`

	ClusterSecret        string `group:"Cluster" placeholder:"TEXT" help:"The secret that all roles share."`
	ClusterSecretFile    string `group:"Cluster" placeholder:"FILE" help:"Read --cluster-secret from a file."`
	OldClusterSecret     string `group:"Cluster" placeholder:"TEXT" help:"The previous secret, while a new one is rolled out."`
	OldClusterSecretFile string `group:"Cluster" placeholder:"FILE" help:"Read --old-cluster-secret from a file."`
	ClusterTLSCert       string `name:"cluster-tls-cert" group:"Cluster" placeholder:"FILE" help:"PEM certificate chain for the cluster port."`
	ClusterTLSKey        string `name:"cluster-tls-key" group:"Cluster" placeholder:"FILE" help:"Its private key."`
	ClusterTLSCA         string `name:"cluster-tls-ca" group:"Cluster" placeholder:"FILE" help:"PEM certificates that vouch for the other roles, which are then dialled with TLS."`
}

func (c *Cluster) readSecrets() error {
	if err := readSecret("cluster-secret", &c.ClusterSecret, c.ClusterSecretFile); err != nil {
		return err
	}
	if err := readSecret("old-cluster-secret", &c.OldClusterSecret, c.OldClusterSecretFile); err != nil {
		return err
	}
	// A secret made with echo ends in a newline in a variable, and must match the same one from a file.
	c.ClusterSecret, c.OldClusterSecret = strings.TrimSpace(c.ClusterSecret), strings.TrimSpace(c.OldClusterSecret)
	return nil
}

func (c *Cluster) addr(service string) string { return findRole(service).addr(c.ServiceAddrs) }

func (c *Cluster) credential() *rpc.Credential {
	return rpc.NewCredential(c.ClusterSecret, c.OldClusterSecret)
}

func (c *Cluster) socket() string { return filepath.Join(c.DataDir, datadir.Socket) }

// dial connects to a role in another process. Without an address for it, every call is UNAVAILABLE.
func (c *Cluster) dial(role string) (*grpc.ClientConn, error) {
	if c.addr(role) == "" {
		return rpc.DialLocal(func(context.Context) (net.Conn, error) { return nil, fmt.Errorf("--%s-addr is not set", role) })
	}
	roots, err := Certificates("cluster-tls-ca", c.ClusterTLSCA)
	if err != nil {
		return nil, err
	}
	conn, err := rpc.Dial(c.addr(role), c.credential(), roots)
	if err != nil {
		return nil, fmt.Errorf("--%s-addr: %w", role, err)
	}
	return conn, nil
}

// Connect reaches a role for an operator: at its address if one is set, and otherwise through the socket
// of the process that owns the data directory.
func (c Cluster) Connect(role string) (*grpc.ClientConn, error) {
	if c.addr(role) == "" {
		if _, err := os.Stat(c.socket()); err != nil {
			return nil, fmt.Errorf("no server is running in %s; give its --data-dir, or --%s-addr and --cluster-secret", c.DataDir, role)
		}
		return rpc.DialLocal(func(ctx context.Context) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", c.socket())
		})
	}
	if err := c.readSecrets(); err != nil {
		return nil, err
	}
	if c.ClusterSecret == "" {
		return nil, errors.New("the cluster port needs --cluster-secret")
	}
	return c.dial(role)
}
