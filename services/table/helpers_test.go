package table_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

var names = []string{"north", "east", "south", "west"}

// start begins a game as lobby would, which lets a test choose clocks that lobby does not allow.
// Bots take the seats that the players leave.
func start(t *testing.T, server *apptest.Server, turnTime time.Duration, code string, players ...*apptest.Player) string {
	t.Helper()
	setup := &clusterv1.GameSetup{TableId: ids.New(), TurnTime: durationpb.New(turnTime), Rateable: true, Code: code}
	for i := range 4 {
		player := &gamev1.Player{Seat: gamev1.Seat(i + 1), Name: "Medium bot", BotLevel: gamev1.BotLevel_BOT_LEVEL_MEDIUM}
		if i < len(players) {
			player = &gamev1.Player{Seat: player.GetSeat(), Name: players[i].Name, UserId: players[i].ID}
		}
		setup.Players = append(setup.Players, player)
	}
	_, err := operator(t, server).StartGame(t.Context(), &clusterv1.StartGameRequest{Setup: setup})
	require.NoError(t, err)
	return setup.GetTableId()
}

func operator(t *testing.T, server *apptest.Server) clusterv1.TableServiceClient {
	return clusterv1.NewTableServiceClient(server.Operator(t, "table"))
}

// watch is a stream that a test reads step by step.
type watch struct {
	t       *testing.T
	player  *apptest.Player
	tableID string
	stream  tablev1.TableService_WatchTableClient
	close   func()
	seen    apptest.Transcript
}

func open(t *testing.T, player *apptest.Player, request *tablev1.WatchTableRequest) *watch {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*apptest.Patience)
	t.Cleanup(cancel)
	stream, err := player.Table.WatchTable(ctx, request)
	require.NoError(t, err)
	return &watch{t: t, player: player, tableID: request.GetTableId(), stream: stream, close: cancel}
}

// watchAll opens a stream for each player, and reads its snapshot.
func watchAll(t *testing.T, tableID string, players ...*apptest.Player) (watches []*watch) {
	t.Helper()
	for _, player := range players {
		w := open(t, player, &tablev1.WatchTableRequest{TableId: tableID})
		require.NotNil(t, w.next().GetSnapshot())
		watches = append(watches, w)
	}
	return watches
}

func (w *watch) next() *tablev1.WatchTableResponse {
	w.t.Helper()
	message, err := w.stream.Recv()
	require.NoError(w.t, err)
	w.seen = append(w.seen, message)
	return message
}

func (w *watch) last() *tablev1.WatchTableResponse { return w.seen[len(w.seen)-1] }

// end reads to the end of the stream, and returns what ended it.
func (w *watch) end() error {
	for {
		message, err := w.stream.Recv()
		if err != nil {
			return err
		}
		w.seen = append(w.seen, message)
	}
}

// prompt reads on until a prompt for the action.
func (w *watch) prompt(action tablev1.Action) *tablev1.Prompt {
	w.t.Helper()
	for {
		if prompt := w.next().GetPrompt(); prompt.GetAction() == action {
			return prompt
		}
	}
}

// await reads on until get finds something in an event.
func await[E any](w *watch, get func(*tablev1.Event) *E) *E {
	w.t.Helper()
	for {
		for _, event := range w.next().GetUpdate().GetEvents() {
			if found := get(event); found != nil {
				return found
			}
		}
	}
}

func (w *watch) answer(prompt *tablev1.Prompt) {
	w.t.Helper()
	require.NoError(w.t, w.player.Answer(w.t.Context(), w.tableID, prompt))
}

// deal gets everybody ready, and returns their prompts to pass.
func deal(watches []*watch) (prompts []*tablev1.Prompt) {
	for _, w := range watches {
		w.answer(w.last().GetPrompt())
	}
	for _, w := range watches {
		prompts = append(prompts, w.prompt(tablev1.Action_ACTION_PASS))
	}
	return prompts
}

// toFirstLead deals and passes. It returns the streams in the order of play, and the leader's prompt.
func toFirstLead(watches []*watch) ([]*watch, *tablev1.Prompt) {
	for i, prompt := range deal(watches) {
		watches[i].answer(prompt)
	}
	leader := 0
	for i, w := range watches {
		if await(w, (*tablev1.Event).GetCardsReceived); w.last().GetPrompt() != nil {
			leader = i
		}
	}
	return append(watches[leader:len(watches):len(watches)], watches[:leader]...), watches[leader].last().GetPrompt()
}
