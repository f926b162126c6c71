package lobby_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// screen is a lobby stream, and what a client would draw from it.
type screen struct {
	*lobbyv1.View
	t       *testing.T
	stream  lobbyv1.LobbyService_WatchLobbyClient
	hangUp  func()
	updates []*lobbyv1.View
}

func (p person) watch(request *lobbyv1.WatchLobbyRequest) *screen {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), p.patience)
	p.t.Cleanup(cancel)
	stream, err := p.Lobby.WatchLobby(ctx, request)
	require.NoError(p.t, err)
	first, err := stream.Recv()
	require.NoError(p.t, err)
	require.NotNil(p.t, first.GetSnapshot())
	return &screen{View: first.GetSnapshot(), t: p.t, stream: stream, hangUp: cancel}
}

// tryWatch returns the first message of a stream.
func (p person) tryWatch(request *lobbyv1.WatchLobbyRequest) (*lobbyv1.WatchLobbyResponse, error) {
	stream, err := p.Lobby.WatchLobby(p.t.Context(), request)
	if err != nil {
		return nil, err
	}
	return stream.Recv()
}

// until reads the stream until the screen shows something.
func (s *screen) until(shows func() bool) {
	s.t.Helper()
	for !shows() {
		message, err := s.stream.Recv()
		require.NoError(s.t, err, "the screen shows %v", s.View)
		if u := message.GetUpdate(); u != nil {
			s.updates = append(s.updates, u)
			s.View = &lobbyv1.View{
				Tables: latest(s.Tables, u.Tables), People: latest(s.People, u.People), Chat: slices.Concat(s.Chat, u.Chat),
				OwnTable: latest(s.OwnTable, u.OwnTable), WatchedTable: latest(s.WatchedTable, u.WatchedTable),
				Invitations: latest(s.Invitations, u.Invitations), Friends: latest(s.Friends, u.Friends),
				SetAsideTable: latest(s.SetAsideTable, u.SetAsideTable), DeletedUserIds: slices.Concat(s.DeletedUserIds, u.DeletedUserIds),
				BannedUserIds: slices.Concat(s.BannedUserIds, u.BannedUserIds), RenamedPeople: slices.Concat(s.RenamedPeople, u.RenamedPeople),
				MuteEndTime: latest(s.MuteEndTime, u.MuteEndTime), RelationsChanged: s.RelationsChanged || u.RelationsChanged,
			}
		}
	}
}

func latest[M any](old, update *M) *M {
	if update != nil {
		return update
	}
	return old
}

func (s *screen) said() (texts []string) {
	for _, message := range s.Chat {
		texts = append(texts, message.Text)
	}
	return texts
}

func (s *screen) untilSaid(text string) {
	s.t.Helper()
	s.until(func() bool { return slices.Contains(s.said(), text) })
}

func (s *screen) untilInvited() *lobbyv1.Invitation {
	s.t.Helper()
	s.until(func() bool { return len(s.Invitations.Invitations) > 0 })
	return s.Invitations.Invitations[0]
}

// heard returns the chat that a new stream gets, if it watches a table.
func (p person) heard(tableID string) []string {
	p.t.Helper()
	screen := p.watch(&lobbyv1.WatchLobbyRequest{TableId: tableID})
	screen.hangUp()
	return screen.said()
}
