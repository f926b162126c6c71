package gateway

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Origin is a site as a browser names it, or * for any.
type Origin string

// UnmarshalText reads an origin as people copy it from an address bar.
func (o *Origin) UnmarshalText(text []byte) error {
	origin := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(string(text)), "/"))
	if u, err := url.Parse(origin); origin != "*" && (err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host) {
		return fmt.Errorf("%q is not an origin such as https://example.org", text)
	}
	*o = Origin(origin)
	return nil
}

func isAllowed(allowed []Origin, origin string) bool {
	return origin != "" && (slices.Contains(allowed, Origin(origin)) || slices.Contains(allowed, "*"))
}

// allowOrigins lets pages of the listed sites make calls. Tokens travel in a header and never in a
// cookie, so such a page can act only for a user who has logged in to it.
func allowOrigins(allowed []Origin, next http.Handler) http.Handler {
	if len(allowed) == 0 {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header, origin := w.Header(), r.Header.Get("Origin")
		header.Add("Vary", "Origin")
		if !isAllowed(allowed, origin) {
			next.ServeHTTP(w, r)
			return
		}
		header.Set("Access-Control-Allow-Origin", origin)
		if r.Method != http.MethodOptions {
			header.Set("Access-Control-Expose-Headers", "Grpc-Status, Grpc-Message, Grpc-Status-Details-Bin")
			next.ServeHTTP(w, r)
			return
		}
		header.Set("Access-Control-Allow-Methods", "GET, POST")
		// Tracing libraries each add headers of their own, and no header gives a page more than its token does.
		// The wildcard covers all but Authorization; the rest are named for whatever does not know it.
		header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type, Connect-Protocol-Version, Connect-Timeout-Ms, "+
			"Grpc-Timeout, X-Grpc-Web, X-User-Agent, Traceparent, Tracestate, Baggage, *")
		header.Set("Access-Control-Max-Age", "7200")
		w.WriteHeader(http.StatusNoContent)
	})
}
