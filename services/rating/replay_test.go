package rating_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/tools/verify"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func TestAGameAsTheTableReportsItIsRatedAndHolds(t *testing.T) {
	t.Parallel()
	ana := apptest.Register(t, apptest.Start(t).GRPC, "ana")
	tableID := apptest.Sit(t, nil, ana)
	apptest.Finish(t, tableID, ana)

	game := ana.Game(t, tableID)
	require.NoError(t, verify.Check(game))
	require.True(t, game.GetPractice())
	require.Len(t, game.GetRatingChanges(), 1)

	exported, err := export(t.Context(), ana.Rating, &ratingv1.ExportGamesRequest{})
	require.NoError(t, err)
	require.Len(t, exported, 1)
	read, err := verify.Read(strings.NewReader(protojson.Format(exported[0])))
	require.NoError(t, err)
	require.NoError(t, verify.Check(read))
}
