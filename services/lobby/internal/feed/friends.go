package feed

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/presence"
)

const (
	// relationsLife is how long a stream trusts its copy, in case account failed to say that it had changed.
	// Each stream takes between half of it and all, so that those that opened together do not all ask together.
	relationsLife    = 6 * time.Minute
	relationsRetry   = 5 * time.Second
	relationsTimeout = 2 * time.Second
	usersBatch       = 500
)

// relations is a stream's copy of its user's account, friends and blocks.
type relations struct {
	friendIDs []string                   // in the order of their names
	users     map[string]*clusterv1.User // the user and their friends, by id
	silenced  map[string]bool            // blocked or blocking; nil until the first load
	reload    <-chan time.Time
}

func (r *relations) known() bool { return r.silenced != nil }

func (r *relations) equal(other relations) bool {
	return r.known() == other.known() && maps.Equal(r.silenced, other.silenced) &&
		maps.EqualFunc(r.users, other.users, func(a, b *clusterv1.User) bool { return proto.Equal(a, b) })
}

// hears reports whether somebody's chat and invitations get through.
func (r *relations) hears(sender *lobbyv1.Person) bool {
	return r.known() && !r.silenced[sender.GetUserId()]
}

// load asks account, and reports whether it answered. If not, the stream goes on with what it had, and
// reload comes soon.
func (r *relations) load(ctx context.Context, account clusterv1.AccountServiceClient, userID string) bool {
	ctx, cancel := context.WithTimeout(ctx, relationsTimeout)
	defer cancel()
	r.reload = time.After(relationsRetry)
	loaded, err := account.GetRelations(ctx, &clusterv1.GetRelationsRequest{UserId: userID})
	if err != nil {
		return false
	}
	users, silenced := map[string]*clusterv1.User{}, map[string]bool{}
	for batch := range slices.Chunk(append(loaded.FriendIds, userID), usersBatch) {
		response, err := account.GetUsers(ctx, &clusterv1.GetUsersRequest{UserIds: batch})
		if err != nil {
			return false
		}
		maps.Copy(users, response.Users)
	}
	for _, id := range slices.Concat(loaded.BlockedIds, loaded.BlockerIds) {
		silenced[id] = true
	}
	friendIDs := slices.DeleteFunc(loaded.FriendIds, func(id string) bool { return users[id] == nil })
	slices.SortFunc(friendIDs, func(a, b string) int { return compareNames(users[a].Username, users[b].Username) })
	*r = relations{friendIDs, users, silenced, time.After(relationsLife - rand.N(relationsLife/2))}
	return true
}

// readFriends lists the friends who are online first, and shows where a friend sits if the table is public.
func (w *watcher) readFriends(ctx context.Context, update *lobbyv1.View) error {
	if !w.relations.known() {
		return nil
	}
	lastSeen, err := w.store.Presence.LastSeen(ctx, w.relations.friendIDs)
	if err != nil {
		return err
	}
	tables, err := w.store.Tables.OfUsers(ctx, w.relations.friendIDs)
	publicTables := map[string]*lobbyv1.Table{} // by user id
	for _, t := range tables {
		for _, id := range t.People() {
			if t.Holds(id) && !t.Settings.GetPrivate() {
				publicTables[id] = t.View("")
			}
		}
	}
	var online, offline []*lobbyv1.Friend
	since := presence.OnlineSince(w.store.Now())
	for _, id := range w.relations.friendIDs {
		user := w.relations.users[id]
		friend := &lobbyv1.Friend{UserId: id, Name: user.Username, Program: user.Program, Online: !lastSeen[id].Before(since), Table: publicTables[id]}
		if friend.Online {
			online = append(online, friend)
		} else {
			offline = append(offline, friend)
		}
	}
	update.Friends = replace(&w.shown.Friends, &lobbyv1.FriendList{Friends: append(online, offline...)})
	return err
}
