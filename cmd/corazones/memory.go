package main

import (
	"log/slog"
	"math"
	"os"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/corazones-online/corazones/services/gateway"
)

// setMemoryLimit sets Go's memory limit by the container's, unless the operator has set it. Go does
// not look by itself, and would let garbage grow until the process is killed. A gateway sizes its limits by it too.
func setMemoryLimit(log *slog.Logger) {
	container, err := memlimit.FromCgroup()
	if err != nil || container > math.MaxInt64/2 || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	limit := gateway.MemoryLimit(int64(container))
	debug.SetMemoryLimit(limit)
	log.Debug("memory is limited", "container_mib", container>>20, "go_mib", limit>>20)
}
