//go:build unix

package argon

import "syscall"

// niceness leaves a hash about a tenth of a busy core. With less, one busy program could stop all logins.
const niceness = 10

// yield lowers the process's priority, where the system lets it. Linux keeps a priority for each thread,
// and only a process group names them all.
func yield() {
	if syscall.Setpgid(0, 0) == nil {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, niceness)
	}
}
