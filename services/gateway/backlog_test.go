package gateway

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestStrangersBacklogsCloseNoPlayersConnection(t *testing.T) {
	t.Parallel()
	p := newPort(t, capacity{memory: mib, descriptors: 1024})
	_, player := p.dial()
	player.logIn("ana", "127.0.0.1")
	player.backlog.add(2 * mib)
	var strangers []*connection
	for range 9 {
		_, c := p.dial()
		c.backlog.add(mib)
		strangers = append(strangers, c)
	}
	require.False(t, dropped(player))
	require.True(t, dropped(strangers[0]))
}

func TestAProxysBacklogCountsOnlyIfItLasts(t *testing.T) {
	t.Parallel()
	_, proxy := newPort(t, capacity{memory: mib, descriptors: 1024}, loopback).dial()
	synctest.Test(t, func(t *testing.T) {
		for range 10 {
			proxy.backlog.add(9 * mib)
			time.Sleep(sendGrace / 3)
			proxy.backlog.add(-9 * mib)
		}
		require.False(t, dropped(proxy))

		proxy.backlog.add(9 * mib)
		time.Sleep(2 * sendGrace)
		synctest.Wait()
		require.True(t, dropped(proxy))
	})
}
