package store

import (
	"context"
	"time"

	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	historyLength = 50
	// requestMemory is how long a message's request id is remembered.
	requestMemory = 5 * time.Minute
)

// Chats is the latest messages of each room and table.
type Chats struct{ client }

// Place is a room or a table, as somewhere to chat.
type Place struct{ RoomID, TableID string }

func (p Place) String() string {
	if p.TableID != "" {
		return "table:" + p.TableID
	}
	return "room:" + p.RoomID
}

// Add puts a message in its place's history, which is then kept for life, and returns it. If the sender has
// used the request id before, it returns the earlier message instead.
func (s Chats) Add(ctx context.Context, line *storedv1.ChatLine, requestID string, life time.Duration) (*lobbyv1.ChatMessage, error) {
	message, value := line.Message, encode(line)
	place := Place{message.RoomId, message.TableId}
	var earlier string
	err := s.transact(ctx, func(tx *Tx) error {
		if requestID != "" {
			said := s.keys.said(message.Sender.UserId, requestID)
			if earlier = tx.read(said); earlier != "" {
				return nil
			}
			tx.write("SET", said, value)
			tx.expire(said, requestMemory)
		}
		history := s.keys.chat(place)
		tx.write("RPUSH", history, value)
		tx.write("LTRIM", history, -historyLength, -1)
		tx.expire(history, life)
		tx.announce(ChatTopic(place))
		tx.write("ZREM", s.keys.notices(Banned), message.Sender.UserId) // any ban is over, and the next one is news
		if place.TableID != "" {
			tx.noteName(message.Sender.UserId, place.TableID)
		} else if ids.Valid(place.RoomID) {
			// Each later message keeps this one for another life, until it is the oldest.
			tx.noteLatest(s.keys.spoke(message.Sender.UserId), place.RoomID, historyLength*life)
		}
		return nil
	})
	if err == nil && earlier != "" {
		err = decode(earlier, line)
	}
	return line.Message, err
}

// History reads those of a place's messages that this version can, oldest first.
func (s Chats) History(ctx context.Context, place Place) (history []*storedv1.ChatLine, err error) {
	values, err := s.redis.LRange(ctx, s.keys.chat(place), 0, -1).Result()
	for _, value := range values {
		if line := new(storedv1.ChatLine); decode(value, line) == nil && line.Message != nil {
			history = append(history, line)
		}
	}
	return history, err
}

// Revise gives a user's messages in a place's history another sender, or removes them if that is nil.
func (s Chats) Revise(ctx context.Context, place Place, userID string, sender *lobbyv1.Person) error {
	key := s.keys.chat(place)
	values, err := s.redis.LRange(ctx, key, 0, -1).Result()
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *Tx) error {
		for _, value := range values {
			line := new(storedv1.ChatLine)
			if decode(value, line) != nil || line.Message.GetSender().GetUserId() != userID || proto.Equal(line.Message.Sender, sender) {
				continue
			}
			if sender != nil {
				line.Message.Sender = sender
				tx.write("LINSERT", key, "BEFORE", value, encode(line)) // by value, since the list may have moved on
			}
			tx.write("LREM", key, 0, value)
		}
		return nil
	})
}
