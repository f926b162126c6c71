package store

import (
	"context"
	"strings"
)

// News is the channel on which replicas publish topics. A topic says what has changed and never how, so
// news can be merged or repeated freely, and a slow stream has nothing to queue.
type News struct{ client }

// UserTopic is a user's seat, table, invitations, ticket or arrival.
func UserTopic(id string) string { return "user:" + id }

// RelationsTopic is a user's friends, requests, blocks or clubs.
func RelationsTopic(id string) string { return "relations:" + id }

// DepartureTopic is the end of a user's last stream in some room on some replica.
func DepartureTopic(id string) string { return "departure:" + id }

// TableTopic is any change to a table.
func TableTopic(id string) string { return "table:" + id }

// RoomTopic is who is in a room, and for a club's also the tables that it lists.
func RoomTopic(id string) string { return "room:" + id }

// NoticesTopic is a new notice.
const NoticesTopic = "notices"

// ChatTopic is a new message in a place.
func ChatTopic(p Place) string { return "chat:" + p.String() }

// Publish sends topics to every replica.
func (s News) Publish(ctx context.Context, topics ...string) error {
	return s.redis.Do(ctx, s.redis.PublishCommand(), s.keys.news(), strings.Join(topics, " ")).Err()
}

// Listen hands topics to receive until ctx ends, and calls missed whenever some may have been lost.
// Neither may block.
func (s News) Listen(ctx context.Context, receive func(topics ...string), missed func()) {
	s.redis.Listen(ctx, s.keys.news(), func(live bool) {
		if live {
			missed()
		}
	}, func(topics string) { receive(strings.Fields(topics)...) })
}
