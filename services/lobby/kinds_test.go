package lobby_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func TestWhatAGuestMayNotDo(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, guest, notForGuests := s.register("ann"), s.guest(), refused(t, refusal.NotForGuests)
		id := ann.open(nil).Id
		notForGuests(guest.search(nil).table())
		notForGuests(guest.say("", "in the room"))
		notForGuests(guest.say(id, "as a spectator"))
		notForGuests(guest.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{RoomId: "experts"}))
		notForGuests(ann.invite(guest))
		guest.open(nil)
		notForGuests(guest.invite(ann))
	})
}

func TestOnlyItsPlayersHearAGuestAtATable(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, spectator, guest := s.register("ann"), s.register("bob"), s.guest()
		id := sitAndDeal(nil, ann, guest)
		screen := spectator.watch(&lobbyv1.WatchLobbyRequest{TableId: id})
		guest.ok(guest.say(id, "hello"))
		ann.ok(ann.say(id, "welcome"))
		screen.untilSaid("welcome")
		require.Equal(t, []string{"welcome"}, screen.said())
		require.Equal(t, []string{"hello", "welcome"}, ann.heard(id))
		require.True(t, ann.watch(nil).Chat[0].Sender.Guest)
		s.cancelGame(id)
		require.Equal(t, finished, ann.table(id).State)
		require.Equal(t, []string{"welcome"}, spectator.heard(id))
	})
}

func TestGuestsAndProgramsAreLabelledAndPlayAgain(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, guest, program := s.register("ann"), s.guest(), s.program("robot")
		ann.befriend(program)
		guestScreen, programScreen := guest.watch(nil), program.watch(nil)
		screen := ann.watch(nil)
		require.Equal(t, []string{"ann", guest.Name, "robot"}, names(screen.People.People))
		require.True(t, screen.People.People[1].Guest && screen.People.People[2].Program && screen.Friends.Friends[0].Program)

		id := sitAndDeal(nil, program, guest, ann)
		table := ann.table(id)
		require.True(t, table.AllowPrograms && table.Players[0].Program && table.Players[1].Guest)
		stream, err := ann.Table.WatchTable(t.Context(), &tablev1.WatchTableRequest{TableId: id})
		require.NoError(t, err)
		first, err := stream.Recv()
		require.NoError(t, err)
		require.True(t, first.GetSnapshot().Players[0].Program && first.GetSnapshot().Players[1].Guest)

		s.cancelGame(id)
		again, err := guest.rematch(id)
		require.NoError(t, err)
		require.True(t, again.Table.HeldSeats[0].Person.Program)
		require.True(t, programScreen.untilInvited().Sender.Guest)
		program.ok(program.rematch(id))
		ann.ok(ann.rematch(id))
		guestScreen.until(func() bool {
			return guestScreen.OwnTable.Table.GetId() == again.Table.Id && guestScreen.OwnTable.Table.State == playing
		})
	})
}

func TestAGuestPlaysBotsWithNoClock(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		guest := s.guest()
		id := sitAndDeal(untimed, guest)
		time.Sleep(11 * time.Minute)
		require.Equal(t, playing, guest.table(id).State)
	})
}

func TestAProgramSitsOnlyWhereItIsAllowed(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		program, noPrograms := s.program("robot"), refused(t, refusal.NoPrograms)
		noPrograms(program.search(nil).table())
		private := cat.open(&lobbyv1.OpenTableRequest{Private: true})
		noPrograms(program.tryJoin("", private.Code))
		noPrograms(cat.invite(program))

		id := sitAndDeal(nil, ann, bob)
		noPrograms(program.ask(id))
		s.cancelGame(id)
		again, err := ann.rematch(id)
		require.NoError(t, err)
		bob.ok(bob.rematch(id))
		s.cancelGame(again.Table.Id)
		require.True(t, ann.table(again.Table.Id).StartCancelled)
		noPrograms(program.tryJoin(again.Table.Id, ""))
		require.Equal(t, again.Table.Id, ann.table(again.Table.Id).Id, "it opened no successor")

		open := ann.open(&lobbyv1.OpenTableRequest{AllowPrograms: true})
		ann.ok(ann.invite(program))
		require.True(t, open.Rated)
		require.False(t, program.join(open.Id, "").Rated)
	})
}

func TestQuickMatchCompletesAQuietTableButNoneForGuestsOrPrograms(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		guest, host, quietHost := s.guest(), s.register("dan"), s.register("eve")
		guest.open(nil)
		host.open(&lobbyv1.OpenTableRequest{AllowPrograms: true})
		time.Sleep(time.Second) // the older tables come first
		id := quietHost.open(quiet).Id
		for _, search := range []*search{ann.search(nil), bob.search(nil), cat.search(nil)} {
			table, err := search.table()
			require.NoError(t, err)
			require.Equal(t, id, table.Id)
		}
	})
}
