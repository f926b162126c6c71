package sqlstore_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

func TestWhatOnlyARepairMendsIsPermanent(t *testing.T) {
	t.Parallel()
	storetest.EachSQL(t, func(t *testing.T, db *sqlstore.DB) {
		_, err := db.ExecContext(t.Context(), `CREATE TABLE notes (text TEXT NOT NULL)`)
		require.NoError(t, err)
		for query, missing := range map[string]bool{
			`SELECT 1 FROM lost`:                          true,
			`SELECT lost FROM notes`:                      false,
			`INSERT INTO notes VALUES (NULL) RETURNING 1`: false,
			`SELECT 'no number'`:                          false,
		} {
			err := fmt.Errorf("wrapped: %w", db.QueryRowContext(t.Context(), query).Scan(new(int)))
			require.True(t, sqlstore.IsPermanent(err), "%v", err)
			require.Equal(t, missing, sqlstore.IsMissing(err), "%v", err)
		}
	})
}

func TestWhatMayPassIsNotPermanent(t *testing.T) {
	t.Parallel()
	for name, code := range map[string]string{
		"read-only": "25006", "deadlock": "40P01", "disk full": "53100", "too many connections": "53300",
		"shutting down": "57P01", "starting": "57P03", "the pooler has no server": "08P01",
	} {
		require.False(t, sqlstore.IsPermanent(&pgconn.PgError{Code: code}), name)
	}
	require.False(t, sqlstore.IsPermanent(context.DeadlineExceeded))
	require.False(t, sqlstore.IsPermanent(nil))
}
