package setup_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/setup"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

// table keeps what it was sent, and with which version. StartGame has none.
type table struct {
	clusterv1.TableServiceClient
	version uint32
	setup   *clusterv1.GameSetup
}

func (t *table) StartGame(_ context.Context, r *clusterv1.StartGameRequest, _ ...grpc.CallOption) (*clusterv1.StartGameResponse, error) {
	t.setup = r.GetSetup()
	return nil, nil
}

func (t *table) SubmitSetup(_ context.Context, r *clusterv1.SubmitSetupRequest, _ ...grpc.CallOption) (*clusterv1.SubmitSetupResponse, error) {
	t.version, t.setup = r.GetVersion(), r.GetSetup()
	return nil, nil
}

func TestOnlyWhatTheFirstReleaseWouldPlayTheSameGoesByItsCall(t *testing.T) {
	const (
		cancels, playedFor       = clusterv1.MissingPlayer_MISSING_PLAYER_CANCELS, clusterv1.MissingPlayer_MISSING_PLAYER_IS_PLAYED_FOR
		unrated, rated, practice = clusterv1.Stakes_STAKES_UNRATED, clusterv1.Stakes_STAKES_RATED, clusterv1.Stakes_STAKES_PRACTICE
	)
	both := []string{"lobby", "rating"}
	for _, c := range []struct {
		people          int
		missing         clusterv1.MissingPlayer
		stakes          clusterv1.Stakes
		told            []string
		first, rateable bool
	}{
		{4, cancels, rated, both, true, true},
		{4, cancels, rated, []string{"rating", "lobby"}, true, true},
		{4, cancels, unrated, both, true, false},
		{2, cancels, unrated, both, true, false},
		{1, playedFor, practice, both, true, true},
		{1, playedFor, unrated, both, true, false},
		{4, playedFor, rated, both, false, false},
		{1, cancels, practice, both, false, false},
		{4, cancels, unrated, []string{"lobby"}, false, false},
		{4, cancels, unrated, []string{"club", "lobby", "rating"}, false, false},
	} {
		stated := &clusterv1.GameSetup{TableId: "id", Code: "code", MissingPlayer: c.missing, Stakes: c.stakes, ToldRoles: c.told}
		for i := range c.people {
			stated.Players = append(stated.Players, &gamev1.Player{UserId: fmt.Sprint(i)})
		}
		var got table
		_, err := setup.Submit(t.Context(), &got, stated)
		require.NoError(t, err)
		if c.first {
			require.Zero(t, got.version, c)
			require.EqualValues(t, 1, format.Of(got.setup), c)
			stated.ToldRoles = both
		} else {
			require.EqualValues(t, 2, got.version, c)
		}
		require.Equal(t, c.rateable, got.setup.GetRateable(), c)
		require.True(t, proto.Equal(stated, setup.Expand(got.setup)), c)
	}
}
