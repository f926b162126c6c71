package account

import (
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	backfillInterval = time.Second
	// backfillBatch keeps a transaction short: on SQLite every move waits for it.
	backfillBatch = 200
)

// plainLetters has the letters that people type plainly, though Unicode gives them no accent to remove.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ŧ", "t", "æ", "ae", "œ", "oe", "þ", "th")

// withoutAccents takes text in NFD and lower case. It keeps the marks of scripts such as Thai and
// Devanagari, where they are the vowels and nobody leaves them out.
func withoutAccents(text string) string {
	var optional bool
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if !unicode.IsMark(r) {
			optional = unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Arabic, unicode.Hebrew)
		} else if optional {
			return -1
		}
		return r
	}, text))
}

// searchKey sorts a name without its accents. It ends with the name's key, so that no two users share one.
// The byte between them sorts before any letter. The key is stored, so a change here needs a migration.
func searchKey(nameKey []byte) []byte {
	return slices.Concat([]byte(withoutAccents(string(nameKey))), []byte{1}, nameKey)
}

type searchResult struct {
	user
	position []byte
}

func (s publicAPI) SearchUsers(ctx context.Context, request *accountv1.SearchUsersRequest) (*accountv1.SearchUsersResponse, error) {
	if nameKey(request.GetPrefix()) == "" {
		return nil, refusal.BadRequest.New("Give at least the first character of a name as prefix.")
	}
	found, next, err := s.search(ctx, request, `NOT banned AND NOT guest`)
	response := &accountv1.SearchUsersResponse{NextPageToken: next}
	for _, r := range found {
		response.Users = append(response.Users, r.public())
	}
	return response, err
}

func (s *Service) listAccounts(ctx context.Context, request *accountv1.ListAccountsRequest) (*accountv1.ListAccountsResponse, error) {
	found, next, err := s.search(ctx, request, `TRUE`)
	response := &accountv1.ListAccountsResponse{NextPageToken: next}
	for _, r := range found {
		response.Accounts = append(response.Accounts, r.private())
	}
	return response, err
}

type searchRequest interface {
	GetPrefix() string
	GetPageSize() int32
	GetPageToken() string
}

// search returns a page of the users who meet a condition. It finds one who has no search key yet by their name's
// key, in which accents count.
func (s *Service) search(ctx context.Context, request searchRequest, condition string) (page []searchResult, nextToken string, err error) {
	var after string
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, "", err
	}
	from := func(prefix string) []byte { return []byte(max(prefix, after+"\x00")) }
	to := func(prefix string) []byte { return []byte(prefix + "\xff") } // no UTF-8 has this byte
	exact := nameKey(request.GetPrefix())
	plain := withoutAccents(exact)
	found, err := sqlstore.Select(ctx, s.db, func(r *searchResult) []any { return append(r.columns(), &r.position) },
		searchQuery(condition), from(plain), to(plain), from(exact), to(exact), size+1)
	page, nextToken = paging.Cut(found, size, func(r searchResult) string { return string(r.position) })
	return page, nextToken, err
}

func searchQuery(condition string) string {
	return `
		SELECT * FROM (
			SELECT ` + userColumns + `, search_key AS sort_key FROM users
			WHERE search_key >= $1 AND search_key < $2 AND ` + condition + ` ORDER BY search_key LIMIT $5) AS with_key
		UNION ALL SELECT * FROM (
			SELECT ` + userColumns + `, name_key AS sort_key FROM users
			WHERE search_key IS NULL AND name_key >= $3 AND name_key < $4 AND ` + condition + ` ORDER BY name_key LIMIT $5) AS without_key
		ORDER BY sort_key LIMIT $5`
}

// backfillUsers does for the users that the first release registered what insertUser does for its own. That
// release may be running beside this one, so the work is never finished.
func (s *Service) backfillUsers(ctx context.Context) error {
	for range 10 {
		users, err := sqlstore.Select(ctx, s.db, (*user).columns,
			`SELECT `+userColumns+` FROM users WHERE search_key IS NULL ORDER BY name_key LIMIT $1`, backfillBatch)
		if err != nil || len(users) == 0 {
			return err
		}
		slices.SortFunc(users, func(a, b user) int { return strings.Compare(a.id, b.id) }) // the order in which users are locked
		err = s.db.Transact(ctx, func(tx *sql.Tx) error {
			for _, u := range users {
				if _, err := tx.ExecContext(ctx, `UPDATE users SET search_key = $2 WHERE id = $1 AND search_key IS NULL`, u.id, searchKey(u.nameKey)); err != nil {
					return err
				}
				if err := inheritMute(ctx, tx, u); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
