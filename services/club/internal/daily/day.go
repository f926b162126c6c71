package daily

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/pkg/engine"
)

const secondsInDay = 24 * 60 * 60

// A day is a UTC day, counted from 1970-01-01.
type day int64

func dayOf(t time.Time) day { return day(t.Unix() / secondsInDay) }

func (d day) end() time.Time { return time.Unix(int64(d+1)*secondsInDay, 0).UTC() }

func (d day) String() string { return (d - 1).end().Format(time.DateOnly) }

// readDay returns the day that a request names.
func readDay(typed string, today day) (day, error) {
	start, err := time.Parse(time.DateOnly, strings.TrimSpace(typed))
	if err != nil || dayOf(start) < 0 || dayOf(start) > today {
		return 0, refusal.BadRequest.New("Give a date from 1970-01-01 to %s, which is today in UTC, or leave it out.", today)
	}
	return dayOf(start), nil
}

// seedOf returns a day's seed. A past day may have none; today's is drawn by whichever replica asks first.
func (d *Daily) seedOf(ctx context.Context, of, today day) (seed []byte, err error) {
	read := func() error {
		return d.db.QueryRowContext(ctx, `SELECT seed FROM club_daily_seeds WHERE day = $1`, int64(of)).Scan(&seed)
	}
	switch err := read(); {
	case !errors.Is(err, sql.ErrNoRows):
		return seed, err
	case of != today:
		return nil, nil
	}
	var drawn engine.Seed
	rand.Read(drawn[:])
	if _, err := d.db.ExecContext(ctx, `INSERT INTO club_daily_seeds (day, seed) VALUES ($1, $2) ON CONFLICT DO NOTHING`, int64(of), drawn[:]); err != nil {
		return nil, err
	}
	err = read()
	return seed, err
}
