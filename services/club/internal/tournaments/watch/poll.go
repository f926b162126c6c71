package watch

import (
	"cmp"
	"context"
	"maps"
	"slices"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/view"
)

// poll tells each stream whose tournament, or whose viewer's role in its club, has changed.
func (h *Hub) poll(ctx context.Context) error {
	groups := h.byTournament()
	tournaments, err := h.store.Tournaments(ctx, slices.Collect(maps.Keys(groups)))
	if err != nil {
		return err
	}
	var inClubs []*watcher
	for _, t := range tournaments {
		if t.ClubID != "" {
			inClubs = append(inClubs, groups[t.ID]...)
		}
	}
	roles, err := h.store.Roles(ctx, viewerIDs(inClubs))
	if err != nil {
		return err
	}
	var changed []*store.Tournament
	behind := map[string][]*watcher{}
	for _, t := range tournaments {
		for _, w := range groups[t.ID] {
			if current := roles[store.Membership{ClubID: t.ClubID, UserID: w.viewer.ID}]; current != w.viewer.Role {
				w.viewer.Role, w.version = current, -1
			}
			if w.version != t.Version {
				behind[t.ID] = append(behind[t.ID], w)
			}
		}
		if delete(groups, t.ID); len(behind[t.ID]) > 0 {
			changed = append(changed, t)
		}
	}
	for _, ofDeleted := range groups {
		for _, w := range ofDeleted {
			w.tell(nil)
		}
	}
	organisers := view.Organisers(ctx, h.env.Account, changed...)
	for _, t := range changed {
		err = cmp.Or(err, h.show(ctx, t, organisers, behind[t.ID]))
	}
	return err
}

func (h *Hub) show(ctx context.Context, t *store.Tournament, organisers map[string]*lobbyv1.Person, watchers []*watcher) error {
	entries, err := h.store.Entrants(ctx, t.ID, viewerIDs(watchers))
	if err != nil {
		return err
	}
	for _, w := range watchers {
		if w.viewer.Entry, w.version = entries[w.viewer.ID], t.Version; w.viewer.Sees(t) {
			w.tell(w.viewer.Tournament(t, organisers))
		} else {
			w.tell(nil)
		}
	}
	return nil
}

func viewerIDs(watchers []*watcher) []string {
	userIDs := make([]string, len(watchers))
	for i, w := range watchers {
		userIDs[i] = w.viewer.ID
	}
	return userIDs
}
