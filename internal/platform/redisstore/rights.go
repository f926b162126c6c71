package redisstore

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"
)

//go:embed rights.lua
var rightsSource string

// commands are those that lobby and table send, or call from a script, each with arguments that would be
// valid. KEY and CHANNEL stand for one of the role's own.
var commands = []string{
	"ping", "time", "eval script 0", "evalsha hash 0",
	"get KEY", "mget KEY", "set KEY 1", "del KEY", "exists KEY", "pexpire KEY 1",
	"rpush KEY 1", "lrange KEY 0 1", "lindex KEY 0", "ltrim KEY 0 1",
	"hset KEY 1 1", "hmget KEY 1", "sadd KEY 1", "srem KEY 1", "scard KEY",
	"zadd KEY 1 1", "zrem KEY 1", "zcard KEY", "zcount KEY 0 1", "zscore KEY 1", "zmscore KEY 1",
	"zrange KEY 0 1", "zrevrange KEY 0 1", "zrangebyscore KEY 0 1", "zrevrangebyscore KEY 1 0", "zrevrangebylex KEY + -",
	"zremrangebyrank KEY 0 1", "zremrangebyscore KEY 0 1",
}

var (
	pubSubCommands  = []string{"publish CHANNEL 1", "subscribe CHANNEL", "pubsub|numsub CHANNEL"}
	clusterCommands = []string{"spublish CHANNEL 1", "ssubscribe CHANNEL", "pubsub|shardnumsub CHANNEL", "cluster|slots"}
)

// RequireRights says what to grant unless Redis's user may do all that a role will. Without a right to
// channels, say, a role would start and then half work. key and channel are examples of the role's own.
func (s *Store) RequireRights(ctx context.Context, key, channel string) error {
	if s.embedded != nil {
		return nil
	}
	extra := pubSubCommands
	if _, sharded := s.UniversalClient.(*redis.ClusterClient); sharded {
		extra = clusterCommands
	}
	args := []any{s.prefix, key, channel}
	for _, command := range slices.Concat(commands, extra) {
		args = append(args, command)
	}
	missing, err := s.Eval(ctx, rightsSource, nil, args...).StringSlice()
	switch {
	case redis.IsPermissionError(err):
		return errRights(err.Error(), s.prefix)
	case err != nil:
		return fmt.Errorf("cannot check the rights of Redis's user: %w", err)
	case len(missing) > 0:
		return errRights(strings.Join(missing, " "), s.prefix)
	}
	return nil
}

func errRights(missing, prefix string) error {
	return fmt.Errorf("the Redis user lacks rights (%s); grant them with ACL SETUSER NAME ~%s* &%[2]s* +@all -@dangerous +info", missing, prefix)
}
