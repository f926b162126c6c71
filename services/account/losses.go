package account

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

const (
	lossInterval = 2 * time.Second
	// lossReportTime is how long a loss is reported. It is kept in SQL, so a restart does not end it early.
	lossReportTime = time.Hour
	// Several replicas notice one loss. Within lossDedupTime it is recorded once.
	lossDedupTime = time.Minute
)

// loss is a way in which a store has lost data. Its value is stored, and is a metric's label.
type loss string

const (
	databaseLost  loss = "database_lost"
	databaseOlder loss = "database_older"
	redisLost     loss = "redis_lost"
)

var lossAdvice = map[loss]string{
	databaseLost: "the database is empty, or not the one that these games were played with; check --database and --data-dir, " +
		"or restore a backup, and restart account and rating; if you have just corrected or restored it, " +
		"this is expected, and after a restore you need only repeat the bans and password resets since the backup",
	databaseOlder: "the database has gone back in time, as after a restore; if that was not meant, go back to the newer one, " +
		"and otherwise repeat the bans and password resets since the backup",
	redisLost: "Redis is empty, or not the one that this database was used with, so the games in play are gone; " +
		"unless you have just moved it or corrected its address, check --redis, --redis-prefix and its persistence",
}

func recordLoss(ctx context.Context, q sqlstore.Querier, kind loss) error {
	now := time.Now()
	_, err := q.ExecContext(ctx, `
		INSERT INTO store_losses AS l (kind, notice_time) VALUES ($1, $2)
		ON CONFLICT (kind) DO UPDATE SET notice_time = $2 WHERE l.notice_time < $3`,
		string(kind), now.UnixMilli(), now.Add(-lossDedupTime).UnixMilli())
	return err
}

type noticedLoss struct {
	kind string
	time int64
}

// lossReport tells the operator of the losses that any replica has recorded.
type lossReport struct {
	env     role.Env
	gauge   *prometheus.GaugeVec
	noticed map[loss]time.Time
	missing time.Time // when the tables were last found missing; zero while they are there
}

func newLossReport(env role.Env) *lossReport {
	r := &lossReport{env: env, gauge: promauto.With(env.Metrics).NewGaugeVec(prometheus.GaugeOpts{
		Name: "corazones_store_loss", Help: "1 for an hour after a store was found to have lost data.",
	}, []string{"kind"})}
	r.show()
	return r
}

func (r *lossReport) update(ctx context.Context) error {
	defer r.show()
	rows, err := sqlstore.Select(ctx, r.env.SQL, func(l *noticedLoss) []any { return []any{&l.kind, &l.time} },
		`SELECT kind, notice_time FROM store_losses WHERE notice_time > $1`, time.Now().Add(-lossReportTime).UnixMilli())
	// A database that is lost under a running replica has no table to record that in.
	if sqlstore.IsMissing(err) && time.Since(r.missing) > lossDedupTime {
		r.missing = time.Now()
		r.env.Log.Error(lossAdvice[databaseLost], "kind", databaseLost, "error", err)
	}
	if err != nil {
		return err
	}
	known := r.noticed
	r.noticed, r.missing = map[loss]time.Time{}, time.Time{}
	for _, row := range rows {
		kind, at := loss(row.kind), time.UnixMilli(row.time)
		if r.noticed[kind] = at; !known[kind].Equal(at) && lossAdvice[kind] != "" {
			r.env.Log.Error(lossAdvice[kind], "kind", kind, "noticed", at)
		}
	}
	return nil
}

func (r *lossReport) show() {
	for kind := range lossAdvice {
		var value float64
		if time.Since(r.noticed[kind]) < lossReportTime || kind == databaseLost && !r.missing.IsZero() {
			value = 1
		}
		r.gauge.WithLabelValues(string(kind)).Set(value)
	}
}
