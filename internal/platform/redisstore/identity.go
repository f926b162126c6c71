package redisstore

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/corazones-online/corazones/internal/platform/ids"
)

// clusterParts is enough keys for each shard of a usual Cluster to have one.
const clusterParts = 32

// Identity returns a random name that stays the same until Redis, or a shard of it, loses its data. It is
// kept in keys that start with stem, which must have no hash tag.
func (s *Store) Identity(ctx context.Context, stem string) (string, error) {
	parts := 1
	if _, sharded := s.UniversalClient.(*redis.ClusterClient); sharded {
		parts = clusterParts
	}
	whole := sha256.New()
	for i := range parts {
		part, err := s.GetOrSet(ctx, stem+strconv.Itoa(i), ids.New())
		if err != nil {
			return "", err
		}
		whole.Write([]byte(part))
	}
	return hex.EncodeToString(whole.Sum(nil)[:16]), nil
}
