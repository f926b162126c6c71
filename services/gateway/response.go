package gateway

import (
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// abortGrace is how long a client has to take what is being written to it, once its call has been ended.
const abortGrace = time.Second

// response is an http.ResponseWriter whose writes are counted and timed. Any of them can block, even a
// short refusal, since an HTTP/2 client may keep its window shut.
type response struct {
	http.ResponseWriter
	limits  *limits
	conn    *connection
	payer   payer
	headers int
	// inStream is set during a stream's Send, which the call watches itself.
	inStream  bool
	unflushed bool

	mu   sync.Mutex
	done bool
}

type responseKey struct{}

// limitHTTP applies the limits to every HTTP request, whatever its path, and hands it to its port's handler.
func (l *limits) limitHTTP() http.Handler {
	return http.HandlerFunc(func(inner http.ResponseWriter, r *http.Request) {
		web := r.Context().Value(webConnKey{}).(*webConn)
		_ = http.NewResponseController(inner).SetWriteDeadline(time.Time{}) // over HTTP/2 this waits its turn
		web.claim()
		conn := web.socket
		conn.beginCall()
		defer conn.endCall()
		ctx := asGRPC(r)
		w := &response{
			ResponseWriter: inner, limits: l, conn: conn, headers: 2*rpc.HeaderMemory(ctx) + len(r.RequestURI),
			payer: payer{l.anonymous, rpc.Network(rpc.ClientAddr(ctx, l.proxies))},
		}
		defer w.finish()
		if r.ProtoMajor == 1 && r.ContentLength != 0 {
			// To reuse the connection, net/http would wait for an unread body before it sent the answer.
			// It still reads on afterwards, and drops the deadline once the body is in.
			w.Header().Set("Connection", "close")
			_ = http.NewResponseController(inner).SetReadDeadline(time.Now().Add(uploadTime + abortGrace))
		}
		web.handler.ServeHTTP(w, r.WithContext(context.WithValue(ctx, responseKey{}, w)))
		if r.ProtoMajor == 2 && w.unflushed {
			w.Flush() // or net/http would, with no limit
		}
	})
}

func (w *response) Write(data []byte) (int, error) {
	w.unflushed = true
	defer w.watch(len(data))()
	return w.ResponseWriter.Write(data)
}

// ReadFrom copies a file in smaller pieces than io.Copy would, since a slow client keeps one for each file.
func (w *response) ReadFrom(file io.Reader) (int64, error) {
	return io.CopyBuffer(struct{ io.Writer }{w}, file, make([]byte, 8*kib))
}

func (w *response) Flush() {
	w.unflushed = false
	defer w.watch(0)()
	_ = http.NewResponseController(w.ResponseWriter).Flush() // the next Write reports a failure
}

func (w *response) watch(size int) (stop func()) {
	if w.inStream {
		return func() {}
	}
	slot := w.payer.wait(responseMemory+w.headers+size, w.stopWriting)
	timer := time.AfterFunc(sendTime, func() {
		w.limits.hit(sendTimeLimit)
		w.stopWriting()
	})
	return func() {
		timer.Stop()
		slot.Release()
	}
}

// stopWriting fails the write in progress and all later ones. Over HTTP/2 that takes a reset, which cannot be
// written either if the whole connection is blocked.
func (w *response) stopWriting() {
	w.unlessDone(func(c *http.ResponseController) {
		_ = c.SetWriteDeadline(time.Unix(1, 0))
		time.AfterFunc(abortGrace, func() { w.unlessDone(func(*http.ResponseController) { w.conn.dropIfWriting() }) })
	})
}

// stopReading fails the read of the request that is in progress.
func (w *response) stopReading() {
	w.unlessDone(func(c *http.ResponseController) { _ = c.SetReadDeadline(time.Unix(1, 0)) })
}

// unlessDone is for other goroutines, which must not touch the writer once its handler has returned.
func (w *response) unlessDone(act func(*http.ResponseController)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.done {
		act(http.NewResponseController(w.ResponseWriter))
	}
}

func (w *response) finish() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.done = true
}
