package main

import "github.com/corazones-online/corazones/internal/argon"

// hashCommand is how corazones serve runs this program as its child.
type hashCommand struct{}

func (hashCommand) Run(c *console) error { return argon.Serve(c.in, c.out) }
