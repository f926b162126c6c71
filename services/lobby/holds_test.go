package lobby_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func (s *screen) holds() []*lobbyv1.HeldSeat { return s.OwnTable.GetTable().GetHeldSeats() }

func (s *screen) untilDeclined(name string) {
	s.t.Helper()
	s.until(func() bool {
		return slices.ContainsFunc(s.holds(), func(h *lobbyv1.HeldSeat) bool {
			return h.Person.Name == name && h.State == lobbyv1.HoldState_HOLD_STATE_DECLINED
		})
	})
}

func TestAHoldIsShownUntilItIsDeclinedOrLapses(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		id, screen := ann.open(nil).Id, ann.watch(nil)
		ann.ok(ann.addBot(id))
		ann.ok(ann.addBot(id))
		ann.ok(ann.invite(bob))
		refused(t, refusal.TableFull)(cat.tryJoin(id, ""))
		require.Empty(t, cat.listed())
		bob.decline(id)
		screen.untilDeclined("bob")
		require.Len(t, cat.listed(), 1)

		time.Sleep(3 * time.Second) // out of step with the table's regular checks
		bob.block(ann)
		ann.ok(ann.invite(bob))
		invited := time.Now()
		screen.until(func() bool { return screen.OwnTable.Table.HeldCount == 1 && screen.Tables.WaitingCount == 0 })
		screen.until(func() bool { return len(screen.holds()) == 0 && screen.Tables.WaitingCount == 1 })
		require.WithinRange(t, time.Now(), invited.Add(2*time.Minute), invited.Add(2*time.Minute+3*time.Second))
	})
}

func TestARematchIsToldOfAPlayerWhoSitsDownElsewhere(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		id, screen := sitAndDeal(nil, ann, bob, cat), ann.watch(nil)
		s.cancelGame(id)
		ann.ok(ann.rematch(id))
		time.Sleep(5 * time.Second)
		bob.open(nil)
		left := time.Now()
		screen.untilDeclined("bob")
		require.Less(t, time.Since(left), 4*time.Second)
		require.EqualValues(t, 1, screen.OwnTable.Table.HeldCount)
	})
}

func TestPresenceSaysWhoCanAnswer(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, _ := s.three()
		ann.open(nil)
		requirePresence := func(want lobbyv1.Presence) {
			t.Helper()
			invited, err := ann.invite(bob)
			require.NoError(t, err)
			asked, err := ann.Lobby.GetPresence(t.Context(), &lobbyv1.GetPresenceRequest{UserId: bob.ID})
			require.NoError(t, err)
			require.Equal(t, []lobbyv1.Presence{want, want}, []lobbyv1.Presence{invited.Presence, asked.Presence})
		}
		requirePresence(lobbyv1.Presence_PRESENCE_OFFLINE)
		bob.watch(nil)
		requirePresence(lobbyv1.Presence_PRESENCE_ONLINE)
		apptest.Sit(t, untimed, bob.Player)
		requirePresence(lobbyv1.Presence_PRESENCE_ONLINE)
		apptest.Sit(t, nil, bob.Player)
		requirePresence(lobbyv1.Presence_PRESENCE_PLAYING)
		bob.block(ann)
		requirePresence(lobbyv1.Presence_PRESENCE_PLAYING)

		refused(t, refusal.BadRequest)(ann.Lobby.GetPresence(t.Context(), &lobbyv1.GetPresenceRequest{}))
		refused(t, refusal.NoSuchUser)(ann.Lobby.GetPresence(t.Context(), &lobbyv1.GetPresenceRequest{UserId: ids.New()}))
	})
}

func TestChangingTablesNeverLeavesNeitherSeat(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		people := crowd(t, 5, s)
		host, guests := people[0], people[1:]
		id := host.open(nil).Id
		host.ok(host.addBot(id))
		var own []string
		for _, guest := range guests {
			own = append(own, guest.open(nil).Id)
		}
		move := func(p person, tableID string) (*lobbyv1.JoinTableResponse, error) {
			return p.Lobby.JoinTable(t.Context(), &lobbyv1.JoinTableRequest{TableId: tableID, LeaveWaitingTable: true})
		}
		refused(t, refusal.AlreadySeated)(guests[0].tryJoin(id, ""))
		guests[0].ok(move(guests[0], own[0]))

		var stayed string
		for i, err := range together(len(guests), func(i int) error {
			_, err := move(guests[i], id)
			return err
		}) {
			if err == nil {
				require.Equal(t, id, guests[i].table("").Id)
				refused(t, refusal.NoSuchTable)(host.get(own[i], ""))
			} else {
				apptest.Refused(t, err, refusal.TableFull)
				stayed = guests[i].table("").Id
				require.Equal(t, own[i], stayed)
			}
		}
		refused(t, refusal.AlreadySeated)(move(host, stayed)) // a game in play is never left in passing
	})
}

func TestAHostsBlockKeepsSomebodyOutWithoutSayingSo(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		dan := s.register("dan")
		_, full := bob.tryJoin(apptest.Sit(t, nil, dan.Player), "")
		apptest.Refused(t, full, refusal.TableFull)
		asIfFull := func(_ any, err error) {
			t.Helper()
			require.EqualError(t, err, full.Error())
		}

		played := sitAndDeal(nil, ann, bob, cat)
		s.cancelGame(played)
		cancelled := apptest.Sit(t, nil, ann.Player, bob.Player)
		s.cancelGame(cancelled)
		ann.block(bob)
		asIfFull(bob.tryJoin(cancelled, ""))
		asIfFull(bob.rematch(cancelled))

		ann.ok(ann.rematch(played))
		require.EqualValues(t, 1, ann.table("").HeldCount, "only Cat is waited for")
		asIfFull(bob.rematch(played))
		asIfFull(bob.tryJoin(ann.table("").Id, ""))
		ann.ok(ann.leave(ann.table("").Id))

		private := ann.open(&lobbyv1.OpenTableRequest{Private: true})
		asIfFull(bob.tryJoin("", private.Code))
		cat.join("", private.Code)
		cat.ok(cat.invite(bob))
		asIfFull(bob.tryJoin(private.Id, ""))
		ann.ok(ann.leave(private.Id))
		bob.join(private.Id, "")
	})
}
