package seating

import (
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

// startWindow is how long after filling a table may still start its game. The table service remembers
// a game for ten minutes after its end, so within this time a game that it does not know was never played.
const startWindow = 9 * time.Minute

// MayStartGame reports whether a game should be started for the table, if the table service has none.
func (t *Table) MayStartGame(now time.Time) bool {
	return t.State == Playing && now.Sub(time.UnixMilli(t.StartTime)) <= startWindow
}

// Setup says everything about the game that a full table is to play.
func (t *Table) Setup() *clusterv1.GameSetup {
	setup := &clusterv1.GameSetup{
		TableId: t.Id, Code: t.Code, Players: t.Players, Rules: t.Settings.GetRules(), TurnTime: t.Settings.GetTurnTime(),
		MissingPlayer: clusterv1.MissingPlayer_MISSING_PLAYER_CANCELS,
		Stakes:        clusterv1.Stakes_STAKES_UNRATED,
		ToldRoles:     []string{"lobby", "rating"},
	}
	people := len(t.People())
	if people == 1 { // they keep nobody else waiting
		setup.MissingPlayer = clusterv1.MissingPlayer_MISSING_PLAYER_IS_PLAYED_FOR
	}
	switch {
	case rateable(t.Settings) && people == Seats:
		setup.Stakes = clusterv1.Stakes_STAKES_RATED
	case rateable(t.Settings) && people == 1:
		setup.Stakes = clusterv1.Stakes_STAKES_PRACTICE
	}
	return setup
}

// Adopt takes the table service's word for who plays the game and whether it is over, and returns who has
// newly walked out on other people. Leaving and ending are never undone, so a late status does no harm.
func (t *Table) Adopt(game *clusterv1.GameStatus, seatedElsewhere func(userID string) bool) (walkedOut []string) {
	if !t.Live() {
		return nil
	}
	expected := t.People()
	t.Players, t.State = game.GetPlayers(), Playing
	for _, id := range t.People() {
		left := slices.Contains(game.GetLeftIds(), id)
		if left && t.HasPlayer(id) {
			walkedOut = append(walkedOut, id)
		}
		// If the lobby had lost a seat and its owner has taken another since, the newer one stands.
		if left || !slices.Contains(expected, id) && seatedElsewhere(id) {
			t.LeftIds = remember(t.LeftIds, id)
		}
	}
	t.replaceAbsentHost()
	if game.GetEnded() {
		t.State = Finished
	}
	return t.withCompany(walkedOut)
}

// Finish frees the seats of a game that is over, and returns which of its leavers walked out on other people.
func (t *Table) Finish(leaverIDs []string) (walkedOut []string) {
	if t.Live() {
		t.State = Finished
	}
	return t.withCompany(leaverIDs)
}

// withCompany returns those of some users who sat here with another person.
func (t *Table) withCompany(userIDs []string) []string {
	people := t.People()
	if len(people) < 2 {
		return nil
	}
	return slices.DeleteFunc(people, func(id string) bool { return !slices.Contains(userIDs, id) })
}
