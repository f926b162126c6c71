package lobby

import (
	"context"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	// A stream renews its ticket and reports progress at each renewInterval. If its replica dies, the
	// ticket is gone within ticketLife.
	renewInterval = 2 * time.Second
	ticketLife    = 7 * time.Second

	// newcomerRating stands in while the rating service is down.
	newcomerRating = 1500
)

// search is one QuickMatch stream. A user's streams share one ticket, and all end with the same table.
type search struct {
	lobby  *Service
	ticket ticket
	began  int64 // by the store's clock; before this stream, if it continues a search
}

func (q *search) waited() time.Duration {
	return time.Duration(max(0, q.lobby.store.now()-q.began)) * time.Millisecond
}

// QuickMatch searches for a table for as long as the stream is open.
func (s *Service) QuickMatch(request *lobbyv1.QuickMatchRequest, stream grpc.ServerStreamingServer[lobbyv1.QuickMatchResponse]) (err error) {
	ctx := stream.Context()
	caller := auth.CallerOf(ctx)
	level, err := readBotLevel(request.BotLevel)
	if err != nil {
		return err
	}
	if !request.FillWithBots {
		level = gamev1.BotLevel_BOT_LEVEL_UNSPECIFIED
	}
	if err := s.spend(ctx, searchLimit, caller.UserID, 1); err != nil {
		return err
	}
	defer func() { s.refundOutage(ctx, searchLimit, caller.UserID, err) }()
	follower := s.hub.newFollower()
	follower.follow(map[string]parts{userTopic(caller.UserID): partTables, relationsTopic(caller.UserID): partRelations})
	defer follower.follow(nil)
	search, err := s.newSearch(ctx, caller, level)
	if err != nil {
		return err
	}
	defer s.presence.depart(ctx, visitBy(caller, ""))
	if err := s.presence.arrive(ctx, visitBy(caller, "")); err != nil {
		return err
	}
	defer search.withdraw(ctx)
	renewal := time.NewTicker(s.store.span(renewInterval))
	defer renewal.Stop()
	for stale, report := partRelations, true; ; {
		response, err := search.step(ctx, stale|follower.take())
		if err != nil {
			return err
		}
		if seated := response.GetTable() != nil; seated || report {
			if err := stream.Send(response); err != nil || seated {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-renewal.C:
			stale, report = 0, true
		case <-follower.wake:
			stale, report = 0, false
		}
	}
}

func (s *Service) newSearch(ctx context.Context, caller auth.Caller, bots gamev1.BotLevel) (*search, error) {
	ctx, cancel := context.WithTimeout(ctx, readTime)
	defer cancel()
	if own, err := s.currentTable(ctx, caller.UserID); err != nil {
		return nil, err
	} else if own != nil {
		return nil, alreadySeated(own.Id)
	}
	penalty, err := s.store.penalty(ctx, caller.UserID)
	if err != nil {
		return nil, err
	}
	began, err := s.store.searchStart(ctx, caller.UserID, penalty)
	if err != nil {
		return nil, err
	}
	t := &storedv1.MatchTicket{Version: formatVersion, Person: personFor(caller), ReadyTime: began + penalty.Milliseconds(), BotLevel: bots}
	brief, cancel := context.WithTimeout(ctx, askTime)
	defer cancel()
	if t.Rating, err = s.ratingOf(brief, caller.UserID); err != nil {
		t.Rating = newcomerRating
	}
	return &search{lobby: s, ticket: ticket{MatchTicket: t}, began: began}, nil
}

// step keeps the search going, and returns its table or its progress.
func (q *search) step(ctx context.Context, stale parts) (*lobbyv1.QuickMatchResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, readTime)
	defer cancel()
	s, userID := q.lobby, q.ticket.userID()
	previous := q.ticket.stored
	if stale&partRelations != 0 {
		relations, err := s.env.Account.GetRelations(ctx, &clusterv1.GetRelationsRequest{UserId: userID})
		if err != nil {
			return nil, err
		}
		q.ticket.AvoidIds = slices.Concat(relations.FriendIds, relations.BlockedIds)
		q.ticket.stored = encode(q.ticket.MatchTicket)
	}
	tableID, err := q.renew(ctx, q.ticket.stored != previous)
	if err != nil {
		return nil, err
	}
	if tableID == "" {
		progress, err := q.progress(ctx)
		return &lobbyv1.QuickMatchResponse{Content: &lobbyv1.QuickMatchResponse_Progress{Progress: progress}}, err
	}
	t, err := s.store.table(ctx, tableID)
	if err != nil {
		return nil, err
	} else if t == nil {
		return nil, alreadySeated(tableID)
	}
	t = s.freshen(ctx, t)
	s.metrics.matchWait.Observe(q.waited().Seconds())
	return &lobbyv1.QuickMatchResponse{Content: &lobbyv1.QuickMatchResponse_Table{Table: t.view(userID)}, Seat: t.seatOf(userID)}, nil
}

// renew keeps a ticket in the queue, unless the user has a seat: then it returns their table's id.
func (q *search) renew(ctx context.Context, changed bool) (tableID string, err error) {
	store, userID := q.lobby.store, q.ticket.userID()
	err = store.transact(ctx, func(tx *txn) (err error) {
		if tableID, err = tx.get(store.keys.seat(userID)); err != nil || tableID != "" {
			return err
		}
		key := store.keys.ticket(userID)
		stored, err := tx.get(key)
		if err == nil {
			err = decode(stored, &storedv1.MatchTicket{})
		}
		if err != nil {
			return err
		}
		if stored == "" || changed {
			tx.do("SET", key, q.ticket.stored)
		}
		tx.expire(key, ticketLife)
		tx.do("ZADD", store.keys.queue(), q.ticket.ReadyTime, userID)
		tx.noteWaited(userID, q.waited()) // in case this replica dies before it can withdraw
		return tx.allowNewGame()
	})
	return tableID, err
}

// withdraw takes the search out of the queue. Any other stream of the user's hears of it, and puts its own
// ticket in.
func (q *search) withdraw(ctx context.Context) {
	ctx, cancel := parting(ctx)
	defer cancel()
	store, userID := q.lobby.store, q.ticket.userID()
	_ = store.transact(ctx, func(tx *txn) error {
		stored, err := tx.get(store.keys.ticket(userID))
		if stored != "" && stored == q.ticket.stored {
			tx.dropTicket(userID)
			tx.noteWaited(userID, q.waited())
			tx.announce(userTopic(userID))
		}
		return err
	})
}

func (q *search) progress(ctx context.Context) (*lobbyv1.MatchProgress, error) {
	store := q.lobby.store
	count, err := store.redis.ZCard(ctx, store.keys.queue()).Result()
	now := store.now()
	progress := &lobbyv1.MatchProgress{
		Waited: durationpb.New(q.waited()), SearchingCount: int32(max(count, 1)), RatingRange: int32(q.ticket.ratingRange(now)),
	}
	// A clock that is set back by a moment is no penalty.
	if penalty := -q.ticket.waited(now); penalty > store.span(time.Second) {
		progress.Penalty = durationpb.New(penalty)
	}
	if q.ticket.takesBots() {
		progress.BotsIn = durationpb.New(max(0, q.lobby.botWait-q.ticket.waited(now)))
	}
	return progress, err
}
