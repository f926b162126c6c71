package lobby

import (
	"context"
	"maps"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	// circleLife is how long a stream trusts a circle, in case account failed to say that it had changed.
	circleLife  = 2 * time.Minute
	circleRetry = 5 * time.Second
	usersBatch  = 500
)

// circle is a stream's copy of its user's friends and blocks.
type circle struct {
	friendIDs []string
	names     map[string]string // of friends, by id
	silenced  map[string]bool   // blocked or blocking; nil until the first load
	reload    <-chan time.Time
}

func (c *circle) known() bool { return c.silenced != nil }

// hears reports whether somebody's chat and invitations get through.
func (c *circle) hears(userID string) bool { return c.known() && !c.silenced[userID] }

// load asks account, and reports whether it answered. If not, the stream goes on with what it had, and
// reload comes soon.
func (c *circle) load(ctx context.Context, account clusterv1.AccountServiceClient, userID string) bool {
	ctx, cancel := context.WithTimeout(ctx, askTime)
	defer cancel()
	c.reload = time.After(circleRetry)
	relations, err := account.GetRelations(ctx, &clusterv1.GetRelationsRequest{UserId: userID})
	if err != nil {
		return false
	}
	names, silenced := map[string]string{}, map[string]bool{}
	for batch := range slices.Chunk(relations.FriendIds, usersBatch) {
		response, err := account.GetUsers(ctx, &clusterv1.GetUsersRequest{UserIds: batch})
		if err != nil {
			return false
		}
		for id, user := range response.Users {
			names[id] = user.Username
		}
	}
	for _, id := range slices.Concat(relations.BlockedIds, relations.BlockerIds) {
		silenced[id] = true
	}
	friendIDs := slices.SortedFunc(maps.Keys(names), func(a, b string) int { return compareNames(names[a], names[b]) })
	*c = circle{friendIDs, names, silenced, time.After(circleLife)}
	return true
}

func (w *watcher) readFriends(ctx context.Context, news *lobbyv1.View) error {
	if !w.circle.known() {
		return nil
	}
	store, ids := w.lobby.store, w.circle.friendIDs
	seen, err := store.lastSeen(ctx, ids)
	if err != nil {
		return err
	}
	tables, err := store.publicTablesOf(ctx, ids)
	if err != nil {
		return err
	}
	var online, offline []*lobbyv1.Friend
	for i, id := range ids {
		friend := &lobbyv1.Friend{UserId: id, Name: w.circle.names[id], Online: seen[i] >= store.onlineSince(), Table: tables[id]}
		if friend.Online {
			online = append(online, friend)
		} else {
			offline = append(offline, friend)
		}
	}
	news.Friends = replace(&w.shown.Friends, &lobbyv1.FriendList{Friends: append(online, offline...)})
	return nil
}

// publicTablesOf finds the public tables at which some users sit, by user id.
func (s *store) publicTablesOf(ctx context.Context, userIDs []string) (map[string]*lobbyv1.Table, error) {
	tableIDs, err := s.getEach(ctx, s.keys.seat, userIDs)
	if err != nil {
		return nil, err
	}
	tables, err := s.tables(ctx, slices.DeleteFunc(tableIDs, func(id string) bool { return id == "" }))
	views := map[string]*lobbyv1.Table{}
	for _, t := range tables {
		for _, id := range t.people() {
			if t.holds(id) && !t.Settings.GetPrivate() {
				views[id] = t.view("")
			}
		}
	}
	return views, err
}
