package gateway_test

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"connectrpc.com/connect"
	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"
	"google.golang.org/genproto/googleapis/rpc/errdetails"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const (
	register = "/corazones.account.v1.AccountService/Register"
	getUser  = "/corazones.account.v1.AccountService/GetUser"
)

// send makes a request as curl would, with headers as name, value, name, value.
func send(t *testing.T, method, url, body string, headers ...string) (status int, header http.Header, text string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	require.NoError(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	all, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, response.Header, string(all)
}

func TestPlainJSON(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		bearer := "bearer " + apptest.Register(t, server.GRPC, "Ζωή").Session.GetAccessToken()
		for name, c := range map[string]struct {
			path, contentType, authorization, body string
			status                                 int
			want                                   string
		}{
			"a call":             {register, "application/json", "", `{"username": "curl", "password": "long enough"}`, 200, `"accessToken"`},
			"snake case":         {getUser, "application/json", bearer, `{"user_id": ""}`, 200, "Ζωή"},
			"no body":            {getUser, "application/json", bearer, ``, 200, "Ζωή"},
			"saved on Windows":   {getUser, "Application/JSON; charset=UTF-8", bearer, "\uFEFF{}\r\n", 200, "Ζωή"},
			"a refusal":          {register, "application/json", "", `{"username": "x", "password": "long enough"}`, 400, "BAD_USERNAME"},
			"no token":           {getUser, "application/json", "", `{}`, 401, "BAD_TOKEN"},
			"malformed":          {register, "application/json", "", `{"username": `, 400, "BAD_REQUEST"},
			"not UTF-8":          {register, "application/json", "", "{\"username\": \"\xe9\"}", 400, "BAD_REQUEST"},
			"a misspelt field":   {register, "application/json", "", `{"usrname": "curl"}`, 400, "usrname"},
			"too large":          {register, "application/json", "", `{"username": "` + strings.Repeat("x", 64<<10) + `"}`, 429, "REQUEST_TOO_LARGE"},
			"curl's own type":    {register, "application/x-www-form-urlencoded", "", `{}`, 400, "Content-Type: application/json"},
			"a stream as JSON":   {"/corazones.table.v1.TableService/WatchTable", "application/json", bearer, `{}`, 400, "This call streams"},
			"a cluster-only one": {"/corazones.cluster.v1.TableService/ShowGame", "application/json", bearer, `{}`, 404, "NO_SUCH_METHOD"},
			"health":             {"/grpc.health.v1.Health/Check", "application/json", "", `{}`, 200, "SERVING"},
		} {
			status, _, text := send(t, http.MethodPost, "http://"+server.HTTP+c.path, c.body, "Content-Type", c.contentType, "Authorization", c.authorization)
			require.Equal(t, c.status, status, "%s: %s", name, text)
			require.Contains(t, text, c.want, name)
		}
	})
}

func TestStreamsAndReasonsOverHTTP(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		player := apptest.Register(t, server.GRPC, "browser")
		tableID := apptest.Sit(t, nil, player)
		for name, options := range map[string][]connect.ClientOption{
			"Connect": nil, "Connect JSON": {connect.WithProtoJSON()},
			"gRPC-Web": {connect.WithGRPCWeb()}, "gRPC-Web JSON": {connect.WithGRPCWeb(), connect.WithProtoJSON()},
		} {
			client := connect.NewClient[tablev1.WatchTableRequest, tablev1.WatchTableResponse](
				http.DefaultClient, "http://"+server.HTTP+tablev1.TableService_WatchTable_FullMethodName, options...)
			watch := func(tableID string) *connect.ServerStreamForClient[tablev1.WatchTableResponse] {
				request := connect.NewRequest(&tablev1.WatchTableRequest{TableId: tableID})
				request.Header().Set("Authorization", "Bearer "+player.Session.GetAccessToken())
				stream, err := client.CallServerStream(t.Context(), request)
				require.NoError(t, err, name)
				return stream
			}

			stream := watch(tableID)
			require.True(t, stream.Receive(), "%s: %v", name, stream.Err())
			require.Equal(t, tablev1.Action_ACTION_READY, stream.Msg().GetPrompt().GetAction(), name)

			stream = watch("nowhere")
			require.False(t, stream.Receive(), name)
			var refused *connect.Error
			require.ErrorAs(t, stream.Err(), &refused, name)
			require.Equal(t, connect.CodeNotFound, refused.Code(), name)
			info, err := refused.Details()[0].Value()
			require.NoError(t, err, name)
			require.Equal(t, "NO_SUCH_TABLE", info.(*errdetails.ErrorInfo).GetReason(), name)
		}
	})
}

func TestAnybodyCanCheckATokenWithThePublishedKeys(t *testing.T) {
	eachGateway(t, func(t *testing.T, server *apptest.Server) {
		player := apptest.Register(t, server.GRPC, "signed")
		_, _, text := send(t, http.MethodGet, "http://"+server.HTTP+"/.well-known/jwks.json", "")
		var set struct{ Keys []map[string]string }
		require.NoError(t, json.Unmarshal([]byte(text), &set))
		token, err := jwt.Parse(player.Session.GetAccessToken(), func(token *jwt.Token) (any, error) {
			require.Equal(t, set.Keys[0]["kid"], token.Header["kid"])
			key, err := base64.RawURLEncoding.DecodeString(set.Keys[0]["x"])
			return ed25519.PublicKey(key), err
		})
		require.NoError(t, err)
		require.Equal(t, player.ID, token.Claims.(jwt.MapClaims)["sub"])
	})
}

func TestOnlyListedSitesMayCallFromABrowser(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, "--allow-origins=https://Cards.example/")
	for origin, allowed := range map[string]string{"https://cards.example": "https://cards.example", "https://cards.example.org": ""} {
		for _, method := range []string{http.MethodOptions, http.MethodPost} {
			_, header, _ := send(t, method, "http://"+server.HTTP+getUser, "{}", "Origin", origin, "Content-Type", "application/json")
			require.Equal(t, allowed, header.Get("Access-Control-Allow-Origin"))
			for _, name := range []string{"Authorization", "Traceparent", "Tracestate", "Baggage", "*"} {
				require.Equal(t, allowed != "" && method == http.MethodOptions, strings.Contains(header.Get("Access-Control-Allow-Headers"), name))
			}
		}
	}
}

func TestAForwardingHeaderCountsOnlyFromATrustedProxy(t *testing.T) {
	for proxies, want := range map[string]string{"192.0.2.0/24": "127.0.0.1", "127.0.0.0/8": "192.0.2.7", "127.0.0.1/32,192.0.2.0/24": "198.51.100.1"} {
		t.Run(want, func(t *testing.T) {
			eachGateway(t, func(t *testing.T, server *apptest.Server) {
				_, _, text := send(t, http.MethodPost, "http://"+server.HTTP+register, `{"username": "afar", "password": "long enough"}`,
					"Content-Type", "application/json", "X-Forwarded-For", "203.0.113.9, 198.51.100.1, 192.0.2.7",
					"Corazones-Origin-Addr", "203.0.113.9", "User-Agent", "Navigateur é/1")
				var registered struct{ Session struct{ AccessToken string } }
				require.NoError(t, json.Unmarshal([]byte(text), &registered))
				_, _, text = send(t, http.MethodPost, "http://"+server.HTTP+"/corazones.account.v1.AccountService/ListSessions", "",
					"Content-Type", "application/json", "Authorization", "Bearer "+registered.Session.AccessToken)
				require.Contains(t, text, `"`+want+`"`)
				require.Contains(t, text, `"Navigateur /1"`)
			}, "--trusted-proxies="+proxies)
		})
	}
}
