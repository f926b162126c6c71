//go:build !unix

package argon

// yield leaves the priority alone. The child still keeps its garbage out of the server.
func yield() {}
