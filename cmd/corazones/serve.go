package main

import (
	"context"
	"log/slog"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/corazones-online/corazones/internal/app"
)

type serveCommand struct {
	app.Config `embed:""`
}

func (*serveCommand) Help() string { return "The roles are " + app.RoleNames() + "." }

// AfterApply moves the HTTP port to where browsers look for HTTPS, unless the operator has chosen one.
func (s *serveCommand) AfterApply(parsed *kong.Context) error { //nolint:unparam // kong asks for this signature
	chosen := slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == "http-listen" })
	if s.ACME.Domain != "" && !chosen && os.Getenv("CORAZONES_HTTP_LISTEN") == "" {
		s.Gateway.HTTPListen = ":443"
	}
	return nil
}

func (s *serveCommand) Run(ctx context.Context, c *console) error {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	var handler slog.Handler = slog.NewJSONHandler(c.err, options)
	if s.LogFormat == "text" || s.LogFormat == "auto" && isTerminal(c.err) {
		handler = slog.NewTextHandler(c.err, options)
	}
	log := slog.New(handler)
	if s.Runs(app.GatewayRole) {
		setMemoryLimit(log)
	}
	server, err := app.Open(ctx, s.Config, log)
	if err != nil {
		return err
	}
	return server.Run(ctx)
}
