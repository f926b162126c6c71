// Package chaos plays many games on real processes while a seeded schedule of faults strikes them,
// records what each client sent and saw, and checks that history against rules written apart from the
// server's. docs/faults.md has the method and the figures.
package chaos
