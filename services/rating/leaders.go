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
	"github.com/corazones-online/corazones/internal/platform/refusal"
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

func (l ladder) position(p player) position { return position{Value: l.skill(p).value, UserID: p.id} }

func (l ladder) leader(rank int32, p player, user *clusterv1.User) *ratingv1.Leader {
	return &ratingv1.Leader{Rank: rank, UserId: p.id, Name: user.GetUsername(), Rating: l.skill(p).message(), Program: l.programs}
}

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
	l, known := ladders[req.GetLadder()]
	if !known {
		return nil, refusal.BadRequest.New("This server has no such ladder; leave ladder out for the people's.")
	} else if req.GetFriends() && l != peopleLadder {
		return nil, refusal.BadRequest.New("The board among friends ranks only people; leave out either friends or ladder.")
	}
	var lines []line
	if req.GetFriends() {
		lines, err = s.friendsBoard(ctx)
	} else {
		lines, err = s.board(ctx, l, after, size+1, -math.MaxFloat64)
	}
	if err != nil {
		return nil, err
	}

	resp := &ratingv1.ListLeadersResponse{Requirements: s.requirements(l)}
	if i := slices.IndexFunc(lines, func(at line) bool { return at.UserID == auth.CallerOf(ctx).UserID }); i >= 0 {
		resp.Own = lines[i].leader
	} else if !req.GetFriends() {
		if resp.Own, err = s.ownLine(ctx, l); err != nil {
			return nil, err
		}
	}
	if req.GetFriends() {
		lines = slices.DeleteFunc(lines, func(at line) bool { return at.compare(after) <= 0 })
	}
	lines, resp.NextPageToken = paging.Cut(lines, size, func(at line) position { return at.position })
	for _, at := range lines {
		resp.Leaders = append(resp.Leaders, at.leader)
	}
	return resp, nil
}

func (s *Service) ownLine(ctx context.Context, l ladder) (*ratingv1.Leader, error) {
	p, user, err := s.requestedPlayer(ctx, "")
	if err != nil {
		return nil, err
	}
	rank, err := s.rank(ctx, l, p, user)
	if rank == 0 {
		return nil, err
	}
	return l.leader(rank, p, user), nil
}

// board returns the lines of a ladder that follow a position, down to a floor: at least count
// of them if there are that many. It reads on past those whom the sweep has yet to remove.
func (s *Service) board(ctx context.Context, l ladder, after position, count int, floor float64) (lines []line, err error) {
	for read := after; len(lines) < count; {
		players, err := sqlstore.Select(ctx, s.db, (*player).columns, `
			SELECT `+playerColumns+` FROM rating_players WHERE `+l.listed+` AND (`+l.column+`, user_id) < ($1, $2) AND `+l.column+` >= $3
			ORDER BY `+l.column+` DESC, user_id DESC LIMIT $4`, read.Value, read.UserID, floor, count)
		if err != nil {
			return nil, err
		}
		last := len(players) < count
		if !last {
			read = l.position(players[count-1])
		}
		more, err := s.numberLines(ctx, l, after, slices.DeleteFunc(players, func(p player) bool { return !s.qualifies(l, p) }))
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
	slices.SortFunc(players, func(a, b player) int { return peopleLadder.position(a).compare(peopleLadder.position(b)) })
	return s.numberLines(ctx, peopleLadder, top, players)
}

// numberLines turns the players that follow a position into lines, and leaves out those whom the ladder does not admit.
func (s *Service) numberLines(ctx context.Context, l ladder, after position, players []player) (lines []line, err error) {
	users, err := s.users(ctx, idsOf(players))
	if err != nil {
		return nil, err
	}
	for _, p := range players {
		if !l.admits(p, users[p.id]) {
			continue
		}
		at := position{Value: l.skill(p).value, UserID: p.id, Line: after.Line + 1, Rank: after.Line + 1}
		if rounded(at.Value) == rounded(after.Value) {
			at.Rank = after.Rank
		}
		lines = append(lines, line{at, l.leader(at.Rank, p, users[p.id])})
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
