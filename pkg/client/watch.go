package client

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// maxSilence is over two missed heartbeats.
const maxSilence = 25 * time.Second

var errSilent = status.Error(codes.Unavailable, "the stream fell silent")

// WatchTable yields a table's messages until its game ends. A stream that breaks or falls silent is
// resumed from its cursor for as long as ctx lasts, so each event comes once and in order, unless a
// snapshot stands in for it. An error is the last thing yielded.
func (c *Client) WatchTable(ctx context.Context, request *tablev1.WatchTableRequest) iter.Seq2[*tablev1.WatchTableResponse, error] {
	return func(yield func(*tablev1.WatchTableResponse, error) bool) {
		cursor := request.GetCursor()
		open := func(ctx context.Context) (tablev1.TableService_WatchTableClient, error) {
			resumed := &tablev1.WatchTableRequest{}
			proto.Merge(resumed, request)
			resumed.Cursor = cursor
			return c.Table.WatchTable(ctx, resumed)
		}
		follow(ctx, c, open, func(message *tablev1.WatchTableResponse, err error) bool {
			cursor = cmp.Or(message.GetCursor(), cursor)
			return yield(message, err)
		})
	}
}

// WatchLobby yields the lobby's messages for as long as ctx lasts. A stream that breaks or falls silent
// is opened again, and starts with a new snapshot. An error is the last thing yielded.
func (c *Client) WatchLobby(ctx context.Context, request *lobbyv1.WatchLobbyRequest) iter.Seq2[*lobbyv1.WatchLobbyResponse, error] {
	return func(yield func(*lobbyv1.WatchLobbyResponse, error) bool) {
		follow(ctx, c, func(ctx context.Context) (lobbyv1.LobbyService_WatchLobbyClient, error) {
			return c.Lobby.WatchLobby(ctx, request)
		}, yield)
	}
}

// QuickMatch searches until the user has a seat, and returns the table. If they have one already, which
// is also how a lost reply looks, it returns that table.
func (c *Client) QuickMatch(ctx context.Context, request *lobbyv1.QuickMatchRequest) (table *lobbyv1.Table, err error) {
	follow(ctx, c, func(ctx context.Context) (lobbyv1.LobbyService_QuickMatchClient, error) {
		return c.Lobby.QuickMatch(ctx, request)
	}, func(message *lobbyv1.QuickMatchResponse, failure error) bool {
		table, err = message.GetTable(), failure
		return table == nil
	})
	if Reason(err) == "ALREADY_SEATED" {
		own, err := c.Lobby.GetTable(ctx, &lobbyv1.GetTableRequest{})
		return own.GetTable(), err
	}
	return table, err
}

type opener[T any] func(context.Context) (grpc.ServerStreamingClient[T], error)

// follow yields the messages of one stream after another, until one ends well or is refused.
func follow[T any](ctx context.Context, c *Client, open opener[T], yield func(*T, error) bool) {
	var pauses pauses
	for renewed, worked := false, false; ; {
		session := c.freshSession(ctx)
		heard, err := read(ctx, open, yield)
		if heard {
			pauses.last, renewed, worked = 0, false, true
		}
		if worthRenewing(session, err) && !renewed {
			if err = c.renew(ctx, session); err == nil {
				renewed = true
				continue
			}
		}
		if err == nil {
			return
		}
		if status.Code(err) == codes.Unavailable || worked && wasReset(err) {
			err = pauses.wait(ctx, err)
		}
		if err != nil {
			yield(nil, err)
			return
		}
	}
}

// read yields the messages of one stream, and reports whether there were any.
func read[T any](ctx context.Context, open opener[T], yield func(*T, error) bool) (heard bool, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(maxSilence, func() { cancel(errSilent) })
	defer watchdog.Stop()

	stream, err := open(ctx)
	for err == nil {
		var message *T
		if message, err = stream.Recv(); err == nil {
			heard = true
			watchdog.Stop() // the time that the caller takes is not the server's silence
			if !yield(message, nil) {
				return true, nil
			}
			watchdog.Reset(maxSilence)
		}
	}
	switch {
	case errors.Is(err, io.EOF):
		return heard, nil
	case errors.Is(context.Cause(ctx), errSilent):
		return heard, errSilent
	}
	return heard, err
}
