package rpc_test

import (
	"context"
	"io"
	"log/slog"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// endsSession is an account that says that one session has ended, and hangs up.
type endsSession struct {
	clusterv1.AccountServiceClient
	grpc.ClientStream
	id   string
	told bool
}

func (a *endsSession) WatchTrust(context.Context, *clusterv1.WatchTrustRequest, ...grpc.CallOption) (grpc.ServerStreamingClient[clusterv1.WatchTrustResponse], error) {
	return a, nil
}

func (*endsSession) CheckSessions(context.Context, *clusterv1.CheckSessionsRequest, ...grpc.CallOption) (*clusterv1.CheckSessionsResponse, error) {
	return &clusterv1.CheckSessionsResponse{}, nil
}

func (a *endsSession) Recv() (*clusterv1.WatchTrustResponse, error) {
	if a.told {
		return nil, io.EOF
	}
	a.told = true
	return &clusterv1.WatchTrustResponse{EndedSessionIds: []string{a.id}}, nil
}

func TestAStreamWhoseSessionEndsAfterItsTokenIsCheckedNeverOpens(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		trust := auth.NewTrust()
		streams := rpc.NewStreams(trust, 0)
		watch := streams.Track(rpc.Method{Streaming: true, Serve: func(context.Context, rpc.Exchange) error { return nil }})
		checked := auth.WithCaller(t.Context(), auth.Caller{UserID: "user", SessionID: "session"})
		require.NoError(t, watch(checked, idleExchange{}))

		go trust.Follow(t.Context(), &endsSession{id: "session"}, slog.New(slog.DiscardHandler), streams)
		synctest.Wait()
		require.ErrorIs(t, watch(checked, idleExchange{}), auth.ErrSessionEnded)
	})
}

func TestAnEndedSessionOrARecallEndsOnlyItsOwnStreams(t *testing.T) {
	t.Parallel()
	for _, ended := range []string{"session", auth.RecallID("session", 0)} {
		synctest.Test(t, func(t *testing.T) {
			trust := auth.NewTrust()
			streams := rpc.NewStreams(trust, 0)
			watch := rpc.Methods{{Streaming: true, Serve: func(ctx context.Context, _ rpc.Exchange) error {
				<-ctx.Done()
				return nil
			}}}.With(rpc.Abortable, streams.Track)[0].Serve
			refusals := make(chan error, 3)
			for _, id := range []string{"session", "session", "other"} {
				go func() {
					refusals <- watch(auth.WithCaller(t.Context(), auth.Caller{UserID: "user", SessionID: id}), idleExchange{})
				}()
			}
			synctest.Wait()

			go trust.Follow(t.Context(), &endsSession{id: ended}, slog.New(slog.DiscardHandler), streams)
			synctest.Wait()
			require.Len(t, refusals, 2)
			require.Error(t, <-refusals)
			require.Equal(t, []auth.Caller{{UserID: "user", SessionID: "other"}}, streams.Callers())
		})
	}
}
