//go:build linux

package chaos

import (
	"context"
	"crypto/rand"
	"errors"
	"hash/crc32"
	"io"
	mathrand "math/rand/v2"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const (
	callTimeout = 5 * time.Second
	// silenceLimit is when a stream is taken for dead: the API promises a message every 10 s.
	silenceLimit = 12 * time.Second
	retryPause   = 200 * time.Millisecond
)

// client is a user. It has only the generated stubs, so that no library hides what the server did.
type client struct {
	*run
	userID  string
	session *accountv1.Session
	moved   func() // called for each acknowledged move
}

// call makes one try, at any gateway.
func (c *client) call(ctx context.Context, try func(context.Context, *grpc.ClientConn) error) error {
	ctx, cancel := context.WithTimeout(c.signed(ctx), callTimeout)
	defer cancel()
	return try(ctx, c.gateway())
}

// insist tries until there is an answer.
func (c *client) insist(ctx context.Context, try func(context.Context, *grpc.ClientConn) error) error {
	for {
		if err := c.call(ctx, try); !passing(err) || !sleep(ctx, retryPause) {
			return err
		}
	}
}

// passing reports whether an error is one that a fault may cause.
func passing(err error) bool {
	return status.Code(err) == codes.Unavailable || status.Code(err) == codes.DeadlineExceeded
}

func (c *client) gateway() *grpc.ClientConn { return c.gateways[mathrand.N(len(c.gateways))] }

func (c *client) signed(ctx context.Context) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+c.session.GetAccessToken())
}

// refresh renews the session if account answers. After a lost reply the old token must still do.
func (c *client) refresh(ctx context.Context) error {
	err := c.call(ctx, func(ctx context.Context, conn *grpc.ClientConn) error {
		response, err := accountv1.NewAccountServiceClient(conn).Refresh(ctx, &accountv1.RefreshRequest{RefreshToken: c.session.GetRefreshToken()})
		if err == nil {
			c.session = response.GetSession()
		}
		return err
	})
	if passing(err) {
		return nil
	}
	return err
}

// watch follows a table to the end of its stream, answers every prompt, and records it all.
func (c *client) watch(ctx context.Context, tableID string, v *viewer) error {
	for {
		if err := c.stream(ctx, tableID, v); errors.Is(err, io.EOF) {
			return nil
		} else if !passing(err) || !sleep(ctx, retryPause) {
			return err
		}
	}
}

func (c *client) stream(ctx context.Context, tableID string, v *viewer) error {
	listening, hangUp := context.WithCancel(c.signed(ctx))
	defer hangUp()
	silence := time.AfterFunc(silenceLimit, hangUp)
	defer silence.Stop()
	request := &tablev1.WatchTableRequest{TableId: tableID}
	if n := len(v.messages); n > 0 {
		request.Cursor = v.messages[n-1].GetCursor()
	}
	stream, err := tablev1.NewTableServiceClient(c.gateway()).WatchTable(listening, request)
	for err == nil {
		var message *tablev1.WatchTableResponse
		if message, err = stream.Recv(); err == nil {
			silence.Stop()
			v.messages = append(v.messages, message)
			if prompt := message.GetPrompt(); prompt != nil && sleep(ctx, mathrand.N(c.thinking)) {
				c.answer(ctx, tableID, v, prompt)
				if mathrand.N(50) == 0 { // a double click
					c.answer(ctx, tableID, v, prompt)
				}
			}
			silence.Reset(silenceLimit)
		}
	}
	if listening.Err() != nil {
		return status.Error(codes.DeadlineExceeded, "the stream fell silent")
	}
	return err
}

// answer chooses by the turn, so a prompt that comes again gets the same answer.
func (c *client) answer(ctx context.Context, tableID string, v *viewer, prompt *tablev1.Prompt) {
	m := move{span: span{from: time.Now()}, decision: decision{v.seat, prompt.GetTurn()}}
	choices := prompt.GetChoices()
	if len(choices) > 0 {
		first := int(crc32.ChecksumIEEE([]byte(m.turn)) % uint32(len(choices)))
		choices = slices.Concat(choices[first:], choices[:first])
	}
	if prompt.GetAction() == tablev1.Action_ACTION_READY {
		if m.turn, m.cut = "", rand.Text(); len(v.moves) > 0 {
			m.cut = v.moves[0].cut
		}
	}
	m.refusal = c.insist(ctx, func(ctx context.Context, conn *grpc.ClientConn) (err error) {
		switch table := tablev1.NewTableServiceClient(conn); prompt.GetAction() {
		case tablev1.Action_ACTION_READY:
			_, err = table.Ready(ctx, &tablev1.ReadyRequest{TableId: tableID, Cut: []byte(m.cut)})
		case tablev1.Action_ACTION_PASS:
			m.cards = cardsOf(choices[:3]...)
			_, err = table.PassCards(ctx, &tablev1.PassCardsRequest{TableId: tableID, Turn: m.turn, Cards: choices[:3]})
		default:
			m.cards = cardsOf(choices[0])
			_, err = table.PlayCard(ctx, &tablev1.PlayCardRequest{TableId: tableID, Turn: m.turn, Card: choices[0]})
		}
		return err
	})
	m.to = time.Now()
	v.moves = append(v.moves, m)
	if m.refusal == nil {
		c.acknowledged.Add(1)
		c.moved()
	}
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
