package tracing_test

import (
	"encoding/hex"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	tracev1 "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/grpc/metadata"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/tracing"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

// startApart starts a gateway, and behind it a process that serves the other roles.
func startApart(t *testing.T) (gateway, roles *apptest.Server) {
	roles = apptest.Start(t, "--cluster-listen=127.0.0.1:0", "--cluster-secret=s")
	at := roles.Cluster
	return apptest.Start(t, "gateway", "--cluster-secret=s", "--account-addr="+at, "--lobby-addr="+at, "--table-addr="+at, "--rating-addr="+at), roles
}

// await returns the first span of a method in a service.
func (c *collector) await(t *testing.T, service, method string, and ...func(span) bool) (found span) {
	t.Helper()
	apptest.Eventually(t, func() error {
		spans := c.all()
		i := slices.IndexFunc(spans, func(s span) bool {
			return s.service == service && path.Base(s.GetName()) == method && (and == nil || and[0](s))
		})
		if i < 0 {
			return errors.New(service + " has sent no span of " + method)
		}
		found = spans[i]
		return nil
	})
	return found
}

func TestATraceFollowsACallAcrossRoles(t *testing.T) {
	t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "20")
	for _, protocol := range []string{"", "grpc"} {
		t.Run("protocol="+protocol, func(t *testing.T) {
			c := collect(t, protocol)
			gateway, _ := startApart(t)
			ana := apptest.Register(t, gateway.GRPC, "ana")
			apptest.Finish(t, apptest.Sit(t, nil, ana), ana)

			// The last AddBot went from the gateway to lobby, which had table start the game.
			chain := []span{c.await(t, "corazones", "StartGame", func(s span) bool { return len(s.GetParentSpanId()) > 0 })}
			for len(chain[0].GetParentSpanId()) > 0 {
				apptest.Eventually(t, func() error {
					for _, s := range c.all() {
						if slices.Equal(s.GetSpanId(), chain[0].GetParentSpanId()) && slices.Equal(s.GetTraceId(), chain[0].GetTraceId()) {
							chain = slices.Insert(chain, 0, s)
							return nil
						}
					}
					return errors.New("no parent of " + chain[0].GetName())
				})
			}
			var hops []string
			for _, s := range chain {
				hops = append(hops, s.service+" "+path.Base(s.GetName()))
			}
			require.Equal(t, []string{"corazones-gateway AddBot", "corazones AddBot", "corazones StartGame"}, hops)

			// A whole game has left nothing in the spans but names and outcomes.
			c.await(t, "corazones-gateway", "WatchTable")
			for _, s := range c.all() {
				require.Empty(t, s.GetEvents())
				for _, a := range s.GetAttributes() {
					require.Regexp(t, `^(|grpc|corazones\.[a-z]+\.v1\.\w+/\w+|[A-Z_]{4,})$`, a.GetValue().GetStringValue(), a.GetKey())
				}
			}
		})
	}
}

func TestOnlyOurFailuresAreErrors(t *testing.T) {
	t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "20")
	t.Setenv("OTEL_SERVICE_NAME", "hearts")
	c := collect(t, "http/protobuf")
	gateway, roles := startApart(t)
	account := accountv1.NewAccountServiceClient(apptest.Dial(t, gateway.GRPC))

	_, err := account.Login(t.Context(), &accountv1.LoginRequest{Username: "ana", Password: apptest.Password})
	apptest.Refused(t, err, refusal.BadCredentials)
	refused := c.await(t, "hearts", "Login")
	require.Equal(t, tracev1.Status_STATUS_CODE_UNSET, refused.GetStatus().GetCode())
	require.Contains(t, refused.String(), "BAD_CREDENTIALS")

	roles.Stop()
	_, err = account.Register(t.Context(), &accountv1.RegisterRequest{Username: "ana", Password: apptest.Password})
	apptest.Refused(t, err, refusal.Unavailable)
	require.Equal(t, tracev1.Status_STATUS_CODE_ERROR, c.await(t, "hearts", "Register").GetStatus().GetCode())
}

func TestAClientsTraceIsLinkedAndChoosesNothing(t *testing.T) {
	const theirs = "0af7651916cd43dd8448eb211c80319c"
	for sampler, sampled := range map[string]bool{"parentbased_always_on": true, "parentbased_always_off": false} {
		t.Run(sampler, func(t *testing.T) {
			t.Setenv("OTEL_TRACES_SAMPLER", sampler)
			t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "20")
			c := collect(t, "")
			gateway, roles := startApart(t)
			ctx := metadata.AppendToOutgoingContext(t.Context(), "traceparent", "00-"+theirs+"-b7ad6b7169203331-01")
			_, err := apptest.Register(t, gateway.GRPC, "ana").Account.Logout(ctx, &accountv1.LogoutRequest{})
			require.NoError(t, err)
			if !sampled {
				gateway.Stop()
				roles.Stop()
				require.Empty(t, c.all())
				return
			}
			s := c.await(t, "corazones-gateway", "Logout")
			require.Empty(t, s.GetParentSpanId())
			require.Equal(t, theirs, hex.EncodeToString(s.GetLinks()[0].GetTraceId()))
		})
	}
}

func TestACollectorThatIsDownFailsNothing(t *testing.T) {
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }))
	t.Cleanup(down.Close)
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", down.URL)
	server := apptest.Start(t)
	apptest.Register(t, server.GRPC, "ana")
	server.Stop()
}

func TestTheEnvironmentDecides(t *testing.T) {
	for _, c := range []struct{ name, value, complaint string }{
		{"OTEL_EXPORTER_OTLP_ENDPOINT", "", ""},
		{"OTEL_SDK_DISABLED", "True", ""},
		{"OTEL_TRACES_EXPORTER", "none", ""},
		{"OTEL_TRACES_EXPORTER", "zipkin", "must be otlp or none"},
		{"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "collector:4318", "must be a URL"},
		{"OTEL_EXPORTER_OTLP_PROTOCOL", "http", "must be grpc, http/protobuf or http/json"},
		{"OTEL_RESOURCE_ATTRIBUTES", "production", "must be name=value pairs"},
	} {
		t.Run(c.name+"="+c.value, func(t *testing.T) {
			collect(t, "")
			t.Setenv(c.name, c.value)
			tracer, err := tracing.Open(t.Context(), "corazones", slog.New(slog.DiscardHandler))
			require.Nil(t, tracer)
			if c.complaint == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, c.name+" "+c.complaint)
			}
		})
	}
}
