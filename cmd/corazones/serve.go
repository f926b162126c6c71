package main

import (
	"context"
	"log/slog"

	"github.com/corazones-online/corazones/internal/app"
)

type serveCommand struct {
	app.Config `embed:""`
}

func (*serveCommand) Help() string { return "The roles are " + app.RoleNames() + "." }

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
