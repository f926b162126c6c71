package auth

import (
	"context"
	"crypto/ed25519"
	"log/slog"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/role"
)

const redialPause = 100 * time.Millisecond

// Streams are a port's open streams, which outlive their tokens.
type Streams interface {
	// Callers returns who opened each.
	Callers() []Caller
	// EndSessions ends those whose caller fails Check. It need only look at the sessions that are named, if any are.
	EndSessions(sessionIDs ...string)
}

// Follow keeps the copy current until ctx ends, and ends the streams that it no longer trusts.
func (t *Trust) Follow(ctx context.Context, account clusterv1.AccountServiceClient, log *slog.Logger, ports ...Streams) {
	var auditing sync.WaitGroup
	defer auditing.Wait()
	auditing.Go(func() {
		role.Every(ctx, log, "check that sessions still exist", auditInterval, func(ctx context.Context) error { return t.audit(ctx, account, ports) })
	})
	sometimes := rate.Sometimes{Interval: time.Minute}
	for {
		stream, err := account.WatchTrust(ctx, &clusterv1.WatchTrustRequest{})
		for err == nil {
			var update *clusterv1.WatchTrustResponse
			if update, err = stream.Recv(); err == nil {
				if replaced := t.apply(update); replaced {
					endSessions(ports)
				} else if ended := update.GetEndedSessionIds(); len(ended) > 0 {
					endSessions(ports, ended...)
				}
			}
		}
		t.mu.Lock()
		t.following = false
		t.mu.Unlock()
		select {
		case <-ctx.Done():
			return
		case <-time.After(redialPause):
		}
		if !refusal.Draining.Matches(err) {
			sometimes.Do(func() { log.Warn("waiting for account to send signing keys", "error", err) })
		}
	}
}

// endSessions takes the ids of ended sessions and of recalls. Without any, every stream is checked.
func endSessions(ports []Streams, ended ...string) {
	sessionIDs := make([]string, len(ended))
	for i, id := range ended {
		sessionIDs[i] = sessionOf(id)
	}
	for _, streams := range ports {
		streams.EndSessions(sessionIDs...)
	}
}

// apply takes an update in, and reports whether every key was replaced at once. A rotation never does that;
// another database does.
func (t *Trust) apply(update *clusterv1.WatchTrustResponse) (replaced bool) {
	t.end(update.GetEndedSessionIds())
	t.mu.Lock()
	defer t.mu.Unlock()
	before := t.keys
	if before == nil {
		close(t.synced)
	}
	t.following = true
	t.keys, replaced = map[string]ed25519.PublicKey{}, before != nil
	for _, key := range update.GetKeys() {
		t.keys[key.GetId()] = key.GetPublicKey()
		replaced = replaced && before[key.GetId()] == nil
	}
	if replaced {
		t.keyEpoch++
	}
	return replaced
}

func (t *Trust) end(sessionIDs []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(t.ended, func(_ string, at time.Time) bool { return now.Sub(at) > EndedSessionMemory })
	for _, id := range sessionIDs {
		t.ended[id] = now
	}
}
