package main

import (
	"fmt"
	"reflect"

	"github.com/alecthomas/kong"
	"github.com/xhit/go-str2duration/v2"
)

// decodeDuration reads every duration of the command line. It takes days and weeks, which Go's own parser does not.
func decodeDuration(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("duration", &text); err != nil {
		return err
	}
	duration, err := str2duration.ParseDuration(text)
	if err != nil {
		return fmt.Errorf("%q is not a duration such as 30s, 90m, 12h or 7d", text)
	}
	target.SetInt(int64(duration))
	return nil
}
