package account

import (
	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	stranger = accountv1.Relation_RELATION_UNSPECIFIED
	friend   = accountv1.Relation_RELATION_FRIEND
	incoming = accountv1.Relation_RELATION_INCOMING_REQUEST
	outgoing = accountv1.Relation_RELATION_OUTGOING_REQUEST
	blocked  = accountv1.Relation_RELATION_BLOCKED
)

// pair is what another user is to the caller, and the caller to them. Its methods are the four things
// that the caller can do. None of them touches the other's block, or shows it.
type pair struct{ mine, theirs accountv1.Relation }

func (p pair) add() (pair, error) {
	switch p.mine {
	case blocked:
		return p, refusal.UserBlocked.New("You block this user; unblock them first.")
	case incoming, friend:
		return pair{friend, friend}, nil
	default:
		return pair{outgoing, unlessBlocked(p.theirs, incoming)}, nil
	}
}

func (p pair) remove() (pair, error) {
	if p.mine == blocked {
		return p, nil
	}
	return pair{stranger, unlessBlocked(p.theirs, stranger)}, nil
}

func (p pair) block() (pair, error) {
	if p.mine == blocked {
		return p, nil
	}
	return pair{blocked, unlessBlocked(p.theirs, stranger)}, nil
}

func (p pair) unblock() (pair, error) {
	switch {
	case p.mine != blocked:
		return p, nil
	case p.theirs == outgoing: // they asked during the block
		return pair{incoming, outgoing}, nil
	default:
		return pair{stranger, p.theirs}, nil
	}
}

func unlessBlocked(old, next accountv1.Relation) accountv1.Relation {
	if old == blocked {
		return blocked
	}
	return next
}
