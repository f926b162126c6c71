package rpc

import (
	"context"
	"net/netip"
	"slices"
	"strings"

	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
)

const (
	originAddrHeader  = "corazones-origin-addr"
	originAgentHeader = "corazones-origin-agent"
	maxUserAgent      = 200
)

// Origin is where a call came from.
type Origin struct {
	Addr      netip.Addr
	UserAgent string // printable ASCII, and short
}

type originKey struct{}

// OriginOf returns the origin of a call that needs no token, or of a report. Other calls are known by their token.
func OriginOf(ctx context.Context) Origin {
	origin, _ := ctx.Value(originKey{}).(Origin)
	return origin
}

// ObserveOrigin is the public port's step.
func ObserveOrigin(proxies []netip.Prefix) Step {
	return withOrigin(func(ctx context.Context) Origin {
		return Origin{ClientAddr(ctx, proxies), UserAgent(ctx)}
	})
}

// UserAgent returns what an Origin keeps of that header.
func UserAgent(ctx context.Context) string {
	agent := printable(header(ctx, "user-agent"))
	return strings.Clone(agent[:min(len(agent), maxUserAgent)])
}

// ClientAddr returns the address that a call on a public port came from. It believes X-Forwarded-For for as
// long as each hop, from the nearest, is one of the trusted proxies.
func ClientAddr(ctx context.Context, proxies []netip.Prefix) (addr netip.Addr) {
	if p, ok := peer.FromContext(ctx); ok {
		addr = parseAddr(p.Addr.String())
	}
	hops := strings.Join(metadata.ValueFromIncomingContext(ctx, "x-forwarded-for"), ",")
	for slices.ContainsFunc(proxies, func(p netip.Prefix) bool { return p.Contains(addr) }) {
		comma := strings.LastIndexByte(hops, ',')
		before := parseAddr(strings.TrimSpace(hops[comma+1:]))
		if !before.IsValid() {
			break
		}
		addr, hops = before, hops[:max(comma, 0)]
	}
	return addr
}

// Network names an address as the limits count it. One IPv6 subscriber has a whole /64.
func Network(addr netip.Addr) string {
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().String()
	}
	return addr.String()
}

// InheritOrigin is the cluster port's step. It takes the gateway's word.
func InheritOrigin() Step {
	return withOrigin(func(ctx context.Context) Origin {
		return Origin{parseAddr(header(ctx, originAddrHeader)), header(ctx, originAgentHeader)}
	})
}

func withOrigin(find func(context.Context) Origin) Step {
	return func(m Method) Handler {
		if !m.limitedByAddress() {
			return m.Serve
		}
		return func(ctx context.Context, x Exchange) error {
			return m.Serve(context.WithValue(ctx, originKey{}, find(ctx)), x)
		}
	}
}

func parseAddr(s string) netip.Addr {
	addr, err := netip.ParseAddr(s)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(s)
		addr = withPort.Addr()
	}
	return addr.Unmap().WithZone("")
}

// printable keeps the characters that gRPC allows in a header.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return -1
		}
		return r
	}, s)
}
