package rating_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// rated returns the result of a rated game that has just ended, with its players in their finishing order.
func rated(userIDs ...string) *clusterv1.GameResult {
	result := &clusterv1.GameResult{
		TableId: ids.New(), Reason: gamev1.EndReason_END_REASON_FINISHED, Rated: true,
		StartTime: timestamppb.New(time.Now().Add(-time.Minute)), EndTime: timestamppb.Now(),
	}
	for i, id := range userIDs {
		seat := gamev1.Seat(i + 1)
		result.Players = append(result.Players, &gamev1.Player{Seat: seat, UserId: id})
		result.Standings = append(result.Standings, &gamev1.Standing{Seat: seat, Total: int32(10 + 14*i), Place: int32(i + 1)})
	}
	return result
}

// practice returns the result of a game in which south takes a place among three bots.
func practice(userID string, level gamev1.BotLevel, place int32) *clusterv1.GameResult {
	result := rated("", "", userID, "")
	result.Rated, result.Practice = false, true
	for _, seat := range []int{0, 1, 3} {
		result.Players[seat].BotLevel, result.Players[seat].Name = level, "Some Bot"
	}
	result.Standings[2].Place, result.Standings[place-1].Place = place, 3
	return result
}

func ago(result *clusterv1.GameResult, age time.Duration) *clusterv1.GameResult {
	result.EndTime = timestamppb.New(time.Now().Add(-age))
	return result
}

func strangers(userID string) []string { return []string{userID, ids.New(), ids.New(), ids.New()} }

const password = "queen of spades"

// club is a running server and its members, with the calls that clients and other roles make of it.
type club struct {
	ratingv1.RatingServiceClient
	t        testing.TB
	accounts accountv1.AccountServiceClient
	cluster  clusterv1.RatingServiceClient
	operator clusterv1.AccountServiceClient
	ids      []string
	as       []context.Context // for each member, a context with their token
}

// join registers members named member0, member1 and so on.
func join(t testing.TB, server *apptest.Server, members int) *club {
	conn := apptest.Dial(t, server.GRPC)
	c := &club{
		RatingServiceClient: ratingv1.NewRatingServiceClient(conn), t: t, accounts: accountv1.NewAccountServiceClient(conn),
		cluster:  clusterv1.NewRatingServiceClient(server.Operator(t, "rating")),
		operator: clusterv1.NewAccountServiceClient(server.Operator(t, "account")),
	}
	for i := range members {
		member, err := c.accounts.Register(t.Context(), &accountv1.RegisterRequest{Username: fmt.Sprint("member", i), Password: password})
		require.NoError(t, err)
		c.ids = append(c.ids, member.GetUser().GetId())
		c.as = append(c.as, metadata.AppendToOutgoingContext(t.Context(), "authorization", "Bearer "+member.GetSession().GetAccessToken()))
	}
	return c
}

func (c *club) send(result *clusterv1.GameResult) error {
	_, err := c.cluster.RecordGame(c.t.Context(), &clusterv1.RecordGameRequest{Result: result})
	return err
}

// record stores a result, and returns its table's id.
func (c *club) record(result *clusterv1.GameResult) string {
	c.t.Helper()
	require.NoError(c.t, c.send(result))
	return result.GetTableId()
}

func (c *club) game(viewer int, tableID string) *ratingv1.Game {
	c.t.Helper()
	found, err := c.GetGame(c.as[viewer], &ratingv1.GetGameRequest{TableId: tableID})
	require.NoError(c.t, err)
	return found.GetGame()
}

func (c *club) rating(member int) *ratingv1.GetRatingResponse {
	c.t.Helper()
	found, err := c.GetRating(c.as[member], &ratingv1.GetRatingRequest{})
	require.NoError(c.t, err)
	return found
}

func (c *club) profile(viewer, member int) *ratingv1.Profile {
	c.t.Helper()
	found, err := c.GetProfile(c.as[viewer], &ratingv1.GetProfileRequest{UserId: c.ids[member]})
	require.NoError(c.t, err)
	return found.GetProfile()
}
