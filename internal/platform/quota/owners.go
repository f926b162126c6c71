package quota

import "container/list"

// owner is somebody who has at least one slot.
type owner struct {
	name  any
	used  int
	slots list.List // oldest first
	index int       // in the heap
}

func (o *owner) oldest() *Slot { return o.slots.Front().Value.(*Slot) }

// ownerHeap has the owner who holds the most on top, and of equals the one with the oldest slot.
type ownerHeap []*owner

func (h ownerHeap) Len() int { return len(h) }

func (h ownerHeap) Less(i, j int) bool {
	if h[i].used != h[j].used {
		return h[i].used > h[j].used
	}
	return h[i].oldest().serial < h[j].oldest().serial
}

func (h ownerHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *ownerHeap) Push(v any) {
	o := v.(*owner)
	o.index, *h = len(*h), append(*h, o)
}

func (h *ownerHeap) Pop() any {
	last := len(*h) - 1
	o := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return o
}
