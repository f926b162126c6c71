package redisstore

import (
	"errors"
	"net/url"
	"regexp"
	"strings"
)

// errURL stands in for the parser's error, which would quote the password.
var errURL = errors.New("the URL must look like redis://[:password@]host:port, with any @, /, ?, #, & or % in the password percent-encoded")

var (
	userInfo = regexp.MustCompile(`^\w+://[^/?#]*@`)
	// unambiguous are the characters that Go refuses in a password although they end no part of a URL.
	unambiguous = regexp.MustCompile("[ \"<>\\[\\]\\\\^`{|}[:^ascii:]]")
)

// parseURL reads a URL, and refuses one in which a password would be misread.
func parseURL(rawURL string) (*url.URL, error) {
	u, err := url.Parse(userInfo.ReplaceAllStringFunc(rawURL, func(start string) string {
		return unambiguous.ReplaceAllStringFunc(start, url.PathEscape)
	}))
	if err != nil || (u.Scheme != "redis" && u.Scheme != "rediss" && u.Scheme != "unix") {
		return nil, errURL
	}
	// The client would pass over a parameter that has a semicolon or a bad escape.
	u.RawQuery = strings.ReplaceAll(u.RawQuery, ";", "%3B")
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil || query.Has("password") && strings.Contains(rawURL, "#") {
		return nil, errURL
	}
	// An @ with no user before it means that a character in the password has ended the host early.
	if u.User == nil && u.Scheme != "unix" && strings.Contains(rawURL, "@") && !query.Has("password") {
		return nil, errURL
	}
	return u, nil
}

// withLiteralPlus keeps a + among the parameters from being read as a space.
func withLiteralPlus(u url.URL) url.URL {
	u.RawQuery = strings.ReplaceAll(u.RawQuery, "+", "%2B")
	return u
}
