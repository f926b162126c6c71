package load

import (
	"context"
	"math/rand/v2"

	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// With churn, games are short and out of step with each other, so that some end in any part of a run.
const (
	churnHands   = 4
	movesPerHand = 56
	movesPerChat = 20
	// Most people only close the page, which keeps their session.
	visitsPerLogout = 10
)

// rules are those of a table's next game. Its first is cut short, as if it had begun before the run.
func (t *table) rules() *gamev1.Rules {
	switch {
	case !t.Churn:
		return nil
	case t.games == 0:
		return &gamev1.Rules{HandCount: int32(1 + t.number%churnHands)}
	}
	return &gamev1.Rules{HandCount: churnHands}
}

// headStart plays part of the first hand at once.
func (t *table) headStart(ctx context.Context) (err error) {
	for moves := t.number / churnHands * 23 % movesPerHand; moves > 0 && err == nil; moves-- { // 23 has no factor of a hand's length
		if err = t.move(ctx); err == nil {
			err = t.prepare(ctx)
		}
	}
	return err
}

// maybeChat has somebody speak at the table after some moves.
func (t *table) maybeChat(ctx context.Context) error {
	if rand.N(movesPerChat) != 0 {
		return nil
	}
	return failure(t.players[rand.N(seats)].Lobby.SendChat(ctx, &lobbyv1.SendChatRequest{TableId: t.id, Text: "Well played."}))
}

// turnOver follows a game: one of its players says goodbye in the room and goes. They come back to sit down.
func (t *table) turnOver(ctx context.Context) error {
	p := t.players[t.games%seats]
	if _, err := p.Lobby.SendChat(ctx, &lobbyv1.SendChatRequest{Text: "Thanks for the game."}); err != nil {
		return err
	}
	p.gone = true
	p.close() // first, or a logout would end its stream, which counts as an error
	if (t.number+t.games)%visitsPerLogout != 1 {
		return nil
	}
	defer p.close()
	if _, err := p.Account.Logout(ctx, &accountv1.LogoutRequest{}); err != nil {
		return err
	}
	p.SetSession(nil)
	return nil
}

// comeBack is a new visit by a player who has gone.
func (p *player) comeBack(ctx context.Context, password string) error {
	if !p.gone {
		return nil
	}
	if err := p.open(ctx); err != nil {
		return err
	}
	if err := p.startSession(ctx, password); err != nil {
		return err
	}
	p.gone = false
	return nil
}

// startSession renews the session that the page has kept, or else logs in.
func (p *player) startSession(ctx context.Context, password string) error {
	kept := p.Session()
	if kept == nil {
		return failure(p.Login(ctx, p.name, password))
	}
	renewed, err := p.Account.Refresh(ctx, &accountv1.RefreshRequest{RefreshToken: kept.GetRefreshToken()})
	if err != nil {
		return err
	}
	p.SetSession(renewed.GetSession())
	return nil
}
