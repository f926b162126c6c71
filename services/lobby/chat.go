package lobby

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/chat"
	"github.com/corazones-online/corazones/services/lobby/internal/limit"
	"github.com/corazones-online/corazones/services/lobby/internal/tables"
)

// SendChat says something in a room or at a table.
func (s *Service) SendChat(ctx context.Context, request *lobbyv1.SendChatRequest) (*lobbyv1.SendChatResponse, error) {
	caller := callerOf(ctx)
	draft, err := chat.NewDraft(caller.UserId, request)
	if err != nil {
		return nil, err
	}
	if err := s.address(ctx, draft, request); err != nil {
		return nil, err
	}
	response := &lobbyv1.SendChatResponse{}
	return response, s.limiter.Do(ctx, limit.Messages, caller.UserId, func() error {
		user, err := getUser(ctx, s.env.Account, caller.UserId)
		if err == nil {
			response.Message, err = draft.Send(ctx, s.store.Chats, user)
		}
		return err
	})
}

// address points a draft at the room or the table that its request names.
func (s *Service) address(ctx context.Context, draft *chat.Draft, request *lobbyv1.SendChatRequest) error {
	if !tables.Named(request.TableId, request.Code) {
		room, err := s.rooms.Enter(ctx, callerOf(ctx).UserId, request.RoomId)
		draft.ToRoom(room.ID)
		return err
	}
	if ids.Tidy(request.RoomId) != "" {
		return refusal.BadRequest.New("Name a room or a table, not both.")
	}
	t, err := s.finder.Find(ctx, callerOf(ctx).UserId, request.TableId, request.Code)
	if err != nil {
		return err
	}
	return draft.ToTable(t)
}
