package rating_test

import (
	"context"
	"log/slog"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/services/rating"
)

// directory stands in for account where a test needs more users than it can afford to register, or an
// outage. It knows every id.
type directory struct {
	clusterv1.AccountServiceClient
	banned sync.Map
	down   bool
}

func (d *directory) GetUsers(_ context.Context, req *clusterv1.GetUsersRequest, _ ...grpc.CallOption) (*clusterv1.GetUsersResponse, error) {
	if d.down {
		return nil, refusal.Unavailable.New("Account is down.")
	}
	users := map[string]*clusterv1.User{}
	for _, id := range req.GetUserIds() {
		_, banned := d.banned.Load(id)
		users[id] = &clusterv1.User{Username: "user-" + id, Banned: banned}
	}
	return &clusterv1.GetUsersResponse{Users: users}, nil
}

// alone is the rating service without the other roles, and with its workers not running.
type alone struct {
	*rating.Service
	cluster clusterv1.RatingServiceServer
}

func (a *alone) RegisterService(_ *grpc.ServiceDesc, server any) {
	if cluster, ok := server.(clusterv1.RatingServiceServer); ok {
		a.cluster = cluster
	}
}

func openAlone(t *testing.T, db *sqlstore.DB, account *directory, games int32) *alone {
	t.Helper()
	service, err := rating.New(t.Context(),
		role.Env{Log: slog.New(slog.DiscardHandler), Metrics: prometheus.NewRegistry(), SQL: db, Account: account},
		rating.Options{LeaderboardGames: games, LeaderboardOpponents: 3, LeaderboardDays: 30})
	require.NoError(t, err)
	a := &alone{Service: service}
	service.Register(a, a)
	return a
}

func (a *alone) runChores(t *testing.T) {
	var workers sync.WaitGroup
	workers.Go(func() { a.Run(t.Context()) })
	t.Cleanup(workers.Wait)
}

func (a *alone) record(t *testing.T, result *clusterv1.GameResult) {
	t.Helper()
	_, err := a.cluster.RecordGame(t.Context(), &clusterv1.RecordGameRequest{Result: result})
	require.NoError(t, err)
}

// board reads every page of the leaderboard.
func (a *alone) board(t *testing.T, pageSize int32) (board []*ratingv1.Leader) {
	t.Helper()
	ctx := auth.WithCaller(t.Context(), auth.Caller{UserID: ids.New()})
	for req := (&ratingv1.ListLeadersRequest{PageSize: pageSize}); ; {
		page, err := a.ListLeaders(ctx, req)
		require.NoError(t, err)
		board = append(board, page.GetLeaders()...)
		if req.PageToken = page.GetNextPageToken(); req.GetPageToken() == "" {
			return board
		}
		require.Len(t, page.GetLeaders(), int(pageSize))
	}
}

// ownRanksAgree reports whether a sample of the players are told the rank that their line shows.
func (a *alone) ownRanksAgree(t *testing.T, board []*ratingv1.Leader) bool {
	t.Helper()
	for i := 0; i < len(board); i += 9 {
		own, err := a.GetRating(t.Context(), &ratingv1.GetRatingRequest{UserId: board[i].GetUserId()})
		require.NoError(t, err)
		if own.GetRank() != board[i].GetRank() {
			return false
		}
	}
	return true
}

func requireRanked(t *testing.T, board []*ratingv1.Leader) {
	t.Helper()
	seen := map[string]bool{}
	for i, leader := range board {
		above := 0
		for _, other := range board {
			if math.Round(other.GetRating().GetValue()) > math.Round(leader.GetRating().GetValue()) {
				above++
			}
		}
		require.EqualValues(t, above+1, leader.GetRank())
		require.LessOrEqual(t, leader.GetRating().GetValue(), board[max(i-1, 0)].GetRating().GetValue())
		seen[leader.GetUserId()] = true
	}
	require.Len(t, seen, len(board))
}

func TestRanksOfACrowd(t *testing.T) {
	t.Parallel()
	storetest.EachSQL(t, func(t *testing.T, db *sqlstore.DB) {
		account := new(directory)
		service := openAlone(t, db, account, 1)
		crowd := make([]string, 160)
		for i := range crowd {
			crowd[i] = ids.New()
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 2 {
			random.Shuffle(len(crowd), func(i, j int) { crowd[i], crowd[j] = crowd[j], crowd[i] })
			for table := range slices.Chunk(crowd, 4) {
				service.record(t, rated(table...))
			}
		}
		board := service.board(t, 7)
		require.Len(t, board, len(crowd))
		requireRanked(t, board)
		require.True(t, service.ownRanksAgree(t, board), "before any rankCounts")

		// Whole pages of cheats are passed over before the sweep has seen them.
		for _, cheat := range board[2:22] {
			account.banned.Store(cheat.GetUserId(), true)
		}
		board = service.board(t, 7)
		require.Len(t, board, len(crowd)-20)
		requireRanked(t, board)
		require.True(t, service.ownRanksAgree(t, board[:90]), "the top of the board is live")

		service.runChores(t)
		fresh := openAlone(t, db, account, 1)
		for deadline := time.Now().Add(apptest.Patience); !fresh.ownRanksAgree(t, board); time.Sleep(100 * time.Millisecond) {
			require.True(t, time.Now().Before(deadline), "the sweep never removed the banned")
		}
		require.NoError(t, fresh.CountRanks(t.Context()))
		require.True(t, fresh.ownRanksAgree(t, board), "from the counts")
	})
}

func TestLoweringTheRequirementsListsThoseWhoNowQualify(t *testing.T) {
	t.Parallel()
	storetest.EachSQL(t, func(t *testing.T, db *sqlstore.DB) {
		strict := openAlone(t, db, new(directory), 2)
		strict.record(t, rated(ids.New(), ids.New(), ids.New(), ids.New()))
		require.Empty(t, strict.board(t, 10))

		lenient := openAlone(t, db, new(directory), 1)
		lenient.runChores(t)
		require.Eventually(t, func() bool { return len(lenient.board(t, 10)) == 4 }, apptest.Patience, 50*time.Millisecond)
		require.Empty(t, strict.board(t, 10))
	})
}

func TestGamesAreRatedWhileAccountIsDown(t *testing.T) {
	t.Parallel()
	storetest.EachSQL(t, func(t *testing.T, db *sqlstore.DB) {
		service, winner := openAlone(t, db, &directory{down: true}, 1), ids.New()
		service.record(t, rated(winner, ids.New(), ids.New(), ids.New()))
		found, err := service.cluster.GetRatings(t.Context(), &clusterv1.GetRatingsRequest{UserIds: []string{winner}})
		require.NoError(t, err)
		require.InDelta(t, 1581.934676, found.GetRatings()[winner].GetValue(), 1e-6)

		// An outage is not taken for a deleted account.
		_, err = service.GetRating(t.Context(), &ratingv1.GetRatingRequest{UserId: winner})
		apptest.Refused(t, err, refusal.Unavailable)
	})
}
