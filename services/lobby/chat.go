package lobby

import (
	"context"
	"slices"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	chatHistory = 50
	// chatLife is how long a history outlasts its latest message, unless its table ends first.
	chatLife = 24 * time.Hour
	// A request id is remembered for retryTime.
	retryTime    = 5 * time.Minute
	maxRequestID = 64
)

// place is a room or a table, as somewhere to chat.
type place struct{ roomID, tableID string }

func (p place) String() string {
	if p.tableID != "" {
		return "table:" + p.tableID
	}
	return "room:" + p.roomID
}

// SendChat says something in a room or at a table.
func (s *Service) SendChat(ctx context.Context, request *lobbyv1.SendChatRequest) (_ *lobbyv1.SendChatResponse, err error) {
	caller := auth.CallerOf(ctx)
	text, err := cleanChat(request.Text)
	if err != nil {
		return nil, err
	}
	if len(request.RequestId) > maxRequestID {
		return nil, refusal.BadRequest.New("Keep request_id within %d bytes.", maxRequestID)
	}
	where, life, err := s.chatPlace(ctx, caller.UserID, request)
	if err != nil {
		return nil, err
	}
	if err := s.spend(ctx, chatLimit, caller.UserID, 1); err != nil {
		return nil, err
	}
	defer func() { s.refundOutage(ctx, chatLimit, caller.UserID, err) }()
	user, err := s.user(ctx, caller.UserID)
	if err != nil {
		return nil, err
	}
	if user.MuteEndTime != nil {
		end := user.MuteEndTime.AsTime().Format(time.RFC3339)
		return nil, refusal.Muted.New("An operator has muted you until %s.", end).With(map[string]string{"end_time": end})
	}
	message, err := s.store.say(ctx, where, life, request.RequestId, &lobbyv1.ChatMessage{
		Id: ids.New(), RoomId: where.roomID, TableId: where.tableID,
		Sender: personFor(caller), Text: text, SendTime: convert.Time(s.store.now()),
	})
	return &lobbyv1.SendChatResponse{Message: message}, err
}

// chatPlace returns where a user asks to speak, if they may, and how long that history is to be kept.
func (s *Service) chatPlace(ctx context.Context, userID string, request *lobbyv1.SendChatRequest) (place, time.Duration, error) {
	if ids.Tidy(request.TableId) == "" && ids.TidyCode(request.Code) == "" {
		room, err := s.rooms.find(request.RoomId)
		return place{roomID: room.ID}, chatLife, err
	}
	if ids.Tidy(request.RoomId) != "" {
		return place{}, 0, refusal.BadRequest.New("Name a room or a table, not both.")
	}
	t, err := s.find(ctx, userID, request.TableId, request.Code)
	switch {
	case err != nil:
		return place{}, 0, err
	case slices.Contains(t.BarredIds, userID):
		return place{}, 0, errBarred
	case t.live():
		return place{tableID: t.Id}, chatLife, nil
	}
	return place{tableID: t.Id}, afterlife, nil
}

// say adds a message to a history and returns it, or returns the one that the same request added before.
func (s *store) say(ctx context.Context, where place, life time.Duration, requestID string, message *lobbyv1.ChatMessage) (*lobbyv1.ChatMessage, error) {
	line := &storedv1.ChatLine{Version: formatVersion, Message: message}
	value := encode(line)
	var earlier string
	err := s.transact(ctx, func(tx *txn) (err error) {
		if requestID != "" {
			said := s.keys.said(message.Sender.UserId, requestID)
			if earlier, err = tx.get(said); err != nil || earlier != "" {
				return err
			}
			tx.do("SET", said, value)
			tx.expire(said, retryTime)
		}
		history := s.keys.chat(where)
		tx.do("RPUSH", history, value)
		tx.do("LTRIM", history, -chatHistory, -1)
		tx.expire(history, life)
		tx.announce(chatTopic(where))
		return nil
	})
	if err == nil && earlier != "" {
		err = decode(earlier, line)
	}
	return line.Message, err
}

// chat reads as much of a history as this version can, oldest first.
func (s *store) chat(ctx context.Context, where place) (history []*lobbyv1.ChatMessage, err error) {
	values, err := s.redis.LRange(ctx, s.keys.chat(where), 0, -1).Result()
	for _, value := range values {
		if line := new(storedv1.ChatLine); decode(value, line) == nil && line.Message != nil {
			history = append(history, line.Message)
		}
	}
	return history, err
}

func lastID(history []*lobbyv1.ChatMessage) string {
	if len(history) == 0 {
		return ""
	}
	return history[len(history)-1].Id
}
