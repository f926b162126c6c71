package game

import (
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
)

// VisibleTo reports whether a user, who gave this code, may know of the game.
func (g *Game) VisibleTo(userID, code string) bool {
	switch {
	case g.SeatOf(userID) != Spectator || g.seatPromisedTo(userID) != Spectator:
		return true
	case g.Setup.GetSecrecy() != clusterv1.Secrecy_SECRECY_UNSPECIFIED:
		return false
	case g.Setup.GetCode() == "":
		return true
	}
	return subtle.ConstantTimeCompare([]byte(ids.TidyCode(code)), []byte(g.Setup.GetCode())) == 1 &&
		!slices.Contains(g.Setup.GetBarredIds(), userID)
}

// sealed reports whether the seed is kept even from the players, since other tables are still dealt from it.
func (g *Game) sealed() bool { return g.Setup.GetSecrecy() == clusterv1.Secrecy_SECRECY_SEALED }

// BotSeed is the randomness of repeatable bots. It is a hash, so their choices betray nothing of the deals.
func (g *Game) BotSeed() uint64 {
	mac := hmac.New(sha256.New, g.seed[:])
	mac.Write([]byte("repeatable bots")) // no four cuts spell this, so it is not a shuffle's key
	return binary.BigEndian.Uint64(mac.Sum(nil))
}
