package seating

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

// startWindow is how long after filling a table may still start its game. The table service remembers
// a game for ten minutes after its end, so within this time a game that it does not know was never played.
const startWindow = 9 * time.Minute

// privateReadyTime is how long friends wait for each other's first Ready. No turn time is longer.
const privateReadyTime = 5 * time.Minute

// MayStartGame reports whether a game should be started for the table, if the table service has none.
func (t *Table) MayStartGame(now time.Time) bool {
	return t.State == Playing && now.Sub(time.UnixMilli(t.StartTime)) <= startWindow
}

// Setup says everything about the game that a full table is to play.
func (t *Table) Setup() *clusterv1.GameSetup {
	if t.Arranged != nil {
		return t.arrangedSetup()
	}
	setup := &clusterv1.GameSetup{
		TableId: t.Id, Code: t.Code, Players: t.Players, Rules: t.Settings.GetRules(), TurnTime: t.Settings.GetTurnTime(),
		MissingPlayer: clusterv1.MissingPlayer_MISSING_PLAYER_CANCELS,
		Stakes:        t.stakes(),
		ToldRoles:     []string{"lobby", "rating"},
		Untimed:       t.Untimed(),
		Occasion:      t.occasion(),
	}
	if t.Settings.GetClub() {
		setup.ToldRoles = []string{"club", "lobby", "rating"}
	}
	if len(t.People()) == 1 { // they keep nobody else waiting
		setup.MissingPlayer = clusterv1.MissingPlayer_MISSING_PLAYER_IS_PLAYED_FOR
	} else if t.Settings.GetPrivate() {
		setup.ReadyTime = durationpb.New(max(privateReadyTime, setup.TurnTime.AsDuration()))
	}
	if t.Settings.GetPrivate() {
		setup.BarredIds = t.BarredIds
	}
	return setup
}

// stakes says which rating a full table's game moves.
func (t *Table) stakes() clusterv1.Stakes {
	switch people := len(t.People()); {
	case !t.rateableCompany():
		return clusterv1.Stakes_STAKES_UNRATED
	case people == Seats && rateable(t.Settings):
		return clusterv1.Stakes_STAKES_RATED
	case people == 1 && rateable(t.Settings), t.Untimed() && rateableRules(t.Settings):
		return clusterv1.Stakes_STAKES_PRACTICE
	}
	return clusterv1.Stakes_STAKES_UNRATED
}

// Adopt takes the table service's word for who plays the game and whether it is over, and returns who has
// newly walked out on other people. Leaving and ending are never undone, and changes of seat are counted, so
// a late status does no harm.
func (t *Table) Adopt(game *clusterv1.GameStatus, seatedElsewhere func(userID string) bool) (walkedOut []string) {
	if !t.Live() {
		return nil
	}
	expected, stayers := t.Members(), slices.DeleteFunc(t.People(), func(id string) bool { return !t.HasPlayer(id) })
	if game.GetSeatChanges() >= t.SeatChanges {
		t.adoptPlayers(game)
	}
	t.start()
	for _, id := range t.People() {
		left := slices.Contains(game.GetLeftIds(), id)
		// The last to leave a game that was dealt may not have forfeited it: Finish is told who did.
		last := game.GetEnded() && !game.GetNeverDealt() || slices.Contains(game.GetLeftLastIds(), id)
		if left && slices.Contains(stayers, id) && !last {
			walkedOut = append(walkedOut, id)
		}
		// If the lobby had lost a seat and its owner has taken another since, the newer one stands.
		if left || !slices.Contains(expected, id) && seatedElsewhere(id) {
			t.LeftIds = remember(t.LeftIds, id)
		}
	}
	t.replaceAbsentHost()
	if game.GetEnded() {
		t.Finish(nil)
	}
	if game.GetEnded() && game.GetNeverDealt() && t.Arranged == nil {
		t.cancelStart()
	}
	return t.withCompany(walkedOut)
}

// adoptPlayers takes the game's players for the table's, which settles the promises that the game has kept.
func (t *Table) adoptPlayers(game *clusterv1.GameStatus) {
	before, people := slices.Concat(t.Players, t.Promised), t.People()
	t.Players, t.SeatChanges = proto.CloneOf(game).GetPlayers(), game.GetSeatChanges()
	for _, player := range before { // the status may be older than a deletion or a new name
		if deleted(player) {
			t.Forget(player.UserId)
		} else if player.UserId != "" {
			t.Rename(personOf(player))
		}
	}
	seated := func(id string) bool { return slices.Contains(t.People(), id) }
	for _, id := range people {
		if !seated(id) {
			delete(t.SitTimes, id)
			t.ReplacedIds = remember(t.ReplacedIds, id)
		}
	}
	t.LeftIds = slices.DeleteFunc(t.LeftIds, func(id string) bool { return !seated(id) })
	t.Promised = slices.DeleteFunc(t.Promised, func(p *gamev1.Player) bool { return seated(p.UserId) })
}

// Finish frees the seats of a game that is over, and returns which of its leavers walked out on other people.
func (t *Table) Finish(leaverIDs []string) (walkedOut []string) {
	if t.Live() {
		t.State, t.SetAside, t.Promised, t.SeatRequests = Finished, false, nil, nil
	}
	return t.withCompany(leaverIDs)
}

// withCompany returns those of some users who chose to play here with another person.
func (t *Table) withCompany(userIDs []string) []string {
	if t.Arranged != nil || t.Unasked && t.StartCancelled {
		return nil
	}
	people := slices.Concat(t.People(), t.ReplacedIds)
	slices.Sort(people)
	if people = slices.Compact(people); len(people) < 2 {
		return nil
	}
	return slices.DeleteFunc(people, func(id string) bool { return !slices.Contains(userIDs, id) })
}
