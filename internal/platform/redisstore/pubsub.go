package redisstore

import (
	"context"
	"errors"
	"net"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// After this much silence a subscription is pinged, and after as much again it is rebuilt.
	quietLimit   = 2 * time.Second
	rebuildPause = 100 * time.Millisecond
)

// PublishCommand is what a script calls to reach Listen. In a Cluster it is the sharded form, so a
// channel must have the hash tag of the script's keys.
func (s *Store) PublishCommand() string {
	if _, sharded := s.UniversalClient.(*redis.ClusterClient); sharded {
		return "SPUBLISH"
	}
	return "PUBLISH"
}

// Listen hands each message of a channel to receive until ctx ends, and rebuilds the subscription when
// it breaks. Messages are lost meanwhile, so it calls subscribed with false at each break, and with true
// at each confirmation, the first included: that is the moment to read what may have been missed. Neither
// function may block or call Redis, since the embedded store waits for its subscribers.
func (s *Store) Listen(ctx context.Context, channel string, subscribed func(live bool), receive func(payload string)) {
	subscribe := s.Subscribe
	cluster, sharded := s.UniversalClient.(*redis.ClusterClient)
	if sharded {
		subscribe = cluster.SSubscribe
	}
	for {
		// A Cluster's demoted primary keeps its subscribers, where no script counts them.
		node := s.primaryOf(ctx, channel)
		misplaced := func() bool { return s.primaryOf(ctx, channel) != node }
		listen(ctx, subscribe(ctx, channel), misplaced, subscribed, receive)
		if ctx.Err() != nil {
			return
		}
		subscribed(false)
		time.Sleep(rebuildPause)
		if sharded {
			cluster.ReloadState(ctx)
		}
	}
}

// listen reads the subscription itself, because PubSub.Channel drops messages and hides reconnections.
func listen(ctx context.Context, subscription *redis.PubSub, misplaced func() bool, subscribed func(bool), receive func(string)) {
	end := func() { _ = subscription.Close() }
	defer end()
	defer context.AfterFunc(ctx, end)()
	for mayPing := false; !misplaced(); {
		reply, err := subscription.ReceiveTimeout(ctx, quietLimit)
		if err != nil {
			failure, ok := errors.AsType[net.Error](err)
			if !mayPing || !ok || !failure.Timeout() || subscription.Ping(ctx) != nil {
				return
			}
			mayPing = false
			continue
		}
		mayPing = true
		switch reply := reply.(type) {
		case *redis.Message:
			receive(reply.Payload)
		case *redis.Subscription:
			if reply.Count == 0 { // the channel's slot has moved to another node
				return
			}
			subscribed(true)
		}
	}
}
