// Command corazones is the Hearts server and its tools.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"reflect"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/mattn/go-isatty"

	"github.com/corazones-online/corazones/internal/tools/verify"
)

// commands has a field for each subcommand. Each has a Run method, which may ask for a context.Context
// and a *console.
type commands struct {
	Serve serveCommand `cmd:"" help:"Run the server: every role, or those named."`

	Admin adminCommand `cmd:"" help:"Manage a running server."`

	Verify verifyCommand `cmd:"" help:"Check that a finished game was dealt, played and scored fairly."`

	Review reviewCommand `cmd:"" help:"Say what each decision of a finished game cost, and why."`

	Arena arenaCommand `cmd:"" help:"Measure two bots against each other."`

	Play playCommand `cmd:"" help:"Put a bot of the arena's, or your own, on a server."`

	Load loadCommand `cmd:"" help:"Play many games on a server, and measure how it keeps up."`

	Version versionCommand `cmd:"" help:"Name this build."`

	HashPasswords hashCommand `cmd:"" hidden:""`
}

// console is where a command reads and writes.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// exitError is an error with an exit status other than 1.
type exitError struct {
	error
	status int
}

const usageStatus = 2

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills at once
	os.Exit(run(ctx, os.Args[1:], &console{os.Stdin, os.Stdout, os.Stderr}))
}

func run(ctx context.Context, args []string, c *console) (status int) {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	helped := false
	parser := kong.Must(&commands{},
		kong.Name("corazones"),
		kong.Description("An online Hearts service. Start with: corazones serve"),
		kong.DefaultEnvars("CORAZONES"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(decodeDuration)),
		kong.Writers(c.out, c.err),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command, err := parser.Parse(args)
	switch {
	case helped:
		return 0
	case err != nil:
		err = exitError{fmt.Errorf("%w (see --help)", err), usageStatus}
	default:
		err = command.Run(c)
	}
	if err == nil {
		return 0
	}
	fmt.Fprintln(c.err, "corazones:", oneLine(err.Error()))
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.status
	}
	return 1
}

// oneLine makes text safe for a terminal, whatever a driver, a file or a user put in it.
func oneLine(text string) string {
	return verify.Printable(strings.Join(strings.Fields(text), " "))
}

// isTerminal reports whether w is a terminal, and so fit for progress lines.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}
