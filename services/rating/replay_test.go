package rating_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/tools/verify"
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
}
