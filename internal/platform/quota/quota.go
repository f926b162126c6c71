// Package quota shares out something scarce, such as memory or connections, so that nobody can use it up
// for the others: when it runs out, whoever holds the most gives way.
package quota

import (
	"container/heap"
	"container/list"
	"errors"
	"sync"
)

// The two limits that a Pool has.
var (
	ErrOwnerFull = errors.New("the owner has its whole share")
	ErrFull      = errors.New("the pool is full")
)

// Limits are the rules of a Pool, in any one unit.
type Limits struct {
	Total int
	// Each is the most that one owner may hold. Zero means Total.
	Each int
	// DropOldest suits what grows worthless with age, such as a stalled upload: a new slot is never refused,
	// and its owner's oldest is evicted if need be.
	DropOldest bool
	// Safe is how much an owner may hold and never be evicted for another's sake, without DropOldest.
	Safe int
}

// Pool is a total that owners take slots of.
type Pool struct {
	limits Limits
	onHit  func(error)

	mu      sync.Mutex
	used    int
	taken   uint64
	owners  map[any]*owner
	largest ownerHeap
}

// Slot is a part of a Pool.
type Slot struct {
	pool   *Pool
	owner  *owner
	size   int
	serial uint64
	evict  func()
	place  *list.Element // nil once it is released
}

// New returns an empty pool. It calls onHit with the limit behind each refusal and each eviction.
func New(limits Limits, onHit func(error)) *Pool {
	return &Pool{limits: limits, onHit: onHit, owners: map[any]*owner{}}
}

// Unlimited wraps the name of an owner that only the total applies to, such as a proxy.
type Unlimited string

// Take gives an owner, named by any comparable value, a slot. If the pool later takes it back it calls evict,
// on the goroutine of another Take and with no lock held, and evict must then free what the slot stood for.
func (p *Pool) Take(name any, size int, evict func()) (*Slot, error) {
	slot := &Slot{pool: p, size: size, evict: evict}
	var evicted []*Slot
	p.mu.Lock()
	p.add(name, slot)
	var refusal error
	for refusal == nil {
		victim, limit := p.victim(slot)
		if victim == nil {
			break
		}
		p.onHit(limit)
		p.remove(victim)
		if victim == slot {
			slot, refusal = nil, limit
		} else {
			evicted = append(evicted, victim)
		}
	}
	p.mu.Unlock()
	for _, victim := range evicted {
		victim.evict()
	}
	return slot, refusal
}

// victim returns the slot that has to go now that newest has come, if any, and the limit that says so.
func (p *Pool) victim(newest *Slot) (*Slot, error) {
	loser, limit := newest.owner, ErrOwnerFull
	if _, unlimited := loser.name.(Unlimited); unlimited || p.limits.Each == 0 || loser.used <= p.limits.Each {
		if p.used <= p.limits.Total {
			return nil, nil
		}
		loser, limit = p.largest[0], ErrFull
	}
	switch {
	case p.limits.DropOldest && loser.oldest() == newest:
		return nil, nil // a lone slot may overdraw, until the next one comes
	case p.limits.DropOldest, loser.used > max(p.limits.Safe, newest.owner.used+loser.oldest().size):
		return loser.oldest(), limit
	}
	return newest, limit
}

func (p *Pool) add(name any, slot *Slot) {
	o, known := p.owners[name]
	if !known {
		o = &owner{name: name}
		p.owners[name] = o
	}
	p.taken++
	slot.owner, slot.serial, slot.place = o, p.taken, o.slots.PushBack(slot)
	o.used += slot.size
	p.used += slot.size
	if known {
		heap.Fix(&p.largest, o.index)
	} else {
		heap.Push(&p.largest, o)
	}
}

func (p *Pool) remove(slot *Slot) {
	o := slot.owner
	o.slots.Remove(slot.place)
	slot.place = nil
	o.used -= slot.size
	p.used -= slot.size
	if o.slots.Len() > 0 {
		heap.Fix(&p.largest, o.index)
		return
	}
	heap.Remove(&p.largest, o.index)
	delete(p.owners, o.name)
}

// Usage is the part of the total that is taken, from 0 to 1.
func (p *Pool) Usage() float64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return float64(p.used) / float64(p.limits.Total)
}

// AwaitTurn waits behind those who are queueing to use the pool.
func (p *Pool) AwaitTurn() {
	p.mu.Lock()
	p.mu.Unlock() //nolint:staticcheck // the lock is only waited for
}

// Release gives a slot back. It does nothing to one that is nil, released or evicted.
func (s *Slot) Release() {
	if s == nil {
		return
	}
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	if s.place != nil {
		s.pool.remove(s)
	}
}

// Touch makes a slot the newest, and so the last of its owner's to be evicted.
func (s *Slot) Touch() {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.place != nil {
		p.taken++
		s.serial = p.taken
		s.owner.slots.MoveToBack(s.place)
		heap.Fix(&p.largest, s.owner.index)
	}
}
