package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by make dist. Other builds are named by what the Go toolchain recorded.
var version string

type versionCommand struct{}

func (versionCommand) Run(c *console) error {
	name := version
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	_, err := fmt.Fprintf(c.out, "corazones %s %s %s/%s\n", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
