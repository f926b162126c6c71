package match

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/hub"
	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
	"github.com/corazones-online/corazones/services/lobby/internal/tables"
)

const (
	// A stream renews its ticket and reports progress at each renewInterval.
	renewInterval = 2 * time.Second
	// stepTimeout bounds each step of a stream, as the server bounds a unary call.
	stepTimeout = 10 * time.Second
	// newcomerRating stands in if the rating service has not answered within ratingTimeout.
	newcomerRating = 1500
	ratingTimeout  = 2 * time.Second
	// maxFriendsShown bounds the friends that a search's progress names.
	maxFriendsShown = 20
)

// What a search follows.
const (
	partSeat hub.Parts = 1 << iota
	partRelations
)

// Searches serves this replica's QuickMatch streams.
type Searches struct {
	Store    *store.Store
	Seats    tables.Seats
	Hub      *hub.Hub
	Presence *presence.Tracker
	Account  clusterv1.AccountServiceClient
	Rating   clusterv1.RatingServiceClient
	BotWait  time.Duration
	Waits    prometheus.Observer // of each search that ends with a table, in seconds
}

// search is one stream. A user's streams share one ticket, and all end with the same table.
type search struct {
	*Searches
	ticket    ticket
	began     time.Time // before this stream, if it continues a search
	friendIDs []string
	changed   bool // the ticket differs from what this stream last stored
}

// Search keeps a person in the queue and sends their progress, until they have a table or ctx ends. bots
// is the level that they will settle for, if any.
func (s *Searches) Search(ctx context.Context, person *lobbyv1.Person, bots gamev1.BotLevel, send func(*lobbyv1.QuickMatchResponse) error) error {
	follower := s.Hub.NewFollower()
	follower.Follow(map[string]hub.Parts{store.UserTopic(person.UserId): partSeat, store.RelationsTopic(person.UserId): partRelations})
	defer follower.Follow(nil)
	search, err := s.begin(ctx, person, bots)
	if err != nil {
		return err
	}
	visit := store.VisitOf(person, "")
	defer s.Presence.Depart(ctx, visit)
	if err := s.Presence.Arrive(ctx, visit); err != nil {
		return err
	}
	defer func() { s.Store.Queue.Withdraw(ctx, search.ticket.MatchTicket, search.waited()) }()
	renewal := time.NewTicker(renewInterval)
	defer renewal.Stop()
	for stale, report := partRelations, true; ; {
		response, err := search.step(ctx, stale|follower.Take())
		if err != nil {
			return err
		}
		if seated := response.GetTable() != nil; seated || report {
			if err := send(response); err != nil || seated {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-renewal.C:
			stale, report = 0, true
		case <-follower.Wake:
			stale, report = 0, false
		}
	}
}

// begin makes a search, which continues the user's last one if that is recent. Only time spent in the queue
// carries over, so nobody gains a place, a range or the end of a penalty by staying away.
func (s *Searches) begin(ctx context.Context, person *lobbyv1.Person, bots gamev1.BotLevel) (*search, error) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	if own, err := s.Seats.Current(ctx, person.UserId); err != nil {
		return nil, err
	} else if own != nil && !own.Untimed() {
		return nil, seating.AlreadySeated(own.Id)
	}
	walkouts, err := s.Store.Queue.Walkouts(ctx, person.UserId)
	if err != nil {
		return nil, err
	}
	penalty := walkoutPenalty(walkouts)
	queued, waited, err := s.Store.Queue.LastSearch(ctx, person.UserId)
	if err != nil {
		return nil, err
	}
	now := s.Store.Now()
	if queued != nil { // another tab is searching, or the end of the last stream has not been noticed yet
		waited = max(0, ticket{queued}.waited(now)+penalty)
	}
	began, rating := now.Add(-waited), ratingsOf(ctx, s.Rating, person.UserId)[person.UserId]
	t := &storedv1.MatchTicket{Person: person, Rating: rating, ReadyTime: began.Add(penalty).UnixMilli(), BotLevel: bots}
	return &search{Searches: s, ticket: ticket{t}, began: began, changed: true}, nil
}

// ratingsOf returns the ratings by which some users are matched.
func ratingsOf(ctx context.Context, service clusterv1.RatingServiceClient, userIDs ...string) map[string]float64 {
	ctx, cancel := context.WithTimeout(ctx, ratingTimeout)
	defer cancel()
	response, err := service.GetRatings(ctx, &clusterv1.GetRatingsRequest{UserIds: userIDs})
	ratings := map[string]float64{}
	for _, id := range userIDs {
		if ratings[id] = response.GetRatings()[id].GetValue(); err != nil {
			ratings[id] = newcomerRating
		}
	}
	return ratings
}

func (s *search) waited() time.Duration { return max(0, s.Store.Now().Sub(s.began)) }

// step keeps the search going, and returns its table or its progress.
func (s *search) step(ctx context.Context, stale hub.Parts) (*lobbyv1.QuickMatchResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	userID := s.ticket.userID()
	if stale&partRelations != 0 {
		relations, err := s.Account.GetRelations(ctx, &clusterv1.GetRelationsRequest{UserId: userID})
		if err != nil {
			return nil, err
		}
		s.friendIDs = relations.FriendIds
		if avoid := slices.Concat(relations.FriendIds, relations.BlockedIds); !slices.Equal(avoid, s.ticket.AvoidIds) {
			s.ticket.AvoidIds, s.changed = avoid, true
		}
	}
	tableID, err := s.Store.Queue.Renew(ctx, s.ticket.MatchTicket, s.changed, s.waited())
	if err != nil {
		return nil, err
	}
	s.changed = false
	if tableID == "" {
		progress, err := s.progress(ctx)
		return &lobbyv1.QuickMatchResponse{Content: &lobbyv1.QuickMatchResponse_Progress{Progress: progress}}, err
	}
	t, err := s.Store.Tables.Get(ctx, tableID)
	if t == nil {
		return nil, cmp.Or(err, seating.AlreadySeated(tableID))
	}
	t = s.Seats.Games.Refresh(ctx, t)
	s.Waits.Observe(s.waited().Seconds())
	return &lobbyv1.QuickMatchResponse{Content: &lobbyv1.QuickMatchResponse_Table{Table: t.View(userID)}, Seat: t.SeatOf(userID)}, nil
}

func (s *search) progress(ctx context.Context) (*lobbyv1.MatchProgress, error) {
	count, err := s.Store.Queue.Len(ctx)
	if err != nil {
		return nil, err
	}
	now := s.Store.Now()
	progress := &lobbyv1.MatchProgress{
		Waited: durationpb.New(s.waited()), SearchingCount: int32(max(count, 1)), RatingRange: int32(s.ticket.ratingRange(now)),
	}
	// A clock that is set back by a moment is no penalty.
	if penalty := -s.ticket.waited(now); penalty > time.Second {
		progress.Penalty = durationpb.New(penalty)
	}
	if s.ticket.takesBots() {
		progress.BotsIn = durationpb.New(max(0, s.BotWait-s.ticket.waited(now)))
	}
	progress.Friends, err = s.searchingFriends(ctx)
	return progress, err
}

func (s *search) searchingFriends(ctx context.Context) (friends []*lobbyv1.Person, err error) {
	queued, err := s.Store.Queue.Among(ctx, s.friendIDs)
	if err != nil {
		return nil, err
	}
	tickets, err := s.Store.Queue.Tickets(ctx, queued[:min(len(queued), maxFriendsShown)])
	for _, t := range tickets {
		friends = append(friends, t.Person)
	}
	return friends, err
}
