package gateway

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

// bundle is the browser client. It is committed, so that building the server needs no Node.
//
//go:embed web/dist
var bundle embed.FS

const bundleDir = "web/dist"

// contentPolicy lets the page load and call nothing but its own origin, and turn no string into markup or code.
// Its one Trusted Types policy gives the address of the worker that shows notifications.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types worker"

// contentTypes spares us package mime, whose answers depend on the host.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".png":  "image/png",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
}

// browserClient serves the bundle's files, and its page at the root. Any request but a read goes to other.
func browserClient(other http.HandlerFunc) http.Handler {
	files := map[string]http.Handler{}
	entries, _ := bundle.ReadDir(bundleDir) // go:embed has checked that it is there
	for _, entry := range entries {
		files["/"+entry.Name()] = bundleFile(entry.Name())
	}
	files["/"] = files["/index.html"]

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			other(w, r)
			return
		}
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		if file, ok := files[r.URL.Path]; ok {
			file.ServeHTTP(w, r)
			return
		}
		// During a rollout another replica may have this file, so no cache may remember its absence.
		header.Set("Cache-Control", "no-store")
		http.NotFound(w, r)
	})
}

func bundleFile(name string) http.Handler {
	plain, _ := bundle.ReadFile(path.Join(bundleDir, name))
	digest := sha256.Sum256(plain)
	packed := sync.OnceValue(func() []byte { return compress(plain) })
	caching := "no-cache"
	if strings.HasPrefix(name, "app-") { // the rest of the name is a hash of the content
		caching = "public, max-age=31536000, immutable"
	}

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Type", contentTypes[path.Ext(name)])
		header.Set("Cache-Control", caching)
		header.Add("Vary", "Accept-Encoding")
		body, encoding := plain, "identity"
		if accepts(r, "Accept-Encoding", "gzip") {
			body, encoding = packed(), "gzip"
			header.Set("Content-Encoding", encoding)
		}
		header.Set("ETag", fmt.Sprintf(`"%x-%s"`, digest[:12], encoding))
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
	})
}

// compress cannot fail: the level is valid, and it writes to memory.
func compress(plain []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write(plain)
	_ = w.Close()
	return packed.Bytes()
}
