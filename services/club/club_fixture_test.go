package club_test

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/datadir"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
)

// clubDB opens a running server's database, for what would take days or thousands of accounts through the API.
func clubDB(t testing.TB, server *apptest.Server) *sqlstore.DB {
	t.Helper()
	var db *sqlstore.DB
	var err error
	if url := server.Config.Database; url != "" {
		db, err = sqlstore.OpenPostgres(t.Context(), url, 1)
	} else {
		db, err = sqlstore.OpenSQLite(t.Context(), filepath.Join(server.Config.Cluster.DataDir, datadir.Database))
	}
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

func clubExec(t testing.TB, db *sqlstore.DB, statement string, args ...any) {
	t.Helper()
	_, err := db.ExecContext(t.Context(), statement, args...)
	require.NoError(t, err)
}

// clubNumbers starts a statement with the table numbers, whose column n counts from 1.
func clubNumbers(count int) string {
	return fmt.Sprintf(`WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d) `, count)
}

// clubRestart stops a server, and starts another on its stores, which begins with a round of its background work.
func clubRestart(t *testing.T, server *apptest.Server) *apptest.Server {
	server.Stop()
	c := server.Config
	if c.Database == "" {
		return apptest.Start(t, "--data-dir="+c.Cluster.DataDir)
	}
	return apptest.Start(t, "--database="+c.Database, "--database-connections=4", "--redis="+c.Redis, "--redis-prefix="+c.RedisPrefix)
}

func clubErr[T any](_ T, err error) error { return err }

// clubOf has the first player make a private club, which the others join in order.
func clubOf(t testing.TB, players ...*apptest.Player) *clubv1.Club {
	t.Helper()
	made, err := players[0].Club.CreateClub(t.Context(), &clubv1.CreateClubRequest{Name: "Tuesdays"})
	require.NoError(t, err)
	for _, p := range players[1:] {
		require.NoError(t, clubJoin(t, p, made.Club))
	}
	return made.Club
}

func clubJoin(t testing.TB, p *apptest.Player, club *clubv1.Club) error {
	return clubErr(p.Club.JoinClub(t.Context(), &clubv1.JoinClubRequest{Code: club.Code}))
}

func clubLeave(t testing.TB, p *apptest.Player, club *clubv1.Club) error {
	return clubErr(p.Club.LeaveClub(t.Context(), &clubv1.LeaveClubRequest{ClubId: club.Id}))
}

func clubSetRole(t testing.TB, by *apptest.Player, club *clubv1.Club, p *apptest.Player, to clubv1.Role) error {
	return clubErr(by.Club.SetRole(t.Context(), &clubv1.SetRoleRequest{ClubId: club.Id, UserId: p.ID, Role: to}))
}

func clubRemove(t testing.TB, by *apptest.Player, club *clubv1.Club, p *apptest.Player, mayReturn bool) error {
	return clubErr(by.Club.RemoveMember(t.Context(), &clubv1.RemoveMemberRequest{ClubId: club.Id, UserId: p.ID, MayReturn: mayReturn}))
}

// clubRoster reads a club's members two at a time, as "name ROLE".
func clubRoster(t testing.TB, p *apptest.Player, club *clubv1.Club) (lines []string) {
	t.Helper()
	for request := (&clubv1.ListMembersRequest{ClubId: club.Id, PageSize: 2}); ; {
		page, err := p.Club.ListMembers(t.Context(), request)
		require.NoError(t, err)
		for _, m := range page.Members {
			lines = append(lines, m.Person.Name+" "+strings.TrimPrefix(m.Role.String(), "ROLE_"))
		}
		if request.PageToken = page.NextPageToken; request.PageToken == "" {
			return lines
		}
	}
}

func clubDeleteAccount(t testing.TB, p *apptest.Player) {
	require.NoError(t, clubErr(p.Account.DeleteAccount(t.Context(), &accountv1.DeleteAccountRequest{Password: apptest.Password})))
}

func clubOperator(t testing.TB, server *apptest.Server) clusterv1.AccountServiceClient {
	return clusterv1.NewAccountServiceClient(server.Operator(t, "account"))
}

// clubAtOnce makes calls at the same time, and counts their refusals by reason. A success counts as "".
func clubAtOnce(count int, call func(i int) error) map[string]int {
	errs := make([]error, count)
	var calls sync.WaitGroup
	for i := range count {
		calls.Go(func() { errs[i] = call(i) })
	}
	calls.Wait()
	reasons := map[string]int{}
	for _, err := range errs {
		reason := ""
		if err != nil {
			reason = cmp.Or(refusal.Info(err).GetReason(), err.Error())
		}
		reasons[reason]++
	}
	return reasons
}

// clubCases runs tests one after another on one server for each store, since starting it is most of their cost.
func clubCases(t *testing.T, cases map[string]func(*testing.T, *apptest.Server), args ...string) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		for _, name := range slices.Sorted(maps.Keys(cases)) {
			t.Run(name, func(t *testing.T) { cases[name](t, server) })
		}
	}, args...)
}
