//go:build deploy && linux

package deploy_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// command prepares a program to run in the repository's root, without the developer's own settings.
func command(t *testing.T, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = root
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "CORAZONES_") })
	return cmd
}

// output runs a command that must succeed.
func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	text, err := cmd.Output()
	require.NoError(t, err, "%s\n%s%s", cmd, text, &complaints)
	return string(text)
}

func get(url string) (string, error) {
	response, err := http.Get(url)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s: %s", url, response.Status, body)
	}
	return string(body), err
}

// retry repeats a call while roles that started together are still finding each other.
func retry[Request, Response any](t *testing.T, call func(context.Context, *Request, ...grpc.CallOption) (Response, error), request *Request) (response Response) {
	t.Helper()
	apptest.Eventually(t, func() (err error) {
		response, err = call(t.Context(), request)
		return err
	})
	return response
}

// sit seats a new player against three easy bots, which starts a short game.
func sit(t *testing.T, gateway string) (*apptest.Player, string) {
	t.Helper()
	account := accountv1.NewAccountServiceClient(apptest.Dial(t, gateway))
	registered := retry(t, account.Register, &accountv1.RegisterRequest{Username: rand.Text()[:12], Password: apptest.Password})
	p := (&apptest.Player{ID: registered.GetUser().GetId(), Name: registered.GetUser().GetUsername(), Session: registered.GetSession()}).At(t, gateway)
	id := retry(t, p.Lobby.OpenTable, &lobbyv1.OpenTableRequest{Rules: &gamev1.Rules{TargetScore: 25}, TurnTime: durationpb.New(5 * time.Minute)}).GetTable().GetId()
	for seat := gamev1.Seat_SEAT_EAST; seat <= gamev1.Seat_SEAT_WEST; seat++ {
		retry(t, p.Lobby.AddBot, &lobbyv1.AddBotRequest{TableId: id, Seat: seat, Level: gamev1.BotLevel_BOT_LEVEL_EASY})
	}
	return p, id
}

// playSome answers a number of prompts, and returns the next one unanswered.
func playSome(t *testing.T, p *apptest.Player, tableID string, answers int) (open *tablev1.Prompt) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := p.Play(ctx, tableID, func(message *tablev1.WatchTableResponse) bool {
		if message.GetPrompt() != nil && open == nil {
			if answers--; answers < 0 {
				open = message.GetPrompt()
				stop()
			}
		}
		return open == nil
	})
	require.NotNil(t, open, "the game stopped with: %v", err)
	return open
}

// finish plays a game to its end, and waits until rating has recorded it.
func finish(t *testing.T, p *apptest.Player, tableID string) {
	t.Helper()
	require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, apptest.Finish(t, tableID, p)[0].Result().GetReason())
	require.Len(t, p.Game(t, tableID).GetStandings(), 4)
}

// playAGame uses every role.
func playAGame(t *testing.T, gateway string) {
	t.Helper()
	p, tableID := sit(t, gateway)
	finish(t, p, tableID)
}
