// Package processes tests the corazones binary as real processes, one fault at a time.
package processes
