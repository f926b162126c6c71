package rating_test

import (
	"context"
	"errors"
	"io"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func export(ctx context.Context, c ratingv1.RatingServiceClient, req *ratingv1.ExportGamesRequest) (messages []*ratingv1.ExportGamesResponse, err error) {
	stream, err := c.ExportGames(ctx, req)
	for err == nil {
		var message *ratingv1.ExportGamesResponse
		if message, err = stream.Recv(); err == nil {
			messages = append(messages, message)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return messages, err
}

func TestAnExportHasAllOfOnesOwnGamesAndResumes(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 2)
		c.record(rated(strangers(c.ids[1])...))
		var want []string
		for i := range 30 {
			result := ago(practice(c.ids[0], gamev1.BotLevel_BOT_LEVEL_EASY, 1), time.Duration(i)*time.Hour)
			result.Private, result.Hands = i%2 == 0, []*gamev1.HandRecord{{HandNumber: 1}}
			want = append(want, c.record(result))
		}
		games, err := export(c.as[0], c, &ratingv1.ExportGamesRequest{})
		require.NoError(t, err)
		require.Len(t, games, len(want))
		for i, message := range games {
			require.True(t, proto.Equal(c.game(0, want[i]), message.GetGame()), "game %d", i)
		}

		for _, csv := range []bool{false, true} {
			whole, err := export(c.as[0], c, &ratingv1.ExportGamesRequest{Csv: csv})
			require.NoError(t, err)
			require.Greater(t, len(whole), 2)
			for _, read := range []int{1, 2, len(whole)} {
				rest, err := export(c.as[0], c, &ratingv1.ExportGamesRequest{Csv: csv, Cursor: whole[read-1].GetCursor()})
				require.NoError(t, err)
				require.Len(t, rest, len(whole)-read)
				for i, message := range rest {
					require.True(t, proto.Equal(whole[read+i], message))
				}
			}
		}
		_, err = export(c.as[0], c, &ratingv1.ExportGamesRequest{Cursor: "!"})
		apptest.Refused(t, err, refusal.BadPageToken)
	})
}

// stalledClient takes no message until its context ends.
type stalledClient struct {
	ratingv1.RatingService_ExportGamesServer
	ctx     context.Context
	stalled chan<- error
}

func (c stalledClient) Context() context.Context { return c.ctx }

func (c stalledClient) Send(*ratingv1.ExportGamesResponse) error {
	c.stalled <- nil
	<-c.ctx.Done()
	return c.ctx.Err()
}

func TestStalledExportsAreBoundedAndHoldNoConnection(t *testing.T) {
	t.Parallel()
	storetest.EachSQL(t, func(t *testing.T, db *sqlstore.DB) {
		service, userID := openAlone(t, db, new(directory), 1), ids.New()
		service.record(t, rated(strangers(userID)...))
		var running sync.WaitGroup
		begin := func(ctx context.Context, userID string, csv bool) error {
			outcome := make(chan error, 2)
			client := stalledClient{ctx: auth.WithCaller(ctx, auth.Caller{UserID: userID}), stalled: outcome}
			running.Go(func() { outcome <- service.ExportGames(&ratingv1.ExportGamesRequest{Csv: csv}, client) })
			return <-outcome
		}
		ctx, hangUp := context.WithCancel(t.Context())
		for range 4 {
			require.NoError(t, begin(ctx, userID, false))
		}
		require.Zero(t, db.Stats().InUse)
		apptest.Refused(t, begin(ctx, userID, false), refusal.RateLimited)
		for range 196 {
			require.NoError(t, begin(ctx, ids.New(), true))
		}
		apptest.Refused(t, begin(ctx, ids.New(), true), refusal.Overloaded)

		hangUp()
		running.Wait()
		require.NoError(t, begin(t.Context(), userID, false))
		t.Cleanup(running.Wait)
	})
}
