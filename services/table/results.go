package table

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/services/table/internal/game"
	"github.com/corazones-online/corazones/services/table/internal/gamelog"
	"github.com/corazones-online/corazones/services/table/internal/outbox"
)

// recipients has the call by which each role takes a result. A setup names the roles that hear of its game.
func recipients(env role.Env) map[string]outbox.Recipient {
	return map[string]outbox.Recipient{
		"lobby": func(ctx context.Context, g *game.Game, result *clusterv1.GameResult) error {
			_, err := env.Lobby.CloseTable(ctx, &clusterv1.CloseTableRequest{TableId: result.GetTableId(), LeaverIds: g.Leavers(), Status: g.Status()})
			return err
		},
		"rating": func(ctx context.Context, _ *game.Game, result *clusterv1.GameResult) error {
			return asRefusal(submitResult(ctx, env.Rating, result))
		},
		"club": func(ctx context.Context, _ *game.Game, result *clusterv1.GameResult) error {
			_, err := env.Club.CountResult(ctx, &clusterv1.CountResultRequest{Version: format.Of(result), Result: result})
			return asRefusal(err)
		},
	}
}

// asRefusal marks the answer of a role that works, but will not store this result. It leaves any other as it is.
func asRefusal(err error) error {
	if code := status.Code(err); code == codes.InvalidArgument || code == codes.Internal || code == codes.ResourceExhausted {
		return &outbox.Refusal{Cause: err, Invalid: code == codes.InvalidArgument}
	}
	return err
}

// submitResult sends a result by a call that fails on a replica of rating that would misread it.
func submitResult(ctx context.Context, rating clusterv1.RatingServiceClient, result *clusterv1.GameResult) (err error) {
	if version := format.Of(result); version > 1 {
		_, err = rating.SubmitResult(ctx, &clusterv1.SubmitResultRequest{Version: version, Result: result})
	} else {
		_, err = rating.RecordGame(ctx, &clusterv1.RecordGameRequest{Result: result})
	}
	return err
}

// outboxes has an outbox for each recipient, by role.
type outboxes map[string]*outbox.Outbox

func newOutboxes(env role.Env, store *gamelog.Store) outboxes {
	all := outboxes{}
	for name, recipient := range recipients(env) {
		all[name] = outbox.New(name, recipient, store, env.Log)
	}
	return all
}

// offer delivers an ended game without waiting. A role that this replica does not know is left to a newer one.
func (all outboxes) offer(g *game.Game) {
	for _, name := range g.Setup.GetToldRoles() {
		if o := all[name]; o != nil {
			o.Offer(g.Setup.GetTableId())
		}
	}
}
