//go:build !(linux || darwin || freebsd)

package arena

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"time"
)

func shell(ctx context.Context, command string) *exec.Cmd {
	if runtime.GOOS == "windows" {
		return exec.CommandContext(ctx, "cmd", "/C", command)
	}
	return exec.CommandContext(ctx, "/bin/sh", "-c", command)
}

func killTree(p *os.Process) error { return p.Kill() }

var started = time.Now()

// threadTime falls back on elapsed time, which is the same on an idle machine.
func threadTime() time.Duration { return time.Since(started) }
