//go:build linux || darwin || freebsd

package arena

import (
	"context"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// shell runs a command in a process group of its own, so that killTree reaches its children.
func shell(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func killTree(p *os.Process) error { return unix.Kill(-p.Pid, unix.SIGKILL) }

// threadTime returns the CPU time that the calling thread has used.
func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // These systems all have the clock.
	return time.Duration(now.Nano())
}
