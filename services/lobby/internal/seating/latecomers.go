package seating

import (
	"cmp"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	// requestLife is how long a request for a seat waits for the host, and how long their refusal stands.
	requestLife = 5 * time.Minute
	// maxOpenRequests bounds the requests that a host has to answer.
	maxOpenRequests = 8
)

var errNoSeatToGive = refusal.CannotGiveSeat.New(
	"Only a game in play that has a host and a clock and moves no rating takes latecomers, and only in the seat of a bot or of a leaver.")

// AskForSeat puts a latecomer's request to the host, or renews it. If the host blocks them, only they see it,
// and it lapses like any other that gets no answer.
func (t *Table) AskForSeat(person *lobbyv1.Person, hostBlocks []string, now time.Time) error {
	t.Lapse(now)
	id, request := person.UserId, t.request(person.UserId)
	switch {
	case !t.Live():
		return ErrNoSuchTable
	case t.Bars(id), t.keepsOut(person):
		return t.CheckWelcome(person, nil)
	case t.State == Playing && t.Keeps(id), request.GetRefused():
		return nil
	case !t.takesLatecomers():
		return errNoSeatToGive
	case slices.Contains(t.LeftIds, id) || slices.Contains(t.ReplacedIds, id):
		return refusal.CannotGiveSeat.New("You have left this game, and cannot come back to it.")
	case request == nil && len(t.SeatRequests)-t.closedRequests() >= maxOpenRequests:
		return refusal.CannotGiveSeat.New("%d people are asking for a seat here already; try again later.", maxOpenRequests)
	case request == nil:
		if t.closedRequests() >= maxRemembered {
			t.dropRequest(t.SeatRequests[slices.IndexFunc(t.SeatRequests, closed)].Person.GetUserId())
		}
		request = &storedv1.LatecomerRequest{Person: person}
		t.SeatRequests = append(t.SeatRequests, request)
	}
	request.Hidden, request.ExpireTime = slices.Contains(hostBlocks, id), now.Add(requestLife).UnixMilli()
	return nil
}

// RefuseSeat turns a latecomer down for the host. Asking again changes nothing until the refusal lapses.
func (t *Table) RefuseSeat(hostID, userID string, now time.Time) error {
	if err := t.checkHost(hostID); err != nil {
		return err
	}
	if request := t.request(userID); request != nil && !request.Refused {
		request.Refused, request.ExpireTime = true, now.Add(requestLife).UnixMilli()
	}
	return nil
}

// PromiseSeat is the first step of giving a latecomer a seat: from now they can sit nowhere else. The game then
// confirms the seat (Adopt) or refuses it (BreakPromise).
func (t *Table) PromiseSeat(hostID, userID string, seat gamev1.Seat, hostBlocks []string, now time.Time) error {
	t.Lapse(now)
	if err := t.checkHost(hostID); err != nil || t.Keeps(userID) {
		return err
	}
	request, open := t.request(userID), t.seatsToGive()
	switch {
	case !t.takesLatecomers():
		return errNoSeatToGive
	case request == nil || request.Hidden:
		return refusal.CannotGiveSeat.New("This user is not asking for a seat; choose one of the table's seat_requests.")
	case slices.Contains(hostBlocks, userID):
		return refusal.CannotGiveSeat.New("You block this user; unblock them first.")
	case seat != NoSeat && !slices.Contains(open, seat):
		return refusal.CannotGiveSeat.New("That seat is somebody's; choose a bot's or a leaver's, or leave the seat out.")
	}
	t.dropRequest(userID)
	t.noteSitTime(userID, now)
	t.Promised = append(t.Promised, PlayerOf(request.Person, cmp.Or(seat, open[0])))
	return nil
}

// BreakPromise frees a latecomer whom the game would not seat.
func (t *Table) BreakPromise(userID string) {
	if t.promises(userID) {
		t.Promised = slices.DeleteFunc(t.Promised, func(p *gamev1.Player) bool { return p.UserId == userID })
		delete(t.SitTimes, userID)
	}
}

func (t *Table) promises(userID string) bool {
	return slices.ContainsFunc(t.Promised, func(p *gamev1.Player) bool { return p.UserId == userID })
}

func (t *Table) hadLatecomers() bool { return t.SeatChanges > 0 }

func (t *Table) takesLatecomers() bool {
	unrated := t.stakes() == clusterv1.Stakes_STAKES_UNRATED
	return t.State == Playing && t.Arranged == nil && unrated && !t.Untimed() && len(t.seatsToGive()) > 0
}

// seatsToGive lists the seats of leavers and then those of bots, but for any that is promised.
func (t *Table) seatsToGive() []gamev1.Seat {
	var leavers, bots []gamev1.Seat
	for _, player := range t.Players {
		switch {
		case slices.ContainsFunc(t.Promised, func(p *gamev1.Player) bool { return p.Seat == player.Seat }):
		case player.UserId == "":
			bots = append(bots, player.Seat)
		case !t.HasPlayer(player.UserId):
			leavers = append(leavers, player.Seat)
		}
	}
	return append(leavers, bots...)
}

// request returns a user's request for a seat, or nil.
func (t *Table) request(userID string) *storedv1.LatecomerRequest {
	for _, request := range t.SeatRequests {
		if request.Person.GetUserId() == userID {
			return request
		}
	}
	return nil
}

// closed reports whether a request needs no answer. Such requests take no open one's place.
func closed(request *storedv1.LatecomerRequest) bool { return request.Refused || request.Hidden }

func (t *Table) closedRequests() (count int) {
	for _, request := range t.SeatRequests {
		if closed(request) {
			count++
		}
	}
	return count
}

// withdrawRequest keeps a refusal, so that withdrawing is no way to ask again.
func (t *Table) withdrawRequest(userID string) {
	if request := t.request(userID); request != nil && !request.Refused {
		t.dropRequest(userID)
		t.DepartedIds = remember(t.DepartedIds, userID)
	}
}

func (t *Table) dropRequest(userID string) {
	t.SeatRequests = slices.DeleteFunc(t.SeatRequests, func(r *storedv1.LatecomerRequest) bool { return r.Person.GetUserId() == userID })
}

// requestViews lists the requests that a user may see.
func (t *Table) requestViews(userID string) (views []*lobbyv1.SeatRequest) {
	for _, request := range t.SeatRequests {
		if t.State == Playing && (request.Person.GetUserId() == userID || t.HasPlayer(userID) && !request.Hidden) {
			views = append(views, &lobbyv1.SeatRequest{Person: request.Person, Refused: request.Refused})
		}
	}
	return views
}
