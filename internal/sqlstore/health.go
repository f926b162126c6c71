package sqlstore

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/corazones-online/corazones/internal/refusal"
)

var errCannotSave = refusal.Unavailable.New("The server cannot write to its disk, which may be full, so this was not done; try again later.").
	RetryAfter(time.Second)

// health knows whether a SQLite file can be written.
type health struct {
	path string

	mu       sync.Mutex
	log      *slog.Logger // nil until Report
	cause    error        // nil while all is well
	failures int
}

// observe picks out the errors of a write that are the disk's fault.
func (h *health) observe(err error) error {
	fault, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	switch fault.Code() & 0xff { // the rest is the extended code
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CORRUPT:
		return h.failed(err)
	}
	return err
}

// failed turns a fault of the disk into a refusal, and keeps its cause for the operator.
func (h *health) failed(err error) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.cause == nil && h.log != nil {
		h.log.Error("cannot write to the data directory, so calls that change anything are refused; check its free space", "file", h.path, "error", err)
	}
	h.failures++
	h.cause = fmt.Errorf("cannot write to %s: %w", h.path, err)
	return fmt.Errorf("%w (%w)", errCannotSave, h.cause)
}

func (h *health) recovered() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.cause = nil; h.log != nil {
		h.log.Info("the data directory can be written again", "file", h.path)
	}
}

func (h *health) failure() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.cause
}

// Report tells the operator when a SQLite database cannot be written: in the log, in metrics, and by the
// function that it returns, whose error lasts until a trial write succeeds.
func (db *DB) Report(log *slog.Logger, registry prometheus.Registerer) (failure func() error) {
	h, with := &db.disk.health, promauto.With(registry)
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "corazones_disk_failing", Help: "1 while the data directory cannot be written."},
		func() float64 {
			if h.failure() != nil {
				return 1
			}
			return 0
		})
	with.NewCounterFunc(prometheus.CounterOpts{Name: "corazones_disk_errors_total", Help: "Writes to the data directory that failed."},
		func() float64 {
			h.mu.Lock()
			defer h.mu.Unlock()
			return float64(h.failures)
		})
	h.mu.Lock()
	defer h.mu.Unlock()
	h.log = log
	return h.failure
}
