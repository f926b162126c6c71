package sqlstore

import (
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// ErrBadData marks a stored value that cannot be read.
var ErrBadData = errors.New("the database holds bad data")

// permanentClasses are the first two characters of PostgreSQL's error codes.
var permanentClasses = []string{
	"0A", // not supported
	"22", // bad data
	"23", // a constraint is broken
	"28", // the user may not connect
	"3D", // no such database
	"3F", // no such schema
	"42", // no such table or column, or no permission
	"54", // too large
	"XX", // damage
}

var permanentSQLiteCodes = []int{
	sqlite3.SQLITE_ERROR, // no such table or column
	sqlite3.SQLITE_PERM, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB,
	sqlite3.SQLITE_TOOBIG, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH,
}

// IsPermanent reports whether a statement will fail in the same way until somebody repairs the database.
// An outage, a switchover, a deadlock and a full disk are not permanent.
func IsPermanent(err error) bool {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return slices.ContainsFunc(permanentClasses, func(class string) bool { return strings.HasPrefix(failure.Code, class) })
	}
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return slices.Contains(permanentSQLiteCodes, failure.Code()&0xff) // the higher bytes only add detail
	}
	// database/sql has no type for a column whose value does not fit.
	return errors.Is(err, ErrBadData) || err != nil && strings.Contains(err.Error(), "sql: Scan error")
}

// IsMissing reports whether a statement failed because its table, or the whole database, is not there.
func IsMissing(err error) bool {
	const noTable, noDatabase = "42P01", "3D000"
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code == noTable || failure.Code == noDatabase
	}
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && strings.Contains(failure.Error(), "no such table")
}

// IsDuplicate reports whether a statement failed because another row has the value of a unique column.
func IsDuplicate(err error) bool {
	const uniqueViolation = "23505"
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code == uniqueViolation
	}
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code() == sqlite3.SQLITE_CONSTRAINT_UNIQUE
}
