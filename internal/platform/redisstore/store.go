// Package redisstore connects to Redis in any of its forms: standalone, Sentinel, Cluster, or embedded.
package redisstore

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"
	"golang.org/x/time/rate"

	"github.com/corazones-online/corazones/internal/platform/embeddedredis"
)

// DefaultPrefix starts every key and channel unless the operator chooses another.
const DefaultPrefix = "corazones:"

// The client's own log would repeat, unstructured, the errors that it returns to us.
func init() { logging.Disable() }

// Store is a Redis client that knows its key prefix and how its server does pub/sub.
//
// The client sends a command again when the reply is lost, so a script must recognise its own repeat.
type Store struct {
	redis.UniversalClient
	prefix   string
	embedded *embeddedredis.Redis // nil for a real one

	clock        atomic.Pointer[clockReading]
	stopWatching func() // nil for a Cluster, and for the embedded store
}

// Open connects to the Redis that a URL names. With the parameter master_name its hosts are Sentinels.
// A Cluster is recognised by asking the server. roots, if not nil, vouch for a rediss:// server.
func Open(ctx context.Context, rawURL, prefix string, roots *x509.CertPool, log *slog.Logger) (*Store, error) {
	if strings.ContainsAny(prefix, "{}") {
		return nil, errors.New("a key prefix cannot have { or } in it, since those choose a Cluster slot")
	}
	u, err := parseURL(rawURL)
	if err != nil {
		return nil, err
	}
	if roots != nil && u.Scheme != "rediss" {
		return nil, errors.New("certificates are given, but the URL asks for no TLS; start it with rediss://")
	}
	store, err := connect(ctx, withLiteralPlus(*u), prefix, roots, log)
	// A library that builds a URL writes a space among its parameters as +.
	if redis.IsAuthError(err) && strings.Contains(u.RawQuery, "+") {
		return connect(ctx, *u, prefix, roots, log)
	}
	return store, err
}

func connect(ctx context.Context, u url.URL, prefix string, roots *x509.CertPool, log *slog.Logger) (*Store, error) {
	watcher := &primaryWatcher{dial: newDialer(roots), log: log, sometimes: rate.Sometimes{Interval: time.Minute}}
	newClient := standalone
	switch query := u.Query(); {
	case query.Has("master_name"):
		newClient = sentinel
	case query.Has("addr"):
		newClient = cluster
	}
	client, err := newClient(u.String(), watcher)
	if err != nil && u.Query().Has("password") {
		return nil, errors.New("the URL has a bad parameter, or a password with & in it, which must be written %26") // err may quote a part of it
	} else if err != nil {
		return nil, err
	}
	info, err := client.Info(ctx).Result()
	if redis.IsPermissionError(err) {
		err = errRights("+info", prefix)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use Redis at %s: %w", u.Host, err), client.Close())
	}
	if strings.Contains(info, "maxmemory_policy:") && !strings.Contains(info, "maxmemory_policy:noeviction") &&
		!strings.Contains(info, "maxmemory:0\r") {
		return nil, errors.Join(fmt.Errorf("Redis at %s would evict games when full; set its maxmemory-policy to noeviction", u.Host), client.Close()) //nolint:staticcheck // a name
	}
	store := &Store{UniversalClient: client, prefix: prefix}
	switch _, single := client.(*redis.Client); {
	case single && strings.Contains(info, "cluster_enabled:1"):
		_ = client.Close() // it only asked that one question
		u.Path = ""
		if store.UniversalClient, err = cluster(u.String(), watcher); err != nil {
			return nil, err
		}
	case single:
		store.stopWatching = watcher.start(client)
	}
	return store, nil
}

// A server that is down should fail a call at once; callers and background tasks do the waiting.
const (
	dialTimeout = 2 * time.Second
	dialTries   = 1
)

var noMaintenance = maintnotifications.Config{Mode: maintnotifications.ModeDisabled}

// shrink sizes the buffers that the URL has not. Our commands and replies are small, and the client's defaults
// come to megabytes in every process.
func shrink(bufferSizes ...*int) {
	for _, size := range bufferSizes {
		*size = cmp.Or(*size, 8<<10)
	}
}

func standalone(rawURL string, watcher *primaryWatcher) (redis.UniversalClient, error) {
	o, err := redis.ParseURL(rawURL)
	if err != nil {
		return nil, err
	}
	o.ContextTimeoutEnabled, o.DialTimeout, o.DialerRetries = true, dialTimeout, dialTries
	shrink(&o.ReadBufferSize, &o.WriteBufferSize, &o.PipelineReadBufferSize, &o.PipelineWriteBufferSize)
	o.MaintNotificationsConfig = new(noMaintenance)
	o.Dialer, o.OnConnect = watcher.dial.with(o.TLSConfig), watcher.onConnect
	return redis.NewClient(o), nil
}

func sentinel(rawURL string, watcher *primaryWatcher) (redis.UniversalClient, error) {
	o, err := redis.ParseFailoverURL(rawURL)
	if err != nil {
		return nil, err
	}
	o.ContextTimeoutEnabled, o.DialTimeout, o.DialerRetries = true, dialTimeout, dialTries
	shrink(&o.ReadBufferSize, &o.WriteBufferSize, &o.PipelineReadBufferSize, &o.PipelineWriteBufferSize)
	// The password before the host is the Sentinels'. Most deployments have just the one.
	if o.Password == "" {
		o.Username, o.Password = o.SentinelUsername, o.SentinelPassword
	}
	o.Dialer, o.OnConnect = watcher.dial.with(o.TLSConfig), watcher.onConnect
	return redis.NewFailoverClient(o), nil
}

func cluster(rawURL string, watcher *primaryWatcher) (redis.UniversalClient, error) {
	o, err := redis.ParseClusterURL(rawURL)
	if err != nil {
		return nil, err
	}
	o.ContextTimeoutEnabled, o.DialTimeout, o.DialerRetries = true, dialTimeout, dialTries
	shrink(&o.ReadBufferSize, &o.WriteBufferSize, &o.PipelineReadBufferSize, &o.PipelineWriteBufferSize)
	o.MaintNotificationsConfig = new(noMaintenance)
	// A dead primary sends no redirection, so only a reload finds its successor.
	o.ClusterStateReloadInterval = 2 * time.Second
	o.Dialer = watcher.dial.with(o.TLSConfig)
	return redis.NewClusterClient(o), nil
}

// Key returns the full name of a key or a channel.
func (s *Store) Key(name string) string { return s.prefix + name }

// Close ends the connections. An embedded store stops.
func (s *Store) Close() error {
	if s.stopWatching != nil {
		s.stopWatching()
	}
	if s.embedded != nil {
		return errors.Join(s.UniversalClient.Close(), s.embedded.Close())
	}
	return s.UniversalClient.Close()
}
