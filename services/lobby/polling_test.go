package lobby_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// commandCount counts the Redis commands that name something.
type commandCount struct {
	killSwitch
	naming atomic.Pointer[string]
	count  atomic.Int64
}

func (c *commandCount) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		if name := c.naming.Load(); name != nil && strings.Contains(fmt.Sprint(command.Args()), *name) {
			c.count.Add(1)
		}
		return next(ctx, command)
	}
}

func TestAStreamAtItsOwnGameWaitsToBeToldOfTables(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, _ := s.three()
		id := sitAndDeal(untimed, ann)
		screen := ann.watch(&lobbyv1.WatchLobbyRequest{TableId: id, WithoutRoom: true})
		time.Sleep(time.Second)
		s.reads.naming.Store(new("invited:" + ann.ID))
		time.Sleep(time.Minute)
		require.Zero(t, s.reads.count.Load())

		bob.open(nil)
		bob.ok(bob.invite(ann))
		screen.untilInvited()
		require.Positive(t, s.reads.count.Load())
		s.cancelGame(id)
		screen.until(func() bool { return screen.OwnTable.GetTable().GetState() != lobbyv1.TableState_TABLE_STATE_PLAYING })
	})
}
