package lobby

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
)

const markInterval = 2 * time.Second

// storeMark keeps a copy in Redis of the database's id and generation, and shows it to account, which
// tells from it whether either store has lost data.
type storeMark struct {
	store   *store
	account clusterv1.AccountServiceClient
	// changed is set when the lobby hears of something that the database keeps, such as a game's end.
	changed atomic.Bool
}

func (m *storeMark) compare(ctx context.Context) error {
	request, copied, err := m.read(ctx)
	if err != nil {
		return err
	}
	request.Changed = m.changed.Swap(false)
	response, err := m.account.CompareStores(ctx, request)
	if status.Code(err) == codes.Unimplemented { // account has yet to be upgraded
		return nil
	} else if err != nil {
		m.changed.CompareAndSwap(false, request.Changed)
		return err
	}
	latest, key := fmt.Sprint(response.GetDatabaseId(), " ", response.GetGeneration()), m.store.keys.databaseMark()
	if latest == copied {
		return nil
	}
	return m.store.transact(redisstore.EvenIfFull(ctx), func(tx *txn) error {
		current, err := tx.get(key)
		if current == copied { // else another replica's answer may be later than ours
			tx.do("SET", key, latest)
		}
		return err
	})
}

func (m *storeMark) read(ctx context.Context) (request *clusterv1.CompareStoresRequest, copied string, err error) {
	keys, request := m.store.keys, &clusterv1.CompareStoresRequest{}
	if request.RedisId, err = m.store.redis.Identity(ctx, keys.redisID()); err != nil {
		return nil, "", err
	}
	if copied, err = m.store.lookUp(ctx, keys.databaseMark()); err != nil {
		return nil, "", err
	}
	if _, err := fmt.Sscan(copied, &request.DatabaseId, &request.Generation); err == nil {
		return request, copied, nil
	}
	live, err := m.store.redis.Exists(ctx, keys.checks(waiting), keys.checks(playing)).Result()
	request.HasTables = live > 0
	return request, copied, err
}
