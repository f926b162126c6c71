package stored_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const (
	backupFile = "backup.zip"
	noteFile   = "note.json"
)

// Four people have finished one game and are in the middle of another. A fifth waits at a table of their own.
var playerNames = []string{"ana", "José", "Ζωή", "west"}

const hostName = "host"

// note is what the clients knew when the server stopped.
type note struct {
	HostRefreshToken string `json:"host_refresh_token"`
	FinishedTable    string `json:"finished_table"`
	PlayingTable     string `json:"playing_table"`
	WaitingTable     string `json:"waiting_table"`
	// Cursor is north's, from before the last card was played.
	Cursor string `json:"cursor"`
	Sights sights `json:"sights"`
	// Evening is in v3 and later.
	Evening *evening `json:"evening,omitempty"`
	// Visitors is in v4 and later.
	Visitors *visitors `json:"visitors,omitempty"`
	// League is in v5 and later.
	League *league `json:"league,omitempty"`
	// Reviewed is in v6 and later.
	Reviewed *reviewed `json:"reviewed,omitempty"`
}

func readNote(t *testing.T, folder string) (n note) {
	text, err := os.ReadFile(filepath.Join(folder, noteFile))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &n))
	return n
}

// sights is what the API shows, by subject. It names its fields one by one, so that the API can gain others,
// and leaves out what lapses with time: deadlines, invitations and the leaderboard.
type sights map[string][]string

func (s sights) add(subject, format string, args ...any) {
	s[subject] = append(s[subject], fmt.Sprintf(format, args...))
}

func look(t *testing.T, host *apptest.Player, players []*apptest.Player, finishedTable string) sights {
	s := sights{}
	s.addTable("waiting table", lobby(t, host).GetOwnTable().GetTable())
	view := lobby(t, players[0])
	s.addTable("playing table", view.GetOwnTable().GetTable())
	for _, message := range view.GetChat() {
		s.add("chat", "%s: %s", message.GetSender().GetName(), message.GetText())
	}
	for _, p := range players {
		s.addPlayer(t, p)
		s.addSeat(p.Name, firstMessage(t, p, &tablev1.WatchTableRequest{TableId: view.GetOwnTable().GetTable().GetId()}))
	}
	s.addGameInPlay(firstMessage(t, host, &tablev1.WatchTableRequest{TableId: view.GetOwnTable().GetTable().GetId()}).GetSnapshot())
	s.addFinishedGame(host.Game(t, finishedTable))
	return s
}

func (s sights) addTable(subject string, table *lobbyv1.Table) {
	s.add(subject, "%s in %s, %v, host %s, code %q, to %d, %v a turn, rated %t", table.GetId(), table.GetRoomId(), table.GetState(),
		table.GetHostId(), table.GetCode(), table.GetRules().GetTargetScore(), table.GetTurnTime().AsDuration(), table.GetRated())
	for _, p := range table.GetPlayers() {
		s.add(subject, "%v %q %s %v", p.GetSeat(), p.GetUserId(), p.GetName(), p.GetBotLevel())
	}
}

func (s sights) addPlayer(t *testing.T, p *apptest.Player) {
	contacts, err := p.Account.ListContacts(t.Context(), &accountv1.ListContactsRequest{})
	require.NoError(t, err)
	for _, contact := range contacts.GetContacts() {
		s.add(p.Name, "%v %s", contact.GetRelation(), contact.GetUser().GetUsername())
	}
	response, err := p.Rating.GetProfile(t.Context(), &ratingv1.GetProfileRequest{})
	require.NoError(t, err)
	profile, stats := response.GetProfile(), response.GetProfile().GetRatedStats()
	s.add(p.Name, "%s is rated %s, with %d wins and %d hands", profile.GetUserId(), ratingText(profile.GetRating()), stats.GetWins(), stats.GetHands())
	for _, point := range profile.GetHistory() {
		s.add(p.Name, "was rated %.6f after %s", point.GetValue(), point.GetTableId())
	}
	games, err := p.Rating.ListGames(t.Context(), &ratingv1.ListGamesRequest{})
	require.NoError(t, err)
	for _, game := range games.GetGames() {
		s.add(p.Name, "played at %s", game.GetTableId())
	}
}

func (s sights) addSeat(name string, message *tablev1.WatchTableResponse) {
	snapshot := message.GetSnapshot()
	s.add(name, "at %v holds %s", snapshot.GetSeat(), cardsText(snapshot.GetHand()...))
	s.add(name, "passed %s and received %s", cardsText(snapshot.GetPassed()...), cardsText(snapshot.GetReceived()...))
	if prompt := message.GetPrompt(); prompt != nil {
		s.add(name, "is asked for %v of %s in turn %s", prompt.GetAction(), cardsText(prompt.GetChoices()...), prompt.GetTurn())
	}
}

func (s sights) addGameInPlay(snapshot *tablev1.Snapshot) {
	s.add("commitment", "%x", snapshot.GetCommitment())
	s.add("game in play", "hand %d, %v", snapshot.GetHandNumber(), snapshot.GetPhase())
	for _, seat := range snapshot.GetSeats() {
		s.add("game in play", "%v is %v with %d + %d, cut %x", seat.GetSeat(), seat.GetStatus(), seat.GetTotal(), seat.GetPoints(), seat.GetCut())
	}
	for _, play := range snapshot.GetTrick() {
		s.add("open trick", "%v %s", play.GetSeat(), cardsText(play.GetCard()))
	}
}

func (s sights) addFinishedGame(game *ratingv1.Game) {
	s.add("finished game", "%v after %d hands at %d, seed %x", game.GetReason(), len(game.GetHands()), game.GetEndTime().GetSeconds(), game.GetSeed())
	for i, standing := range game.GetStandings() {
		s.add("finished game", "%s is in place %d with %d", game.GetPlayers()[i].GetName(), standing.GetPlace(), standing.GetTotal())
	}
	for _, change := range game.GetRatingChanges() {
		s.add("finished game", "%v from %s to %s", change.GetSeat(), ratingText(change.GetBefore()), ratingText(change.GetAfter()))
	}
}

func ratingText(rating *ratingv1.Rating) string {
	return fmt.Sprintf("%.6f ± %.6f in %d games", rating.GetValue(), rating.GetDeviation(), rating.GetGames())
}

func cardsText(cards ...*gamev1.Card) string {
	set, err := convert.EngineCards(cards)
	if err != nil {
		return err.Error()
	}
	return set.String()
}

// lobby returns a player's snapshot of the lobby, and leaves the stream open until the test ends.
func lobby(t *testing.T, p *apptest.Player) *lobbyv1.View {
	stream, err := p.Lobby.WatchLobby(t.Context(), &lobbyv1.WatchLobbyRequest{})
	require.NoError(t, err)
	first, err := stream.Recv()
	require.NoError(t, err)
	return first.GetSnapshot()
}

func firstMessage(t *testing.T, p *apptest.Player, request *tablev1.WatchTableRequest) *tablev1.WatchTableResponse {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stream, err := p.Table.WatchTable(ctx, request)
	require.NoError(t, err)
	first, err := stream.Recv()
	require.NoError(t, err)
	return first
}
