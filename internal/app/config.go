package app

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/corazones-online/corazones/internal/platform/domain"
	"github.com/corazones-online/corazones/services/gateway"
)

// Config is every setting of corazones serve. Its tags are the flags.
type Config struct {
	Roles []string `arg:"" optional:"" env:"CORAZONES_ROLES" help:"Which roles to run. None means all."`

	Gateway gateway.Options `embed:"" group:"Public ports"`
	TLSCert string          `name:"tls-cert" group:"Public ports" placeholder:"FILE" help:"PEM certificate chain for both public ports. A renewed one is picked up without a restart."`
	TLSKey  string          `name:"tls-key" group:"Public ports" placeholder:"FILE" help:"Its private key."`
	ACME    domain.Options  `embed:"" group:"Automatic HTTPS"`

	Redis               string `group:"Stores" placeholder:"URL" help:"Redis or Valkey for live state, such as redis://localhost:6379. Without it, an embedded one."`
	RedisFile           string `group:"Stores" placeholder:"FILE" help:"Read --redis from a file."`
	RedisPrefix         string `group:"Stores" default:"corazones:" help:"What every Redis key and channel starts with."`
	RedisCA             string `name:"redis-ca" group:"Stores" placeholder:"FILE" help:"PEM certificates that vouch for a rediss:// server."`
	Database            string `group:"Stores" placeholder:"URL" help:"PostgreSQL for users and results, such as postgres://user@localhost/corazones. Without it, SQLite."`
	DatabaseFile        string `group:"Stores" placeholder:"FILE" help:"Read --database from a file."`
	DatabaseConnections int    `group:"Stores" default:"10" help:"The most connections that this process opens to PostgreSQL."`

	Cluster       Cluster `embed:""`
	ClusterListen string  `group:"Cluster" placeholder:"ADDR" help:"Where to serve the other roles. Default: :50052, or nowhere if this process has every role."`

	Services ServiceOptions `embed:"" group:"Game"`

	AdminListen string        `group:"Operation" default:"127.0.0.1:9464" help:"Where to serve /metrics, /healthz and /readyz."`
	Pprof       bool          `group:"Operation" help:"Serve /debug/pprof/ on the admin port."`
	RateLimit   bool          `group:"Operation" default:"true" help:"Enforce the rate limits, and the limits for each address and user. --rate-limit=false is for load tests."`
	DrainTime   time.Duration `group:"Operation" default:"10s" help:"The longest time over which a stopping process hands its streams back."`
	LogLevel    slog.Level    `group:"Operation" default:"info" help:"debug, info, warn or error."`
	LogFormat   string        `group:"Operation" default:"auto" enum:"auto,text,json" help:"text, json, or auto: text on a terminal."`
}

const defaultClusterListen = ":50052"

// Runs reports whether this process has a role.
func (c *Config) Runs(role string) bool { return len(c.Roles) == 0 || slices.Contains(c.Roles, role) }

// allInOne reports whether this process has the gateway and every role that it needs, and so can do without
// a network and real stores.
func (c *Config) allInOne() bool {
	return c.Runs(GatewayRole) && !slices.ContainsFunc(findRole(GatewayRole).needs, func(role string) bool { return !c.Runs(role) })
}

func (c *Config) services() []roleSpec {
	return slices.DeleteFunc(services(), func(s roleSpec) bool { return !c.Runs(s.name) })
}

// resolve reads the secrets, fills in what follows from the roles, and says what is missing.
func (c *Config) resolve() error {
	for _, role := range c.Roles {
		if findRole(role).name == "" {
			return fmt.Errorf("there is no role %q; choose from %s", role, RoleNames())
		}
	}
	entry := &c.Services.Account.Entry
	err := cmp.Or(readSecret("redis", &c.Redis, c.RedisFile), readSecret("database", &c.Database, c.DatabaseFile), c.Cluster.readSecrets(),
		readSecret("registration-code", &entry.RegistrationCode, entry.RegistrationCodeFile), c.checkDomain())
	switch {
	case err != nil:
		return err
	case c.DatabaseConnections < 2:
		return errors.New("--database-connections must be at least 2")
	case c.DrainTime < 0:
		return errors.New("--drain-time cannot be negative")
	}
	if !c.allInOne() {
		if err := c.resolvePartial(); err != nil {
			return err
		}
	}
	if c.Cluster.ClusterSecret == "" && (!c.allInOne() || c.ClusterListen != "") {
		return errors.New("roles in separate processes need --cluster-secret, the same for all; make one with: openssl rand -hex 32")
	}
	return nil
}

func (c *Config) resolvePartial() error {
	for _, s := range c.services() {
		if s.store == redisStore && c.Redis == "" || s.store == sqlStore && c.Database == "" {
			return fmt.Errorf("%s needs --%s: the embedded stores are for one process with every role", s.name, s.store)
		}
	}
	for _, role := range c.Roles {
		for _, other := range findRole(role).needs {
			if !c.Runs(other) && c.Cluster.addr(other) == "" {
				return fmt.Errorf("%s needs --%s-addr, the cluster port of %[2]s", role, other)
			}
		}
	}
	switch {
	case len(c.services()) == 0:
		c.ClusterListen = ""
	case c.ClusterListen == "":
		c.ClusterListen = defaultClusterListen
	}
	return nil
}

// readSecret fills a setting from its file, less the line ending and byte-order mark that editors add.
func readSecret(flag string, value *string, path string) error {
	if path == "" {
		return nil
	}
	if *value != "" {
		return fmt.Errorf("give --%s or --%[1]s-file, not both", flag)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("--%s-file: %w", flag, err)
	}
	if *value = strings.TrimSpace(strings.TrimPrefix(string(text), "\uFEFF")); *value == "" {
		return fmt.Errorf("--%s-file: %s is empty", flag, path)
	}
	return nil
}
