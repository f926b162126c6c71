package store

import (
	"context"
	"fmt"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

// Marks is Redis's random name, and its copy of the database's id and generation. From the two, account
// can tell whether either store has lost data.
type Marks struct{ client }

// Exchange shows the marks to compare, and keeps the database's id and generation from its answer.
func (s Marks) Exchange(ctx context.Context, compare func(*clusterv1.CompareStoresRequest) (*clusterv1.CompareStoresResponse, error)) error {
	redisID, err := s.redis.Identity(ctx, s.keys.redisID())
	if err != nil {
		return err
	}
	key, request := s.keys.databaseMark(), &clusterv1.CompareStoresRequest{RedisId: redisID}
	copied, err := s.get(ctx, key)
	if err != nil {
		return err
	}
	if _, unmarked := fmt.Sscan(copied, &request.DatabaseId, &request.Generation); unmarked != nil {
		live, err := s.redis.Exists(ctx, s.keys.checks(KindWaiting), s.keys.checks(KindPlaying), s.keys.checks(KindUntimed)).Result()
		if err != nil {
			return err
		}
		request.HasTables = live > 0
	}
	response, err := compare(request)
	latest := fmt.Sprint(response.GetDatabaseId(), " ", response.GetGeneration())
	if err != nil || latest == copied {
		return err
	}
	return s.transact(EvenIfFull(ctx), func(tx *Tx) error {
		if tx.read(key) == copied { // else another replica's answer may be later than ours
			tx.write("SET", key, latest)
		}
		return nil
	})
}
