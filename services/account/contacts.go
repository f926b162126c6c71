package account

import (
	"context"
	"database/sql"
	"errors"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	maxFriends  = 500 // with outgoing requests, so that the other side can always accept one
	maxIncoming = 200
	maxBlocked  = 500
	// Nothing bounds how many people block one user. Those past this still have the block in their own list.
	maxBlockersListed = 10_000
)

func (s publicAPI) AddFriend(ctx context.Context, request *accountv1.AddFriendRequest) (*accountv1.AddFriendResponse, error) {
	if err := s.refuseGuests(ctx, request.GetUserId()); err != nil {
		return nil, err
	}
	p, err := s.changeRelation(ctx, request.GetUserId(), pair.add)
	return &accountv1.AddFriendResponse{Relation: p.mine}, err
}

func (s publicAPI) RemoveFriend(ctx context.Context, request *accountv1.RemoveFriendRequest) (*accountv1.RemoveFriendResponse, error) {
	_, err := s.changeRelation(ctx, request.GetUserId(), pair.remove)
	return &accountv1.RemoveFriendResponse{}, err
}

func (s publicAPI) BlockUser(ctx context.Context, request *accountv1.BlockUserRequest) (*accountv1.BlockUserResponse, error) {
	_, err := s.changeRelation(ctx, request.GetUserId(), pair.block)
	return &accountv1.BlockUserResponse{}, err
}

func (s publicAPI) UnblockUser(ctx context.Context, request *accountv1.UnblockUserRequest) (*accountv1.UnblockUserResponse, error) {
	_, err := s.changeRelation(ctx, request.GetUserId(), pair.unblock)
	return &accountv1.UnblockUserResponse{}, err
}

func (s *Service) changeRelation(ctx context.Context, them string, change func(pair) (pair, error)) (after pair, err error) {
	me := auth.CallerOf(ctx).UserID
	switch {
	case !ids.Valid(them):
		return after, errNoSuchUser
	case them == me:
		return after, refusal.BadRequest.New("That is your own id; give another user's.")
	}
	var before pair
	err = s.db.Transact(ctx, func(tx *sql.Tx) (err error) {
		if before, err = s.lockPair(ctx, tx, me, them); err != nil {
			return err
		}
		if after, err = change(before); err != nil || after == before {
			return err
		}
		if err := s.checkContactLimits(ctx, tx, me, them, after); err != nil {
			return err
		}
		if err := writeRelation(ctx, tx, me, them, after.mine); err != nil {
			return err
		}
		return writeRelation(ctx, tx, them, me, after.theirs)
	})
	if err == nil && after != before {
		s.notifyLobby(ctx, me, them)
	}
	return after, err
}

func (s *Service) lockPair(ctx context.Context, tx *sql.Tx, me, them string) (p pair, err error) {
	// In order, so that two people who add each other at once cannot deadlock.
	for _, id := range []string{min(me, them), max(me, them)} {
		if _, err := s.lockUser(ctx, tx, id); err != nil {
			return p, err
		}
	}
	if p.mine, err = readRelation(ctx, tx, me, them); err != nil {
		return p, err
	}
	p.theirs, err = readRelation(ctx, tx, them, me)
	return p, err
}

// checkContactLimits refuses a new relation that would pass a limit.
func (s *Service) checkContactLimits(ctx context.Context, tx *sql.Tx, me, them string, next pair) error {
	room := func(userID string, most int, advice string, relations ...int64) error {
		var count int
		list, args := sqlstore.In(relations, userID)
		err := tx.QueryRowContext(ctx, `SELECT COUNT(*) FROM contacts WHERE user_id = $1 AND relation IN `+list, args...).Scan(&count)
		if count >= most {
			return refusal.TooManyContacts.New(advice, most)
		}
		return err
	}
	switch next.mine {
	case blocked:
		return room(me, maxBlocked, "You block %d users, which is the most; unblock one first.", int64(blocked))
	case friend, outgoing:
		err := room(me, maxFriends, "You have %d friends and open requests, which is the most; remove one first.", int64(friend), int64(outgoing))
		if err != nil || next.mine == friend {
			return err
		}
		if err := room(them, maxIncoming, "This user has %d requests to answer; try later, or let them ask you.", int64(incoming)); err != nil {
			return err
		}
		return s.limiter.Pay(ctx, tx, friendRequests.Of(me))
	default:
		return nil
	}
}

func readRelation(ctx context.Context, q sqlstore.Querier, userID, otherID string) (relation accountv1.Relation, err error) {
	err = q.QueryRowContext(ctx, `SELECT relation FROM contacts WHERE user_id = $1 AND other_id = $2`, userID, otherID).Scan(&relation)
	if errors.Is(err, sql.ErrNoRows) {
		return stranger, nil
	}
	return relation, err
}

func writeRelation(ctx context.Context, tx *sql.Tx, userID, otherID string, relation accountv1.Relation) (err error) {
	if relation == stranger {
		_, err = tx.ExecContext(ctx, `DELETE FROM contacts WHERE user_id = $1 AND other_id = $2`, userID, otherID)
		return err
	}
	_, err = tx.ExecContext(ctx, `
		INSERT INTO contacts (user_id, other_id, relation) VALUES ($1, $2, $3)
		ON CONFLICT (user_id, other_id) DO UPDATE SET relation = $3`, userID, otherID, int64(relation))
	return err
}

type contact struct {
	user
	relation accountv1.Relation
}

func (s publicAPI) ListContacts(ctx context.Context, request *accountv1.ListContactsRequest) (*accountv1.ListContactsResponse, error) {
	var after string
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	wanted := request.GetRelation()
	if _, known := accountv1.Relation_name[int32(wanted)]; !known {
		return nil, refusal.BadRequest.New("There is no relation %d; leave it out to list every contact.", wanted)
	}
	contacts, err := sqlstore.Select(ctx, s.db, func(c *contact) []any { return append(c.columns(), &c.relation) }, `
		SELECT `+userColumns+`, relation FROM contacts JOIN users ON id = other_id
		WHERE user_id = $1 AND (relation = $2 OR $2 = 0) AND name_key >= $3 ORDER BY name_key LIMIT $4`,
		auth.CallerOf(ctx).UserID, int64(wanted), []byte(after+"\x00"), size+1)
	if err != nil {
		return nil, err
	}
	contacts, next := paging.Cut(contacts, size, func(c contact) string { return string(c.nameKey) })
	response := &accountv1.ListContactsResponse{NextPageToken: next}
	for _, c := range contacts {
		response.Contacts = append(response.Contacts, &accountv1.Contact{User: c.public(), Relation: c.relation})
	}
	return response, nil
}

func (s clusterAPI) GetRelations(ctx context.Context, request *clusterv1.GetRelationsRequest) (*clusterv1.GetRelationsResponse, error) {
	response := &clusterv1.GetRelationsResponse{}
	id := request.GetUserId()
	if !ids.Valid(id) {
		return response, nil
	}
	contacts, err := sqlstore.Select(ctx, s.db, func(c *contact) []any { return []any{&c.id, &c.relation} },
		`SELECT other_id, relation FROM contacts WHERE user_id = $1`, id)
	if err != nil {
		return nil, err
	}
	for _, c := range contacts {
		switch c.relation {
		case friend:
			response.FriendIds = append(response.FriendIds, c.id)
		case blocked:
			response.BlockedIds = append(response.BlockedIds, c.id)
		}
	}
	response.BlockerIds, err = sqlstore.Strings(ctx, s.db,
		`SELECT user_id FROM contacts WHERE other_id = $1 AND relation = $2 LIMIT $3`, id, int64(blocked), maxBlockersListed)
	return response, err
}
