package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

const (
	saltSize = 16
	sumSize  = 32
	// The start of a PHC string, which goes on with the salt and the sum.
	costFormat = "$argon2id$v=19$m=%d,t=%d,p=%d$"

	maxHashWorkers = 8
	queuePerWorker = 256
	// maxHashWait leaves a call enough of its ten seconds to finish.
	maxHashWait = 7 * time.Second
)

type hashCost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

var (
	standardCost = hashCost{19 << 10, 2, 1} // OWASP's advice
	weakCost     = hashCost{8, 1, 1}

	errBusy = refusal.Unavailable.New("Many people are logging in just now; try again in a few seconds.").RetryAfter(3 * time.Second)
)

// hasher runs a few Argon2id hashes at a time, so that a burst of logins cannot take every core or exhaust memory.
type hasher struct {
	cost     hashCost
	metrics  *metrics
	admitted chan struct{} // a slot for each hash that runs or waits
	running  chan struct{}
}

func newHasher(cost hashCost, m *metrics) *hasher {
	workers := hashWorkers(runtime.GOMAXPROCS(0), debug.SetMemoryLimit(-1))
	return &hasher{cost, m, make(chan struct{}, workers*queuePerWorker), make(chan struct{}, workers)}
}

// hashWorkers leaves one core, and seven eighths of Go's memory limit, to the rest of the process.
func hashWorkers(cores int, memoryLimit int64) int64 {
	fit := memoryLimit / 8 / (int64(standardCost.memoryKiB) << 10)
	return max(min(int64(cores-1), fit, maxHashWorkers), 1)
}

// hash returns a PHC string, which names its own cost.
func (h *hasher) hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, saltSize)
	rand.Read(salt)
	return h.derive(ctx, password, h.cost, salt)
}

// matches reports whether a password is the one that was hashed. An empty hash matches nothing, and takes
// as long to say so.
func (h *hasher) matches(ctx context.Context, password, hash string) (bool, error) {
	if hash == "" {
		_, err := h.hash(ctx, password)
		return false, err
	}
	cost, salt, err := parseHash(hash)
	if err != nil {
		return false, err
	}
	derived, err := h.derive(ctx, password, cost, salt)
	return subtle.ConstantTimeCompare([]byte(derived), []byte(hash)) == 1, err
}

// outdated reports whether a hash cost less than a new one would.
func (h *hasher) outdated(hash string) bool {
	cost, _, err := parseHash(hash)
	return err == nil && cost.memoryKiB*cost.passes < h.cost.memoryKiB*h.cost.passes
}

func (h *hasher) derive(ctx context.Context, password string, cost hashCost, salt []byte) (string, error) {
	select {
	case h.admitted <- struct{}{}:
		defer func() { <-h.admitted }()
	default:
		h.metrics.hashesRefused.Inc()
		return "", errBusy
	}
	h.metrics.hashQueue.Inc()
	defer h.metrics.hashQueue.Dec()
	select {
	case h.running <- struct{}{}:
		defer func() { <-h.running }()
	case <-time.After(maxHashWait):
		h.metrics.hashesRefused.Inc()
		return "", errBusy
	case <-ctx.Done():
		return "", ctx.Err()
	}
	start := time.Now()
	// Keyboards differ in how they compose accents, and in the width of letters and spaces.
	sum := argon2.IDKey([]byte(norm.NFKC.String(password)), salt, cost.passes, cost.memoryKiB, cost.lanes, sumSize)
	h.metrics.hashSeconds.Observe(time.Since(start).Seconds())
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(costFormat+"%s$%s", cost.memoryKiB, cost.passes, cost.lanes, encode(salt), encode(sum)), nil
}

func parseHash(hash string) (cost hashCost, salt []byte, err error) {
	var rest string
	_, err = fmt.Sscanf(hash, costFormat+"%s", &cost.memoryKiB, &cost.passes, &cost.lanes, &rest)
	if err != nil || cost.passes == 0 || cost.lanes == 0 {
		return cost, nil, errors.New("a stored password hash is not an Argon2id PHC string")
	}
	encodedSalt, _, _ := strings.Cut(rest, "$")
	salt, err = base64.RawStdEncoding.DecodeString(encodedSalt)
	return cost, salt, err
}
