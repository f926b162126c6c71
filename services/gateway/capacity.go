package gateway

import (
	"math"
	"runtime/debug"
)

// capacity is what a gateway may give to its clients.
type capacity struct {
	// memory is for the connections and streams of logged-in players, in bytes of live heap and stack.
	memory int
	// descriptors are for the connections of both ports.
	descriptors int
}

// processCapacity follows from Go's memory limit and the limit on open files.
func processCapacity() capacity { return capacityFor(debug.SetMemoryLimit(-1), descriptorLimit()) }

func capacityFor(memoryLimit int64, descriptors int) capacity {
	// The stores, the other roles and the admin port need descriptors too.
	c := capacity{memory: 1 << 30, descriptors: descriptors - min(descriptors/2, 1024)}
	if memoryLimit != math.MaxInt64 {
		// The rest is for the other limits, the games, password hashes and the collector.
		c.memory = int(min(max(memoryLimit/4*3-112*mib, memoryLimit/8), math.MaxInt))
	}
	return c
}

// MemoryLimit is the limit to give Go's collector in a container of that many bytes. It leaves room for the
// program's code, for the kernel's socket buffers, and for a burst between two collections.
// That room grows with the players' sockets, but no sooner than it must: a full server collects less often, and
// holds up its moves less, for each megabyte that it is given.
func MemoryLimit(container int64) int64 {
	return max(container-max(280*mib, container/8+152*mib), container/8*3)
}
