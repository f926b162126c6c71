package lobby_test

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// evidence returns the texts that a report would carry.
func (s *simulation) evidence(reporter, user person, tableID string) (texts []string) {
	s.t.Helper()
	chat, err := s.env.Lobby.GetRecentChat(s.t.Context(), &clusterv1.GetRecentChatRequest{ReporterId: reporter.ID, UserId: user.ID, TableId: tableID})
	require.NoError(s.t, err)
	for _, message := range chat.Messages {
		texts = append(texts, message.Text)
	}
	return texts
}

func TestAReportCarriesWhatWasSaidAroundAUser(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, outsider := s.three()
		for i, speaker := range []person{ann, ann, ann, bob, ann, ann, ann} {
			speaker.ok(speaker.say("", fmt.Sprint(i)))
		}
		inRoom := []string{"1", "2", "3", "4", "5"}
		require.Equal(t, inRoom, s.evidence(ann, bob, "nowhere"))

		time.Sleep(time.Second)
		guest, table := s.guest(), bob.open(&lobbyv1.OpenTableRequest{Private: true})
		ann.join("", table.Code)
		guest.join("", table.Code)
		guest.ok(guest.say(table.Id, "a guest's"))
		bob.ok(bob.say(table.Id, "private"))
		ann.ok(ann.leave(table.Id))
		require.Equal(t, append(inRoom, "a guest's", "private"), s.evidence(ann, bob, table.Id), "she left first")
		chat, err := s.env.Lobby.GetRecentChat(t.Context(), &clusterv1.GetRecentChatRequest{ReporterId: outsider.ID, UserId: bob.ID, TableId: table.Id})
		require.NoError(t, err)
		require.Len(t, chat.Messages, len(inRoom))
		require.Empty(t, chat.TableId)
	})
}

func TestAReportsChatIsBounded(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, _ := s.three()
		id := bob.open(nil).Id
		for i := range 60 {
			bob.ok(bob.say([]string{"", id}[i%2], fmt.Sprint(i)))
			time.Sleep(time.Millisecond)
		}
		texts := s.evidence(ann, bob, id)
		require.Len(t, texts, 50)
		require.Equal(t, []string{"10", "59"}, []string{texts[0], texts[49]})

		for range 5 {
			bob.ok(bob.say("", "rude"+strings.Repeat("👨‍👩‍👧‍👦", 490)))
		}
		all := strings.Join(s.evidence(ann, bob, id), "")
		require.LessOrEqual(t, len(all), 16<<10)
		require.Contains(t, all, "rude")
	})
}

func TestModeratorsFindListAndEndTables(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ctx, lobby := t.Context(), s.env.Lobby
		ann, bob, moderator := s.three()
		asideID := sitAndDeal(untimed, ann)
		private, playingID := ann.open(&lobbyv1.OpenTableRequest{RoomId: "beginners", Private: true}), sitAndDeal(nil, bob, moderator)
		moderator.ok(moderator.leave(playingID))
		var listed []string
		for request := (&clusterv1.ListAllTablesRequest{PageSize: 2}); ; {
			page, err := lobby.ListAllTables(ctx, request)
			require.NoError(t, err)
			require.NotContains(t, page.String(), private.Code)
			for _, table := range page.Tables {
				listed = append(listed, table.Id)
			}
			if request.PageToken = page.NextPageToken; request.PageToken == "" {
				break
			}
		}
		require.ElementsMatch(t, []string{asideID, private.Id, playingID}, listed)

		find := func(p person) string {
			found, err := lobby.FindTable(ctx, &clusterv1.FindTableRequest{UserId: p.ID})
			require.NoError(t, err)
			return found.TableId
		}
		end := func(id string) (*clusterv1.EndTableResponse, error) {
			return lobby.EndTable(ctx, &clusterv1.EndTableRequest{TableId: id, ModeratorId: moderator.ID})
		}
		require.Equal(t, private.Id, find(ann))
		refused(t, refusal.NoSuchTable)(lobby.FindTable(ctx, &clusterv1.FindTableRequest{UserId: moderator.ID}))
		refused(t, refusal.NoSuchTable)(end(ids.New()))
		refused(t, refusal.CannotModerate)(end(playingID))

		screen := ann.watch(nil)
		ann.ok(end(private.Id))
		screen.until(func() bool { return screen.OwnTable.Table.GetState() == closed })
		refused(t, refusal.NoSuchTable)(moderator.tryJoin("", private.Code))
		require.Equal(t, asideID, find(ann))
		for _, alreadyOver := range []bool{false, true} {
			ended, err := end(asideID)
			require.NoError(t, err)
			require.Equal(t, alreadyOver, ended.AlreadyOver)
		}
		ann.open(untimed)
		log, err := s.env.Account.ShowAuditLog(ctx, &clusterv1.ShowAuditLogRequest{})
		require.NoError(t, err)
		require.Empty(t, log.Page.Entries, "account records a moderator's acts")
	})
}

type noAuditLog struct{ clusterv1.AccountServiceClient }

func (noAuditLog) RecordAct(context.Context, *clusterv1.RecordActRequest, ...grpc.CallOption) (*clusterv1.RecordActResponse, error) {
	return nil, status.Error(codes.Unavailable, "account is down")
}

func TestAnOperatorsActThatCannotBeRecordedIsAWarning(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		var log strings.Builder
		s.env.Account, s.env.Log = noAuditLog{s.env.Account}, slog.New(slog.NewTextHandler(&log, nil))
		ann, lobby := s.register("ann"), clusterv1.NewLobbyServiceClient(s.addLobby().dial())
		id := ann.open(nil).Id
		ann.ok(lobby.EndTable(t.Context(), &clusterv1.EndTableRequest{TableId: id}))
		refused(t, refusal.NoSuchTable)(ann.get("", ""))
		require.Regexp(t, `WARN.*audit log.*ACTION_END_TABLE table=`+id, log.String())
	})
}
