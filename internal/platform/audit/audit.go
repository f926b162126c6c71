// Package audit puts what the operator or a moderator has another role do in account's audit log.
package audit

import (
	"context"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/role"
)

// timeout is how long a call waits for account.
const timeout = 3 * time.Second

// Record logs an act that is done, even if whoever asked has hung up since. Repairs must work while account is
// down, so a failure is only a warning, which then is the act's record.
func Record(ctx context.Context, env role.Env, act *clusterv1.RecordActRequest) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	if _, err := env.Account.RecordAct(ctx, act); err != nil {
		env.Log.Warn("an act is missing from the audit log",
			"action", act.GetAction().String(), "table", act.GetTableId(), "user", act.GetUserId(),
			"subject", act.GetSubjectId(), "moderator", act.GetModeratorId(), "error", err)
	}
}
