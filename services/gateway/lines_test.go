package gateway_test

import (
	"bufio"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const ndjson = "application/x-ndjson"

// followLines opens a stream as curl -N would, over a major version of HTTP.
func followLines(t *testing.T, server *apptest.Server, p *apptest.Player, major int, path, body string) *bufio.Scanner {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+server.HTTP+path, strings.NewReader(body))
	require.NoError(t, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"text/plain", ndjson}, "Authorization": {"Bearer " + p.Session.GetAccessToken()}}
	transport := &http.Transport{Protocols: new(http.Protocols)}
	transport.Protocols.SetUnencryptedHTTP2(major == 2)
	response, err := transport.RoundTrip(request)
	require.NoError(t, err)
	t.Cleanup(func() {
		_ = response.Body.Close()
		transport.CloseIdleConnections()
	})
	require.Equal(t, []any{http.StatusOK, major, ndjson}, []any{response.StatusCode, response.ProtoMajor, response.Header.Get("Content-Type")})
	return bufio.NewScanner(response.Body)
}

// connectRefusal is an error in Connect's JSON.
type connectRefusal struct {
	Code, Message string
	Details       []struct{ Debug struct{ Reason string } }
}

// The game goes on only if each prompt has been flushed.
func TestAGameIsPlayedFromLinesOfJSON(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		p := apptest.Register(t, server.GRPC, "liner")
		for _, major := range []int{1, 2} {
			tableID := apptest.Sit(t, &lobbyv1.OpenTableRequest{Rules: &gamev1.Rules{TargetScore: 25}}, p)
			var transcript apptest.Transcript
			lines := followLines(t, server, p, major, watchTable, `{"tableId": "`+tableID+`"}`)
			for lines.Scan() {
				message := new(tablev1.WatchTableResponse)
				require.NoError(t, protojson.Unmarshal(lines.Bytes(), message))
				require.NoError(t, p.Answer(t.Context(), tableID, message.GetPrompt()))
				transcript = append(transcript, message)
			}
			require.NoError(t, lines.Err())
			require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, transcript.Result().GetReason())
			p = apptest.Register(t, server.GRPC, p.Name+"2")
		}
	})
}

func TestARefusalBeforeTheFirstLineHasItsStatus(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		bearer := "Bearer " + apptest.Register(t, server.GRPC, "early").Session.GetAccessToken()
		const nowhere = `{"tableId": "nowhere"}`
		for _, c := range []struct {
			accept, authorization, body string
			status                      int
			reason                      string
		}{
			{ndjson, bearer, nowhere, 404, "NO_SUCH_TABLE"},
			{"Application/X-NDJSON", bearer, "\uFEFF" + nowhere + "\r\n", 404, "NO_SUCH_TABLE"},
			{"application/json, application/x-ndjson ; charset=utf-8; q=0.9,*/*;q=0.1", bearer, nowhere, 404, "NO_SUCH_TABLE"},
			{ndjson, "", nowhere, 401, "BAD_TOKEN"},
			{ndjson, bearer, `{"tableId": `, 400, "BAD_REQUEST"},
			{ndjson, bearer, strings.Repeat(" ", 65<<10), 429, "REQUEST_TOO_LARGE"},
		} {
			status, header, text := send(t, http.MethodPost, "http://"+server.HTTP+watchTable, c.body,
				"Content-Type", "application/json", "Accept", c.accept, "Authorization", c.authorization)
			var refused connectRefusal
			require.NoError(t, json.Unmarshal([]byte(text), &refused))
			require.Equal(t, []any{c.status, "application/json", c.reason}, []any{status, header.Get("Content-Type"), refused.Details[0].Debug.Reason}, c.accept)
		}
		for _, accept := range []string{"", "*/*", "application/*", "application/json", ndjson + ";q=0", ndjson + "; charset=utf-8; Q=0.0", ndjson + "p"} {
			status, _, text := send(t, http.MethodPost, "http://"+server.HTTP+watchTable, nowhere, "Content-Type", "application/json", "Accept", accept, "Authorization", bearer)
			require.Equal(t, http.StatusBadRequest, status, accept)
			require.Contains(t, text, "Accept: "+ndjson)
		}
		status, _, text := send(t, http.MethodPost, "http://"+server.HTTP+getUser, "", "Content-Type", "application/json", "Accept", ndjson, "Authorization", bearer)
		require.Equal(t, http.StatusOK, status, "a call that does not stream ignores it: %s", text)
	})
}

func TestAFailureAfterTheStartIsTheLastLine(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		watch := func(p *apptest.Player, major int) *bufio.Scanner {
			lines := followLines(t, server, p, major, lobbyv1.LobbyService_WatchLobby_FullMethodName, "")
			require.True(t, lines.Scan())
			require.Contains(t, lines.Text(), `"snapshot"`)
			return lines
		}
		endsWith := func(lines *bufio.Scanner, code, reason string) {
			t.Helper()
			var last struct{ Error connectRefusal }
			for lines.Scan() {
				require.Empty(t, last.Error.Code, "a line came after the error")
				require.NoError(t, json.Unmarshal(lines.Bytes(), &last))
			}
			require.NoError(t, lines.Err())
			require.NotEmpty(t, last.Error.Message)
			require.Equal(t, []string{code, reason}, []string{last.Error.Code, last.Error.Details[0].Debug.Reason})
		}
		leaver, tabs := apptest.Register(t, server.GRPC, "leaver"), apptest.Register(t, server.GRPC, "tabs")

		lines := watch(leaver, 1)
		_, err := leaver.Account.Logout(t.Context(), &accountv1.LogoutRequest{})
		require.NoError(t, err)
		endsWith(lines, "unauthenticated", "BAD_TOKEN")

		var open []*bufio.Scanner
		for i := range 17 {
			open = append(open, watch(tabs, 2-i%2))
		}
		endsWith(open[0], "resource_exhausted", "TOO_MANY_STREAMS")

		server.Stop()
		for _, lines := range open[1:] {
			endsWith(lines, "unavailable", "DRAINING")
		}
	})
}
