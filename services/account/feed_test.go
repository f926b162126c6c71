package account

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/auth"
)

func TestFeedSendsALongHistoryInParts(t *testing.T) {
	t.Parallel()
	feed := newTrustFeed()
	ended := make([]string, maxEndedPerMessage+1)
	for i := range ended {
		ended[i] = strconv.Itoa(i)
	}
	feed.addEnded(ended)
	feed.addEnded(ended[:10])
	first, position, more := feed.since(0)
	require.Equal(t, ended[:maxEndedPerMessage], first.GetEndedSessionIds())
	<-more
	second, _, _ := feed.since(position)
	require.Equal(t, ended[maxEndedPerMessage:], second.GetEndedSessionIds())
}

func TestFeedForgetsAfterAnHour(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		feed := newTrustFeed()
		feed.addEnded([]string{"old", "older"})
		_, position, changed := feed.since(0)
		time.Sleep(auth.EndedSessionMemory + time.Second)
		feed.addEnded([]string{"new"})
		<-changed
		for _, from := range []int{0, position} {
			update, _, _ := feed.since(from)
			require.Equal(t, []string{"new"}, update.GetEndedSessionIds())
		}
		require.Len(t, feed.addTimes, 1)
	})
}
