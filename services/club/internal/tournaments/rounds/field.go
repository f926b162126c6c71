package rounds

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/users"
	"github.com/corazones-online/corazones/services/club/internal/formats"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

// field is what the other roles say of a tournament's people before a round. If a role is down it has nothing from
// that one, and the round goes on without.
type field struct {
	// gone has those who are deleted or banned.
	gone map[string]bool
	// ratings are read for the first round alone.
	ratings map[string]*clusterv1.Rating
	// organisers are read for a series that is to go on.
	organisers []string
}

func (d *Driver) survey(ctx context.Context, t *store.Tournament) (f field, err error) {
	active, err := d.store.EntrantIDs(ctx, t.ID, formats.Active)
	if err != nil {
		return f, err
	}
	if t.State == store.Open {
		f.ratings, f.organisers = d.ratings(ctx, active), []string{t.OrganiserID}
	}
	if t.State == store.Open && t.ClubID != "" {
		if f.organisers, err = d.store.Members(ctx, t.ClubID, members.Organiser); err != nil {
			return f, err
		}
	}
	asked := slices.Concat(active, f.organisers)
	f.gone = map[string]bool{}
	if found, err := d.findUsers(ctx, asked); err == nil {
		for _, id := range asked {
			f.gone[id] = isGone(found[id])
		}
	}
	return f, nil
}

func isGone(user *clusterv1.User) bool { return user == nil || user.GetBanned() }

func (d *Driver) findUsers(ctx context.Context, userIDs []string) (map[string]*clusterv1.User, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return users.Find(ctx, d.env.Account, userIDs...)
}

// ratings returns nil if rating is down.
func (d *Driver) ratings(ctx context.Context, userIDs []string) map[string]*clusterv1.Rating {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	ratings := map[string]*clusterv1.Rating{}
	for batch := range slices.Chunk(userIDs, users.BatchSize) {
		found, err := d.env.Rating.GetRatings(ctx, &clusterv1.GetRatingsRequest{UserIds: batch})
		if err != nil {
			d.env.Log.Warn("a tournament is seeded in the order of its entries, since rating does not answer", "error", err)
			return nil
		}
		maps.Copy(ratings, found.GetRatings())
	}
	return ratings
}

// roll is a tournament's entrants as a round is about to start.
type roll struct {
	active []*store.Entrant // by seed
	cuts   [][]byte
}

// callRoll withdraws the entrants who can no longer play.
func (f field) callRoll(ctx context.Context, tx store.Tx, t *store.Tournament) (r roll, err error) {
	inClub := map[string]bool{}
	if t.ClubID != "" {
		memberIDs, err := tx.Members(ctx, t.ClubID, members.Member)
		if err != nil {
			return r, err
		}
		for _, id := range memberIDs {
			inClub[id] = true
		}
	}
	all, err := tx.AllEntrants(ctx, t.ID)
	for _, e := range all {
		if e.State == formats.Active && (f.gone[e.ID] || t.ClubID != "" && !inClub[e.ID]) {
			if err := tx.Withdraw(ctx, t, e); err != nil {
				return r, err
			}
		}
		if e.State == formats.Active {
			r.active = append(r.active, e)
		}
		if len(e.Cut) > 0 {
			r.cuts = append(r.cuts, e.Cut)
		}
	}
	slices.SortFunc(r.cuts, bytes.Compare)
	return r, err
}

// seed deals the entrants' seeds out again, the first to the highest rating. Equals keep the order of their entries.
func (f field) seed(entrants []*store.Entrant) {
	seeds := make([]int, len(entrants))
	for i, e := range entrants {
		seeds[i] = e.Seed
	}
	slices.SortStableFunc(entrants, func(a, b *store.Entrant) int {
		return cmp.Compare(f.ratings[b.ID].GetValue(), f.ratings[a.ID].GetValue())
	})
	for i, e := range entrants {
		e.Seed = seeds[i]
	}
}
