package rating

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// position is a line's place on a board. As a page token, it lets the next page go on counting.
type position struct {
	Value  float64
	UserID string
	Line   int32 // from 1
	Rank   int32
}

// top is the position above the first line.
var top = position{Value: math.MaxFloat64}

func (p player) position() position { return position{Value: p.main.value, UserID: p.id} }

func (p position) compare(other position) int {
	return cmp.Or(cmp.Compare(other.Value, p.Value), cmp.Compare(other.UserID, p.UserID))
}

type line struct {
	position
	leader *ratingv1.Leader
}

// ListLeaders implements the call of that name.
func (s *Service) ListLeaders(ctx context.Context, req *ratingv1.ListLeadersRequest) (*ratingv1.ListLeadersResponse, error) {
	after := top
	size, err := paging.Read(req, &after)
	if err != nil {
		return nil, err
	}
	var lines []line
	if req.GetFriends() {
		lines, err = s.friendsBoard(ctx)
	} else {
		lines, err = s.board(ctx, after, size+1, -math.MaxFloat64)
	}
	if err != nil {
		return nil, err
	}

	resp := &ratingv1.ListLeadersResponse{Requirements: &ratingv1.Requirements{
		Games: s.options.LeaderboardGames, Opponents: s.options.LeaderboardOpponents, ActiveDays: s.options.LeaderboardDays,
	}}
	if i := slices.IndexFunc(lines, func(l line) bool { return l.UserID == auth.CallerOf(ctx).UserID }); i >= 0 {
		resp.Own = lines[i].leader
	} else if !req.GetFriends() {
		if resp.Own, err = s.ownLine(ctx); err != nil {
			return nil, err
		}
	}
	if req.GetFriends() {
		lines = slices.DeleteFunc(lines, func(l line) bool { return l.compare(after) <= 0 })
	}
	lines, resp.NextPageToken = paging.Cut(lines, size, func(l line) position { return l.position })
	for _, l := range lines {
		resp.Leaders = append(resp.Leaders, l.leader)
	}
	return resp, nil
}

func (s *Service) ownLine(ctx context.Context) (*ratingv1.Leader, error) {
	p, user, err := s.requestedPlayer(ctx, "")
	if err != nil {
		return nil, err
	}
	rank, err := s.rank(ctx, p, user)
	if rank == 0 {
		return nil, err
	}
	return &ratingv1.Leader{Rank: rank, UserId: p.id, Name: user.GetUsername(), Rating: p.main.message()}, nil
}

// board returns the lines of everybody's board that follow a position, down to a floor: at least count
// of them if there are that many. It reads on past those whom the sweep has yet to remove.
func (s *Service) board(ctx context.Context, after position, count int, floor float64) (lines []line, err error) {
	for read := after; len(lines) < count; {
		players, err := sqlstore.Select(ctx, s.db, (*player).columns, `
			SELECT `+playerColumns+` FROM rating_players WHERE listed AND (value, user_id) < ($1, $2) AND value >= $3
			ORDER BY value DESC, user_id DESC LIMIT $4`, read.Value, read.UserID, floor, count)
		if err != nil {
			return nil, err
		}
		last := len(players) < count
		if !last {
			read = players[count-1].position()
		}
		more, err := s.numberLines(ctx, after, slices.DeleteFunc(players, func(p player) bool { return !s.qualifies(p) }))
		if err != nil {
			return nil, err
		}
		if lines = append(lines, more...); last {
			break
		} else if len(more) > 0 {
			after = more[len(more)-1].position
		}
	}
	return lines, nil
}

// friendsBoard returns the whole board of the caller and their friends, whom account keeps few.
func (s *Service) friendsBoard(ctx context.Context) ([]line, error) {
	callerID := auth.CallerOf(ctx).UserID
	relations, err := s.account.GetRelations(ctx, &clusterv1.GetRelationsRequest{UserId: callerID})
	if err != nil {
		return nil, fmt.Errorf("ask account for friends: %w", err)
	}
	players, err := s.players(ctx, append(relations.GetFriendIds(), callerID))
	if err != nil {
		return nil, err
	}
	players = slices.DeleteFunc(players, func(p player) bool { return p.countedGames() == 0 })
	slices.SortFunc(players, func(a, b player) int { return a.position().compare(b.position()) })
	return s.numberLines(ctx, top, players)
}

// numberLines turns the players that follow a position into lines, and leaves out the deleted and the banned.
func (s *Service) numberLines(ctx context.Context, after position, players []player) (lines []line, err error) {
	users, err := s.users(ctx, idsOf(players))
	if err != nil {
		return nil, err
	}
	for _, p := range players {
		if !mayBeListed(users[p.id]) {
			continue
		}
		at := position{Value: p.main.value, UserID: p.id, Line: after.Line + 1, Rank: after.Line + 1}
		if rounded(at.Value) == rounded(after.Value) {
			at.Rank = after.Rank
		}
		lines = append(lines, line{at, &ratingv1.Leader{Rank: at.Rank, UserId: p.id, Name: users[p.id].GetUsername(), Rating: p.main.message()}})
		after = at
	}
	return lines, nil
}

func idsOf(players []player) []string {
	userIDs := make([]string, len(players))
	for i, p := range players {
		userIDs[i] = p.id
	}
	return userIDs
}
