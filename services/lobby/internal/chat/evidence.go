package chat

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/rooms"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const (
	maxEvidence      = 50
	maxEvidenceBytes = 16 << 10
	// maxQuoteBytes has room for 500 letters of any script, and keeps one padded message from crowding out the rest.
	maxQuoteBytes = 4 << 10
	// around is how many messages before and after each of the user's are quoted with it.
	around = 2
	// aroundCost is how many of the user's older messages come before one that is a step further from theirs.
	aroundCost = 5
)

// Evidence gathers the chat for a report.
type Evidence struct {
	Store *store.Store
	Rooms rooms.Directory
}

// Gather returns a user's latest messages in the rooms and at a table, and those around them, oldest first. It also
// reports whether there is such a table that the reporter may know of.
func (e Evidence) Gather(ctx context.Context, reporterID, userID, tableID string) (_ []*lobbyv1.ChatMessage, known bool, err error) {
	history, known, err := e.heardAtTable(ctx, reporterID, tableID)
	if err != nil {
		return nil, false, err
	}
	inRooms, err := e.quoteRooms(ctx, reporterID, userID)
	return choose(append(quotesFrom(history, userID), inRooms...)), known, err
}

// quoteRooms quotes a user from as much of each room's chat as the reporter can have heard. While club is down
// that is nothing of a club's, since a report must not wait for it.
func (e Evidence) quoteRooms(ctx context.Context, reporterID, userID string) (quotes []quote, err error) {
	roomIDs, err := e.Store.Names.Rooms(ctx, userID, e.Rooms.Fixed.IDs())
	if err != nil {
		return nil, err
	}
	for _, id := range roomIDs {
		history, err := e.Store.Chats.History(ctx, store.Place{RoomID: id})
		if err != nil {
			return nil, err
		}
		_, shut := e.Rooms.Enter(ctx, reporterID, id)
		if shut != nil && !errors.Is(shut, rooms.ErrNoSuchRoom) {
			break
		}
		// Somebody who has left the club was still in it when they last spoke.
		for shut != nil && len(history) > 0 && history[len(history)-1].Message.Sender.GetUserId() != reporterID {
			history = history[:len(history)-1]
		}
		quotes = append(quotes, quotesFrom(history, userID)...)
	}
	return quotes, nil
}

// heardAtTable returns as much of a table's chat as the reporter can have heard. They may be a moderator, who
// then reads the report.
func (e Evidence) heardAtTable(ctx context.Context, reporterID, tableID string) (_ []*storedv1.ChatLine, known bool, err error) {
	if tableID == "" {
		return nil, false, nil
	}
	history, err := e.Store.Chats.History(ctx, store.Place{TableID: tableID})
	if err != nil {
		return nil, false, err
	}
	t, err := e.Store.Tables.Get(ctx, tableID)
	if t == nil {
		return nil, false, err
	}
	// A report has no code, but whoever has sat or spoken at a private table has been let in.
	sat := t.HasSeated(reporterID)
	spoke := slices.ContainsFunc(history, func(line *storedv1.ChatLine) bool { return line.Message.Sender.GetUserId() == reporterID })
	if known = t.KnownTo(reporterID) || (sat || spoke) && !t.Bars(reporterID); !known {
		return nil, false, nil
	}
	return slices.DeleteFunc(history, func(line *storedv1.ChatLine) bool {
		// People often leave first, and report afterwards.
		heardBeforeLeaving := sat && line.Audience == players
		return !heardBeforeLeaving && !Hears(t, reporterID, line)
	}), true, nil
}

// quote is a message that a report may carry. Those of the lowest cost are chosen.
type quote struct {
	message     *lobbyv1.ChatMessage
	index, cost int
}

// quotesFrom returns a user's messages in one history, and those around them. The latest cost least.
func quotesFrom(history []*storedv1.ChatLine, userID string) (quotes []quote) {
	var own []int // indexes, the latest first
	for i, line := range slices.Backward(history) {
		if line.Message.Sender.GetUserId() == userID {
			own = append(own, i)
		}
	}
	for i, line := range history {
		var costs []int
		for age, at := range own {
			if distance := max(at-i, i-at); distance <= around {
				costs = append(costs, age+aroundCost*distance)
			}
		}
		if len(costs) > 0 {
			quotes = append(quotes, quote{line.Message, i, slices.Min(costs)})
		}
	}
	return quotes
}

// choose returns as many of the quotes as a report takes, oldest first.
func choose(quotes []quote) (messages []*lobbyv1.ChatMessage) {
	slices.SortStableFunc(quotes, func(a, b quote) int { return cmp.Compare(a.cost, b.cost) })
	var chosen []quote
	room := maxEvidenceBytes
	for _, q := range quotes {
		if q.message = shorten(q.message); len(chosen) < maxEvidence && len(q.message.Text) <= room {
			chosen, room = append(chosen, q), room-len(q.message.Text)
		}
	}
	slices.SortFunc(chosen, func(a, b quote) int {
		return cmp.Or(a.message.SendTime.AsTime().Compare(b.message.SendTime.AsTime()), cmp.Compare(a.index, b.index))
	})
	for _, q := range chosen {
		messages = append(messages, q.message)
	}
	return messages
}

func shorten(message *lobbyv1.ChatMessage) *lobbyv1.ChatMessage {
	const ellipsis = "…"
	if len(message.Text) > maxQuoteBytes {
		message = proto.CloneOf(message)
		message.Text = strings.ToValidUTF8(message.Text[:maxQuoteBytes-len(ellipsis)], "") + ellipsis
	}
	return message
}
