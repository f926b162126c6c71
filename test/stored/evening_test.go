package stored_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/tools/verify"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// Four more people have walked out of a rated game. Now two of them have paused a game, in which the third has
// been given a seat, for which she has set an untimed game aside.
var eveningNames = []string{"first", "second", "late", "fourth"}

// evening is the part of a note about what needs format 2 of the stored messages.
type evening struct {
	CutShortTable string `json:"cut_short_table"`
	PausedTable   string `json:"paused_table"`
	UntimedTable  string `json:"untimed_table"`
}

func populateEvening(t *testing.T, server *apptest.Server) *evening {
	ctx, players, known := t.Context(), apptest.Players(t, server.GRPC, eveningNames...), &evening{}
	host, late := players[0], players[2]

	known.CutShortTable = apptest.Sit(t, nil, players...)
	apptest.PlayToHand(t, 2, known.CutShortTable, players...)
	for _, p := range players {
		_, err := p.Lobby.LeaveTable(ctx, &lobbyv1.LeaveTableRequest{TableId: known.CutShortTable})
		require.NoError(t, err)
	}
	host.Game(t, known.CutShortTable)

	known.UntimedTable = apptest.Sit(t, &lobbyv1.OpenTableRequest{Untimed: true}, late)
	apptest.PlayToHand(t, 1, known.UntimedTable, late)
	_, err := late.Table.GetHint(ctx, &tablev1.GetHintRequest{TableId: known.UntimedTable})
	require.NoError(t, err)

	known.PausedTable = apptest.Sit(t, nil, players[:2]...)
	apptest.PlayToHand(t, 1, known.PausedTable, players[:2]...)
	_, err = host.Table.Pause(ctx, &tablev1.PauseRequest{TableId: known.PausedTable})
	require.NoError(t, err)
	_, err = late.Lobby.AskForSeat(ctx, &lobbyv1.AskForSeatRequest{TableId: known.PausedTable})
	require.NoError(t, err)
	_, err = host.Lobby.GiveSeat(ctx, &lobbyv1.GiveSeatRequest{TableId: known.PausedTable, UserId: late.ID})
	require.NoError(t, err)
	return known
}

func (known *evening) goOn(t *testing.T, server *apptest.Server) {
	ctx, players := t.Context(), logIn(t, server, eveningNames)
	host, late := players[0], players[2]

	cutShort := host.Game(t, known.CutShortTable)
	require.NoError(t, verify.Check(cutShort))
	require.Equal(t, gamev1.StopCause_STOP_CAUSE_LEFT, cutShort.GetStop().GetCause())
	require.Len(t, cutShort.GetRatingChanges(), 4)

	_, err := host.Table.Resume(ctx, &tablev1.ResumeRequest{TableId: known.PausedTable})
	require.NoError(t, err)
	apptest.Finish(t, known.PausedTable, players[:3]...)
	require.Equal(t, late.ID, host.Game(t, known.PausedTable).GetSubstitutions()[0].GetPlayer().GetUserId())

	require.Equal(t, known.UntimedTable, lobby(t, late).GetSetAsideTable().GetTable().GetId())
	_, err = late.Lobby.JoinTable(ctx, &lobbyv1.JoinTableRequest{TableId: known.UntimedTable})
	require.NoError(t, err)
	apptest.Finish(t, known.UntimedTable, late)
	require.True(t, late.Game(t, known.UntimedTable).GetHinted())
}
