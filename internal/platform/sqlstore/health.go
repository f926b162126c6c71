package sqlstore

import (
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

var errCannotSave = refusal.Unavailable.New("The server cannot write to its disk, which may be full; try again later.").RetryAfter(time.Second)

// DiskHealth tells the operator when a SQLite database cannot be written.
type DiskHealth struct {
	log     *slog.Logger
	errors  prometheus.Counter
	failure atomic.Pointer[error]
}

// NewDiskHealth registers the disk's metrics, unless the registry is nil.
func NewDiskHealth(log *slog.Logger, registry prometheus.Registerer) *DiskHealth {
	with := promauto.With(registry)
	h := &DiskHealth{log: log, errors: with.NewCounter(prometheus.CounterOpts{
		Name: "corazones_disk_errors_total", Help: "Writes to the data directory that failed.",
	})}
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "corazones_disk_failing", Help: "1 while the data directory cannot be written."},
		func() float64 {
			if h.Failure() != nil {
				return 1
			}
			return 0
		})
	return h
}

// Watch has a SQLite database report here.
func (h *DiskHealth) Watch(db *DB) { db.disk.health.Store(h) }

// Failure is the cause of the last failed write, until a trial write succeeds.
func (h *DiskHealth) Failure() error {
	if failure := h.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// failed keeps a fault of the disk for the operator, and returns a refusal for the caller.
func (h *DiskHealth) failed(path string, err error) error {
	failure := fmt.Errorf("cannot write to %s: %w", path, err)
	if h.errors.Inc(); h.failure.Swap(&failure) == nil {
		h.log.Error("calls that change anything are refused until the data directory can be written; check its free space", "error", failure)
	}
	return fmt.Errorf("%w (%w)", errCannotSave, failure)
}

func (h *DiskHealth) recovered() {
	h.log.Info("the data directory can be written again")
	h.failure.Store(nil)
}

func isDiskFault(err error) bool {
	if fault, ok := errors.AsType[*sqlite.Error](err); ok {
		switch fault.Code() & 0xff { // the higher bytes only add detail
		case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY:
			return true
		}
	}
	return false
}
