package redisstore_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

func TestListenHearsWhatIsPublishedAfterItsConfirmation(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		heard := make(chan string, 8)
		var listening sync.WaitGroup
		t.Cleanup(listening.Wait)
		listening.Go(func() {
			store.Listen(t.Context(), store.Key("news"), func(live bool) { heard <- fmt.Sprint("live: ", live) }, func(payload string) { heard <- payload })
		})
		require.Equal(t, "live: true", <-heard)
		require.NoError(t, store.Do(t.Context(), store.PublishCommand(), store.Key("news"), "\x00\xff").Err())
		require.Equal(t, "\x00\xff", <-heard)
	})
}
