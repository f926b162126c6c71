package main

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"time"

	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/corazones-online/corazones/internal/app"
	"github.com/corazones-online/corazones/internal/tools/load"
)

type loadCommand struct {
	Target   string        `default:"127.0.0.1:50051" help:"The gRPC port of a server of your own, or for browsers its HTTP port. Past 10 tables, start it with --rate-limit=false."`
	As       string        `default:"program" enum:"program,browser,grpc-web" help:"What the players are: program, on native gRPC; browser, with the page's calls and streams; or grpc-web, a browser whose WebSocket is blocked."`
	Churn    bool          `help:"People also chat, finish games of four hands, go and come back."`
	Tables   int           `default:"10" help:"Games to play at once, each with four players on a connection apiece."`
	Pace     time.Duration `default:"1s" help:"The time between moves at one table; 0s is as fast as the server goes."`
	Duration time.Duration `default:"20s" help:"How long to count for, once every table is playing."`
	JSON     bool          `help:"Print the result as JSON."`

	Prefix   string `default:"load-" help:"The players' names are this and a number. Their accounts stay, for later runs."`
	Password string `default:"corazones load" help:"The players' password. Choose your own on a server that others can reach."`
	Private  bool   `help:"Play private, unrated games, which stay out of the rooms and the leaderboard."`
	TLS      bool   `name:"tls" help:"Connect with TLS."`
	TLSCA    string `name:"tls-ca" placeholder:"FILE" help:"Connect with TLS, and trust these PEM certificates."`
}

func (l *loadCommand) Run(ctx context.Context, c *console) error {
	plan, err := l.plan()
	if err != nil {
		return exitError{err, usageStatus}
	}
	if isTerminal(c.err) {
		plan.Progress = func(line string) { fmt.Fprintf(c.err, "\r%s\x1b[K", line) }
	}
	report, err := plan.Run(ctx)
	if plan.Progress != nil {
		plan.Progress("")
	}
	if report == nil {
		return err
	}
	// The figures stand even if the players could not leave.
	if err != nil {
		fmt.Fprintln(c.err, "corazones:", oneLine(err.Error()))
	}
	if report.Errors > 0 {
		fmt.Fprintln(c.err, "corazones: the first error was:", oneLine(report.FirstError))
	}
	if l.JSON {
		return json.NewEncoder(c.out).Encode(report)
	}
	_, err = fmt.Fprint(c.out, report)
	return err
}

func (l *loadCommand) plan() (p load.Plan, err error) {
	const maxTables = 100_000
	p = load.Plan{
		Target: l.Target, Security: insecure.NewCredentials(), Tables: l.Tables, Pace: l.Pace, Duration: l.Duration,
		Prefix: l.Prefix, Password: l.Password, Private: l.Private, As: l.As, Churn: l.Churn,
	}
	_, _, badTarget := net.SplitHostPort(l.Target)
	switch {
	case badTarget != nil:
		return p, fmt.Errorf("--target is %q: give a host and a port, such as localhost:50051", l.Target)
	case l.Tables < 1 || l.Tables > maxTables:
		return p, fmt.Errorf("--tables is %d: give a number from 1 to %d", l.Tables, maxTables)
	case l.Pace < 0 || l.Pace > load.MaxPace:
		return p, fmt.Errorf("--pace is %v: give a time from 0s to %v", l.Pace, load.MaxPace)
	case l.Duration <= 0:
		return p, errors.New("--duration must be a time such as 20s")
	case l.TLS || l.TLSCA != "":
		roots, err := app.Certificates("tls-ca", l.TLSCA)
		if err != nil {
			return p, err
		}
		p.TLS = &tls.Config{RootCAs: roots}
		p.Security = credentials.NewTLS(p.TLS)
	}
	return p, nil
}
