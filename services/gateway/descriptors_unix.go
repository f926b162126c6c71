//go:build unix

package gateway

import "syscall"

// descriptorLimit is how many files the process may open. Go has already raised it as far as it can.
func descriptorLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil || limit.Cur > 1<<30 {
		return 1 << 30
	}
	return int(limit.Cur)
}
