package gateway

import (
	"errors"
	"math"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/corazones-online/corazones/internal/platform/quota"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

const kib, mib = 1 << 10, 1 << 20

// docs/limits.md explains every number in this file.
const (
	streamsPerUser = 16
	// Streams and calls on one gRPC connection. A proxy opens another when it needs more.
	streamsPerConnection = 1024
	// Streams and calls on one WebSocket, which is one client's.
	callsPerSocket = 64
	// smallFrame fits an ordinary call with its token, and maxFrame the largest request with the longest one.
	smallFrame, maxFrame = kib, rpc.MaxRequest + rpc.MaxHeaders

	headerTime = 10 * time.Second
	uploadTime = 10 * time.Second
	// sendTime is how long one message may wait for the client to read those before it.
	sendTime = 30 * time.Second
	// httpErrorTime is how long net/http waits to write a refusal of its own.
	httpErrorTime = 10 * time.Second
	// deadPeerTime is how long a client may leave us unanswered before its connection is dropped.
	deadPeerTime = 20 * time.Second
	grpcIdleTime = time.Minute
	// httpIdleTime is longer than most load balancers', so that they are the ones to hang up.
	httpIdleTime = 2 * time.Minute
	// abandonTime ends a connection that has no call, and yet is never idle enough for the two above.
	abandonTime = httpIdleTime + 30*time.Second
)

// What each thing is reckoned to take of the heap and the stacks, besides its headers and its request.
const (
	connectionMemory = 16 * kib
	callMemory       = 16 * kib
	streamMemory     = 18 * kib
	responseMemory   = 24 * kib
	// A WebSocket has one goroutine and small buffers, and its streams share them.
	socketMemory, socketWithTLSMemory, socketStreamMemory = 8 * kib, 18 * kib, 13 * kib
	// blockedMemory has the window of a stream that is relayed from another role, or of unread requests.
	blockedMemory = 256 * kib
	// decodedPerByte is the worst case: a list of empty messages.
	decodedPerByte = 32
)

// limits is everything that clients can hold on the two ports. Callers with a token and those without have
// separate pools, so no flood of the one kind takes anything from the other.
type limits struct {
	proxies []netip.Prefix
	hits    *prometheus.CounterVec
	// accepted counts the connections of both ports.
	accepted atomic.Uint64

	// A connection is anonymous until it carries a valid token. Then it counts for that user, and in players.
	anonymousConnections, userConnections *quota.Pool
	// players is the memory of logged-in connections and streams, by address, since accounts are cheap.
	players *quota.Pool
	// healthWatches has the streams without a token: health's, and visitors' of a review.
	healthWatches *quota.Pool

	anonymous, loggedIn callerPools
}

// callerPools are the pools that there are two of.
type callerPools struct {
	// The memory of calls, by user, or by address for those with no token: while they wait for the client to
	// send or to read, and while they run in the server.
	waiting, running *quota.Pool
	// backlog is the gRPC responses that are not yet written, by connection.
	backlog *quota.Pool
	// unclaimed is the HTTP/2 requests that have reached no handler of ours, by connection.
	unclaimed *quota.Pool
	pacer     *pacer
}

// newLimits returns limits with nothing held. Without perOwner only the totals apply.
func newLimits(c capacity, perOwner bool, proxies []netip.Prefix, registry prometheus.Registerer) *limits {
	with := promauto.With(registry)
	l := &limits{proxies: proxies, hits: with.NewCounterVec(prometheus.CounterOpts{
		Name: "corazones_gateway_limit_hits_total", Help: "Calls and connections that a limit refused or ended.",
	}, []string{"limit", "scope"})}
	pool := func(name string, rules quota.Limits) *quota.Pool {
		if !perOwner {
			rules.Each = 0
		}
		each, total := l.hits.WithLabelValues(name, "each"), l.hits.WithLabelValues(name, "total")
		p := quota.New(rules, func(limit error) {
			if errors.Is(limit, quota.ErrOwnerFull) {
				each.Inc()
			} else {
				total.Inc()
			}
		})
		with.NewGaugeFunc(prometheus.GaugeOpts{
			Name: "corazones_gateway_limit_usage_ratio", Help: "How much of a limit's total is in use.",
			ConstLabels: prometheus.Labels{"limit": name},
		}, p.Usage)
		return p
	}
	anonymous := min(2048, c.descriptors/2)
	l.anonymousConnections = pool("anonymous_connections", quota.Limits{Total: anonymous, Each: anonymous / 4 * 3, DropOldest: true})
	l.userConnections = pool("user_connections", quota.Limits{Total: c.descriptors - anonymous, Each: 2 * streamsPerUser, Safe: math.MaxInt})
	l.players = pool("players", quota.Limits{Total: c.memory, Safe: c.memory / 8})
	l.healthWatches = pool("health_watches", quota.Limits{Total: 8 * mib, Each: 4 * mib, Safe: 256 * kib})
	l.anonymous = callerPools{
		pacer:     new(pacer),
		waiting:   pool("anonymous_waiting", quota.Limits{Total: 16 * mib, Each: 12 * mib, DropOldest: true}),
		running:   pool("anonymous_running", quota.Limits{Total: 16 * mib, Each: 8 * mib, Safe: 256 * kib}),
		backlog:   pool("anonymous_backlog", quota.Limits{Total: 8 * mib, DropOldest: true}),
		unclaimed: pool("anonymous_unclaimed", quota.Limits{Total: 1024, DropOldest: true}),
	}
	l.loggedIn = callerPools{
		pacer:     new(pacer),
		waiting:   pool("user_waiting", quota.Limits{Total: max(8*mib, c.memory/32), Each: 4 * mib, DropOldest: true}),
		running:   pool("user_running", quota.Limits{Total: max(8*mib, c.memory/8), Each: 8 * mib, Safe: 256 * kib}),
		backlog:   pool("user_backlog", quota.Limits{Total: max(8*mib, c.memory/32), DropOldest: true}),
		unclaimed: pool("user_unclaimed", quota.Limits{Total: 1024, DropOldest: true}),
	}
	for _, name := range []string{requestSizeLimit, uploadTimeLimit, sendTimeLimit, abandonTimeLimit, userStreamsLimit, socketCallsLimit} {
		l.hits.WithLabelValues(name, "each")
	}
	return l
}

// The limits that are not pools, as the metric names them.
const (
	requestSizeLimit = "request_size"
	uploadTimeLimit  = "upload_time"
	sendTimeLimit    = "send_time"
	abandonTimeLimit = "abandon_time"
	userStreamsLimit = "user_streams"
	socketCallsLimit = "socket_calls"
)

func (l *limits) hit(name string) { l.hits.WithLabelValues(name, "each").Inc() }
