package lobby_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func daily(date string, p person) *clusterv1.SeatPlayersRequest {
	request := round("", 0, p)
	setup := request.Setup
	request.Summon, setup.Untimed, setup.Occasion = false, true, &gamev1.Occasion{DailyDate: date}
	setup.MissingPlayer, setup.Secrecy = clusterv1.MissingPlayer_MISSING_PLAYER_IS_PLAYED_FOR, clusterv1.Secrecy_SECRECY_PLAYERS_ONLY
	return request
}

func TestTheDailyDealIsNotAPlayersOneUntimedGame(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, club := register(t, s, "ann"), organiserOf(t, s)
		screen, request := ann.watch(nil), daily("2030-01-01", ann)
		shows := func(ownID, asideID string) {
			t.Helper()
			screen.until(func() bool {
				return screen.OwnTable.Table.GetId() == ownID && screen.SetAsideTable.Table.GetId() == asideID
			})
		}
		id, _ := club.seat(request)
		shows(id, "")
		untimedID := sitAndDeal(untimed, ann)
		shows(untimedID, "")
		club.seat(request)
		shows(id, untimedID)
		refused(t, refusal.GameSetAside)(ann.Lobby.OpenTable(t.Context(), untimed))

		waitingID := ann.open(nil).Id
		shows(waitingID, untimedID)
		refused(t, refusal.AlreadySeated)(club.trySeat(request))
		refused(t, refusal.AlreadySeated)(club.trySeat(daily("2030-01-02", ann)))
		ann.ok(ann.leave(waitingID))
		ann.join(untimedID, "")
		shows(untimedID, "")
		require.Empty(t, ann.join(id, "").LeaverIds)
		shows(id, untimedID)
	})
}

func TestBeginningTheDailyDealEndsASearch(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann := s.register("ann")
		search := ann.search(nil)
		time.Sleep(time.Second)
		id, _ := s.organiser().seat(daily("2030-01-01", ann))
		found, err := search.table()
		require.NoError(t, err)
		require.Equal(t, id, found.Id)

		found, err = ann.search(&lobbyv1.QuickMatchRequest{FillWithBots: true}).table()
		require.NoError(t, err)
		require.NotEqual(t, id, found.Id, "a search that begins later goes on, as in any untimed game")
	})
}

func TestWhatBecomesOfAUserReachesTheDailyDealsThatTheySetAside(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, _ := s.three()
		club, store := s.organiser(), s.env.Redis
		setAside := func(p person) (tableIDs []string) {
			for _, date := range []string{"2030-01-01", "2030-01-02"} {
				id, _ := club.seat(daily(date, p))
				tableIDs = append(tableIDs, id)
			}
			p.open(nil)
			p.ok(store.Del(t.Context(), store.Key("{lobby}:named:"+p.ID)).Result()) // as days would
			return tableIDs
		}
		tableIDs, renamed := setAside(ann), &lobbyv1.Person{UserId: ann.ID, Name: "anna"}
		for _, banned := range []bool{false, true} {
			ann.ok(club.UpdateUser(t.Context(), &clusterv1.UpdateUserRequest{Person: renamed, Banned: banned}))
			for _, id := range tableIDs {
				require.Equal(t, "anna", s.status(id).Players[0].Name)
				require.Equal(t, banned, s.status(id).Ended)
			}
		}
		tableIDs = setAside(bob)
		bob.ok(club.FreeSeat(t.Context(), &clusterv1.FreeSeatRequest{UserId: bob.ID, Deleted: true}))
		for _, id := range tableIDs {
			require.True(t, s.status(id).Ended)
			require.Empty(t, s.status(id).Players[0].Name)
		}
		require.Zero(t, store.Exists(t.Context(), store.Key("{lobby}:dailies:"+ann.ID), store.Key("{lobby}:dailies:"+bob.ID)).Val())
	})
}
