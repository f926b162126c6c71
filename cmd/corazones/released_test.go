package main

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/test/released"
)

// This reads the parser's model, since --help leaves out what is hidden.
func TestReleasedCommandsStillWork(t *testing.T) {
	t.Parallel()
	model := kong.Must(&commands{}, kong.DefaultEnvars("CORAZONES"), kong.NoDefaultHelp()).Model
	var offered []string
	for _, command := range model.Leaves(false) {
		for _, name := range spellings(command) {
			for _, line := range describeCommand(command) {
				offered = append(offered, name+": "+line)
			}
		}
		// The program's own parser must give the variables the same names as this one.
		var help strings.Builder
		run(t.Context(), append(strings.Fields(spellings(command)[0]), "--help"), &console{out: &help, err: &help})
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			for _, variable := range flag.Envs {
				require.Contains(t, help.String(), "$"+variable)
			}
		}
	}
	released.Baseline("../../test/released/testdata/commands.txt").Keep(t, offered)
}

// spellings returns each way to name a command, the usual one first.
func spellings(command *kong.Node) (names []string) {
	if command.Parent == nil {
		return []string{""}
	}
	for _, parent := range spellings(command.Parent) {
		for _, name := range append([]string{command.Name}, command.Aliases...) {
			names = append(names, strings.TrimSpace(parent+" "+name))
		}
	}
	return names
}

// describeCommand says what a command accepts, so that accepting more only adds lines.
func describeCommand(command *kong.Node) (lines []string) {
	var requiredFlags string
	for _, flag := range slices.Concat(command.AllFlags(false)...) {
		names := []string{"--" + flag.Name}
		for _, alias := range flag.Aliases {
			names = append(names, "--"+alias)
		}
		if flag.Short != 0 {
			names = append(names, "-"+string(flag.Short))
		}
		lines = append(lines, describeValue(flag.Value, names...)...)
		if flag.Required {
			requiredFlags += " and --" + flag.Name
		}
	}
	required := 0
	for i, argument := range command.Positional {
		lines = append(lines, describeValue(argument, fmt.Sprintf("argument %d (%s)", i+1, argument.Name))...)
		if argument.Required {
			required++
		}
	}
	for count := required; count <= len(command.Positional); count++ {
		lines = append(lines, fmt.Sprintf("runs with %d arguments%s", count, requiredFlags))
	}
	return lines
}

func describeValue(value *kong.Value, names ...string) (lines []string) {
	for _, name := range names {
		lines = append(lines, name+" takes "+kindOf(value.Target.Type()))
	}
	for _, variable := range value.Tag.Envs {
		lines = append(lines, names[0]+" is $"+variable)
	}
	if value.HasDefault {
		lines = append(lines, names[0]+" defaults to "+value.Default)
	}
	if value.Enum != "" {
		for _, choice := range value.EnumSlice() {
			lines = append(lines, names[0]+" may be "+choice)
		}
	}
	return lines
}

// kindOf names a type by what a user types for it, so that the Go type may move or be renamed.
func kindOf(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[time.Duration]():
		return "duration"
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return "string"
	case t.Kind() == reflect.Pointer:
		return kindOf(t.Elem())
	case t.Kind() == reflect.Slice:
		return kindOf(t.Elem()) + " list"
	}
	return t.Kind().String()
}
