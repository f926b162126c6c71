package gateway_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
)

func TestBrowserClient(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	dist := os.DirFS("web/dist")

	type answer struct {
		status int
		header http.Header
		body   []byte
	}
	fetch := func(t *testing.T, method, path string, header http.Header) answer {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), method, "http://"+server.HTTP+path, http.NoBody)
		require.NoError(t, err)
		request.Header = header
		client := http.Client{Transport: &http.Transport{DisableCompression: true, DisableKeepAlives: true}}
		response, err := client.Do(request)
		require.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		return answer{response.StatusCode, response.Header, body}
	}

	t.Run("every file is served as built, under the policy", func(t *testing.T) {
		t.Parallel()
		names, err := fs.Glob(dist, "*")
		require.NoError(t, err)
		require.Contains(t, names, "index.html")
		for _, name := range names {
			built, err := fs.ReadFile(dist, name)
			require.NoError(t, err)
			got := fetch(t, http.MethodGet, "/"+name, http.Header{})
			require.True(t, bytes.Equal(built, got.body), name)
			require.NotEmpty(t, got.header.Get("Content-Type"), name)
			require.Equal(t, "nosniff", got.header.Get("X-Content-Type-Options"), name)
			require.Contains(t, got.header.Get("Content-Security-Policy"), "default-src 'none'", name)
			require.NotContains(t, got.header.Get("Content-Security-Policy"), "unsafe", name)
		}
	})

	t.Run("the page is revalidated, and its scripts and styles are kept for ever", func(t *testing.T) {
		t.Parallel()
		page := fetch(t, http.MethodGet, "/?from=a-friend", http.Header{})
		require.Equal(t, "no-cache", page.header.Get("Cache-Control"))
		again := fetch(t, http.MethodGet, "/", http.Header{"If-None-Match": {page.header.Get("ETag")}})
		require.Equal(t, http.StatusNotModified, again.status)

		hashed := regexp.MustCompile(`app-\w+\.(js|css)`).FindAllString(string(page.body), -1)
		require.GreaterOrEqual(t, len(hashed), 2)
		chunks, err := fs.Glob(dist, "app-*")
		require.NoError(t, err)
		require.Subset(t, chunks, hashed)
		for _, name := range chunks {
			require.Contains(t, fetch(t, http.MethodHead, "/"+name, http.Header{}).header.Get("Cache-Control"), "immutable")
		}
	})

	t.Run("gzip goes to those who accept it", func(t *testing.T) {
		t.Parallel()
		plain := fetch(t, http.MethodGet, "/", http.Header{})
		for accept, packed := range map[string]bool{"gzip, br": true, "br, GZIP;q=0.5": true, "gzip; q=0": false, "br": false} {
			got := fetch(t, http.MethodGet, "/", http.Header{"Accept-Encoding": {accept}})
			require.Equal(t, "Accept-Encoding", got.header.Get("Vary"))
			require.Equal(t, packed, got.header.Get("Content-Encoding") == "gzip", accept)
			require.Equal(t, packed, got.header.Get("ETag") != plain.header.Get("ETag"), accept)
			if packed {
				unpacked, err := gzip.NewReader(bytes.NewReader(got.body))
				require.NoError(t, err)
				got.body, err = io.ReadAll(unpacked)
				require.NoError(t, err)
			}
			require.Equal(t, plain.body, got.body, accept)
		}
	})

	t.Run("nothing else is served", func(t *testing.T) {
		t.Parallel()
		for _, path := range []string{"/app-GONE.js", "/web/dist/index.html", "/package.json"} {
			got := fetch(t, http.MethodGet, path, http.Header{})
			require.Equal(t, http.StatusNotFound, got.status, path)
			require.Equal(t, "no-store", got.header.Get("Cache-Control"), path)
		}
		call := fetch(t, http.MethodPost, "/corazones.Nothing/Here", http.Header{"Content-Type": {"application/json"}})
		require.Equal(t, http.StatusNotFound, call.status)
		require.Contains(t, string(call.body), "unimplemented")
	})
}
