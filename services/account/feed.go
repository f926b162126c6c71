package account

import (
	"crypto/ed25519"
	"slices"
	"sync"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
)

// maxEndedPerMessage keeps a message far below the 4 MiB that gRPC receives.
const maxEndedPerMessage = 50_000

// trustFeed is a replica's copy of the keys and of the last hour's ended sessions. Each watcher reads it
// at its own pace, so a slow one holds nothing up.
type trustFeed struct {
	mu        sync.Mutex
	keys      []signingKey
	published []*clusterv1.SigningKey
	ended     []string // in the order added
	addTimes  map[string]time.Time
	forgotten int // how many came before ended[0]
	changed   chan struct{}
}

func newTrustFeed() *trustFeed {
	return &trustFeed{addTimes: map[string]time.Time{}, changed: make(chan struct{})}
}

func (f *trustFeed) setKeys(keys []signingKey) {
	f.mu.Lock()
	defer f.mu.Unlock()
	unchanged := slices.EqualFunc(keys, f.keys, func(a, b signingKey) bool { return a.id == b.id })
	if f.keys = keys; unchanged {
		return
	}
	f.published = nil
	for _, key := range keys {
		f.published = append(f.published, &clusterv1.SigningKey{Id: key.id, PublicKey: key.private().Public().(ed25519.PublicKey)})
	}
	f.wake()
}

// signer returns the newest key that has started, or the first if this clock is behind that key's maker.
func (f *trustFeed) signer(now time.Time) signingKey {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, key := range slices.Backward(f.keys) {
		if key.startTime <= now.UnixMilli() {
			return key
		}
	}
	return f.keys[0]
}

func (f *trustFeed) addEnded(sessionIDs []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := time.Now()
	for len(f.ended) > 0 && now.Sub(f.addTimes[f.ended[0]]) > auth.EndedSessionMemory {
		delete(f.addTimes, f.ended[0])
		f.ended = f.ended[1:]
		f.forgotten++
	}
	before := len(f.ended)
	for _, id := range sessionIDs {
		if _, known := f.addTimes[id]; !known {
			f.addTimes[id] = now
			f.ended = append(f.ended, id)
		}
	}
	if len(f.ended) > before {
		f.wake()
	}
}

func (f *trustFeed) wake() {
	close(f.changed)
	f.changed = make(chan struct{})
}

// since returns the message for a watcher at a position, its next position, and a channel that is closed
// once there is more to send.
func (f *trustFeed) since(position int) (update *clusterv1.WatchTrustResponse, next int, changed <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	from := max(position-f.forgotten, 0)
	to := min(from+maxEndedPerMessage, len(f.ended))
	more := f.changed
	if to < len(f.ended) {
		more = make(chan struct{})
		close(more)
	}
	return &clusterv1.WatchTrustResponse{Keys: f.published, EndedSessionIds: f.ended[from:to:to]}, f.forgotten + to, more
}
