package client_test

import (
	"cmp"
	"context"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/test/bufconn"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

// faultyTable misbehaves as a real server cannot be made to, on synctest's clock.
type faultyTable struct {
	tablev1.UnimplementedTableServiceServer
	watch func(cursor string, stream tablev1.TableService_WatchTableServer) error
	ready func() error

	tournament *faultyTournament
}

func (f faultyTable) WatchTable(request *tablev1.WatchTableRequest, stream tablev1.TableService_WatchTableServer) error {
	return f.watch(request.GetCursor(), stream)
}

func (f faultyTable) Ready(context.Context, *tablev1.ReadyRequest) (*tablev1.ReadyResponse, error) {
	return &tablev1.ReadyResponse{}, f.ready()
}

func (f faultyTable) dial(t *testing.T, target string) *client.Client {
	listener, server := bufconn.Listen(1<<16), grpc.NewServer()
	tablev1.RegisterTableServiceServer(server, f)
	if f.tournament != nil {
		tournamentv1.RegisterTournamentServiceServer(server, f.tournament)
	}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return dial(t, target, grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }))
}

const loopback = "127.0.0.1:1"

func TestAStreamResumesFromItsCursor(t *testing.T) {
	for name, fail := range map[string]func(context.Context) error{
		"silence": func(ctx context.Context) error { <-ctx.Done(); return nil },
		"drain":   func(context.Context) error { return refusal.Draining.New("Stopping.") },
		"reset":   func(context.Context) error { return status.Error(codes.Internal, "RST_STREAM") },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := faultyTable{watch: func(cursor string, stream tablev1.TableService_WatchTableServer) error {
					if err := stream.Send(&tablev1.WatchTableResponse{Cursor: cursor + "x"}); err != nil || cursor == "xx" {
						return err
					}
					return fail(stream.Context())
				}}.dial(t, loopback)
				var cursors []string
				start := time.Now()
				for message, err := range c.WatchTable(t.Context(), nil) {
					require.NoError(t, err)
					cursors = append(cursors, message.GetCursor())
				}
				require.Equal(t, []string{"x", "xx", "xxx"}, cursors)
				require.Less(t, time.Since(start), time.Minute)
			})
		})
	}
}

func TestPlayOutlastsResetsAndUnknownPrompts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reset, opened, readied := status.Error(codes.Internal, "RST_STREAM"), 0, 0
		c := faultyTable{
			watch: func(_ string, stream tablev1.TableService_WatchTableServer) error {
				message := &tablev1.WatchTableResponse{}
				switch opened++; opened {
				case 1:
					message.Prompt = &tablev1.Prompt{Turn: "1", Action: 99}
				case 2:
					return status.Error(codes.Canceled, "stream terminated by RST_STREAM with error code: CANCEL")
				case 3:
					message.Prompt = &tablev1.Prompt{Turn: "2", Action: tablev1.Action_ACTION_READY}
				default:
					message.Content = &tablev1.WatchTableResponse_Snapshot{Snapshot: &tablev1.Snapshot{Result: &tablev1.GameEnded{Rated: true}}}
				}
				return cmp.Or(stream.Send(message), reset)
			},
			ready: func() error {
				if readied++; readied == 1 {
					return reset
				}
				return nil
			},
		}.dial(t, loopback)
		result, err := c.Play(t.Context(), "table", client.Strategy{})
		require.NoError(t, err)
		require.True(t, result.GetRated())
		require.Equal(t, 2, readied)
	})
}

func TestASlowReaderIsNotSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		opened := 0
		c := faultyTable{watch: func(_ string, stream tablev1.TableService_WatchTableServer) error {
			opened++
			err := stream.Send(&tablev1.WatchTableResponse{})
			time.Sleep(40 * time.Second)
			return err
		}}.dial(t, loopback)
		for _, err := range c.WatchTable(t.Context(), nil) {
			require.NoError(t, err)
			require.Equal(t, 1, opened)
			time.Sleep(35 * time.Second)
		}
	})
}

func TestACallBacksOffAndGivesUp(t *testing.T) {
	for name, test := range map[string]struct {
		refusal      error
		fewest, most int
	}{
		"an outage":          {refusal.Unavailable.New("Down."), 15, 40},
		"a wait that is set": {refusal.Unavailable.New("Busy.").RetryAfter(12 * time.Second), 3, 3},
		"a rate limit":       {refusal.RateLimited.New("Slow down.").RetryAfter(time.Second), 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				tries := 0
				c := faultyTable{ready: func() error { tries++; return test.refusal }}.dial(t, loopback)
				_, err := c.Table.Ready(t.Context(), &tablev1.ReadyRequest{})
				require.Equal(t, refusal.Info(test.refusal).GetReason(), client.Reason(err))
				require.GreaterOrEqual(t, tries, test.fewest)
				require.LessOrEqual(t, tries, test.most)
			})
		})
	}
}

func TestOnlyThisMachineIsReachedWithoutTLS(t *testing.T) {
	plain := faultyTable{ready: func() error { return nil }}
	// The dialer is in memory, whatever the target.
	for target, reached := range map[string]bool{"127.0.0.1:1": true, "[::1]:1": true, "passthrough:///hearts.invalid:1": false} {
		synctest.Test(t, func(t *testing.T) {
			_, err := plain.dial(t, target).Table.Ready(t.Context(), &tablev1.ReadyRequest{})
			require.Equal(t, reached, err == nil, "%s: %v", target, err)
		})
	}
}
