package domain

import (
	"net"
	"net/http"
	"net/url"
	"strconv"
)

// Redirect is all that the plain port serves: the authority's HTTP challenge, and the way to HTTPS.
func (c *Certificate) Redirect() http.Handler {
	return c.issuer.HTTPChallengeHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		secure := url.URL{Scheme: "https", Host: c.publicHost(r)}
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			// A program that followed a redirect would go on sending its password or token in the clear first.
			http.Error(w, "This port takes no calls; use "+secure.String()+".", http.StatusBadRequest)
			return
		}
		secure.Path, secure.RawPath, secure.RawQuery = r.URL.Path, r.URL.RawPath, r.URL.RawQuery
		http.Redirect(w, r, secure.String(), http.StatusPermanentRedirect)
	}))
}

// publicHost is where a visitor finds HTTPS. One who came by port 80, as a Host without a port shows, finds it
// at 443, even if a router or a container maps those two to other ports of ours.
func (c *Certificate) publicHost(r *http.Request) string {
	if _, _, err := net.SplitHostPort(r.Host); err != nil || c.https.Port == 443 {
		return c.name
	}
	return net.JoinHostPort(c.name, strconv.Itoa(c.https.Port))
}
