package match

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const (
	// A round considers the newest of the waiting tables, which are those that the lobby stream shows.
	vacancyBatch = 30
	// vacancyTimeout keeps a slow account service from holding up the rest of a round.
	vacancyTimeout = 3 * time.Second
)

// completeTables seats searchers at the waiting tables that they can fill, the oldest table first, and returns
// the rest of the queue.
func (m Matcher) completeTables(ctx context.Context, queue []ticket) ([]ticket, error) {
	if len(queue) == 0 {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, vacancyTimeout)
	defer cancel()
	vacancies, err := m.vacancies(ctx, len(queue))
	if err != nil {
		return queue, err
	}
	for _, v := range vacancies {
		// Account is asked only about a table that could be completed but for its people's friends and blocks.
		if v.choose(queue, m.Store.Now(), m.BotWait) == nil {
			continue
		}
		if err := m.readRestrictions(ctx, v); err != nil {
			return queue, err
		}
		if group := v.choose(queue, m.Store.Now(), m.BotWait); group != nil {
			if queue, err = without(queue, group), m.complete(ctx, v, group); err != nil {
				return queue, err
			}
		}
	}
	return queue, nil
}

// vacancies lists the tables that take searchers, need no more than there are, and whose people are all online.
func (m Matcher) vacancies(ctx context.Context, searchers int) (vacancies []vacancy, err error) {
	positions, err := m.Store.Listings.After(ctx, m.Settings.RoomId, store.Position{}, vacancyBatch)
	if err != nil {
		return nil, err
	}
	tables, err := m.Store.Listings.Tables(ctx, positions)
	tables = slices.DeleteFunc(tables, func(t *seating.Table) bool { return !takesSearchers(t, m.Settings) || t.FreeSeats() > searchers })
	if len(tables) == 0 {
		return nil, err
	}
	var userIDs []string
	for _, t := range tables {
		userIDs = append(userIDs, t.People()...)
	}
	lastSeen, err := m.Store.Presence.LastSeen(ctx, userIDs)
	if err != nil {
		return nil, err
	}
	ratings, since := ratingsOf(ctx, m.Rating, userIDs...), presence.OnlineSince(m.Store.Now())
	for _, t := range slices.Backward(tables) {
		if slices.ContainsFunc(t.People(), func(id string) bool { return !t.SeenSince(id, lastSeen, since) }) {
			continue
		}
		v := vacancy{Table: t}
		for _, id := range t.People() {
			v.seated = append(v.seated, ticket{&storedv1.MatchTicket{
				Person: &lobbyv1.Person{UserId: id}, Rating: ratings[id], ReadyTime: t.SitTimes[id] + settleTime.Milliseconds(),
			}})
		}
		vacancies = append(vacancies, v)
	}
	return vacancies, nil
}

// readRestrictions adds to the tickets of a table's people whom they avoid, and their penalties.
func (m Matcher) readRestrictions(ctx context.Context, v vacancy) error {
	for _, t := range v.seated {
		walkouts, err := m.Store.Queue.Walkouts(ctx, t.userID())
		if err != nil {
			return err
		}
		relations, err := m.Account.GetRelations(ctx, &clusterv1.GetRelationsRequest{UserId: t.userID()})
		if err != nil {
			return err
		}
		t.ReadyTime += walkoutPenalty(walkouts).Milliseconds()
		t.AvoidIds = slices.Concat(relations.FriendIds, relations.BlockedIds)
	}
	return nil
}

// complete seats all of a group or none of it, in seats drawn by lot. So the game has started before the table's
// people know whom they play.
func (m Matcher) complete(ctx context.Context, v vacancy, group []ticket) error {
	_, err := m.Store.Tables.Change(ctx, v.Id, func(tx *store.Tx, t *seating.Table) error {
		if !proto.Equal(t.LobbyTable, v.LobbyTable) {
			return errWithdrawn
		}
		for _, lot := range rand.Perm(len(group)) {
			if !tx.HasTicket(group[lot].MatchTicket) {
				return errWithdrawn
			}
			if err := t.Join(group[lot].Person, seating.NoSeat, tx.Now()); err != nil {
				return err
			}
		}
		return nil
	})
	if errors.Is(err, errWithdrawn) || errors.Is(err, store.ErrStopped) {
		return nil
	}
	return err
}
