//go:build !unix

package gateway

// descriptorLimit is far off on a system that has no such limit.
func descriptorLimit() int { return 1 << 30 }
