package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/corazones-online/corazones/internal/tools/arena"
	"github.com/corazones-online/corazones/internal/tools/play"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/bot"
)

// playSilence is as long as a game waits for its players.
const playSilence = 10 * time.Minute

type playCommand struct {
	Player string `arg:"" help:"A player, as for the arena: easy, medium, expert, expert:PLAYOUTS or exec:COMMAND."`

	Target    string `default:"127.0.0.1:50051" help:"The server's gRPC port."`
	TokenFile string `required:"" placeholder:"FILE" help:"A file that holds the account's API token."`

	Table      *string       `xor:"opponents" placeholder:"ID" help:"Sit at this table: its id, its code or its link. Further games are its rematches."`
	Ladder     bool          `xor:"opponents" help:"Play three other programs, for the programs' ladder."`
	Tournament *string       `xor:"opponents" placeholder:"ID" help:"Enter this tournament, by its id or its link, and play all its rounds."`
	Bots       *string       `xor:"opponents" placeholder:"LEVEL" help:"Play three of the server's bots: easy, medium or expert. This is the default, with medium."`
	Games      int           `default:"1" help:"How many games to play."`
	Patience   time.Duration `default:"30s" help:"How long an exec: player may take over one answer."`

	TLS   *bool  `name:"tls" help:"Connect with TLS, which is the default unless --target is this machine. --tls=false never does."`
	TLSCA string `name:"tls-ca" placeholder:"FILE" help:"Connect with TLS, and trust these PEM certificates."`
}

func (p *playCommand) Run(ctx context.Context, c *console) error {
	player, err := arena.ParsePlayer(p.Player)
	if err != nil {
		return exitError{err, usageStatus}
	}
	plan, err := p.plan()
	if err != nil {
		return exitError{err, usageStatus}
	}
	plan.Note = func(note string) { fmt.Fprintln(c.err, oneLine(note)) }
	plan.Ended = func(result play.Result) { fmt.Fprintln(c.out, oneLine(result.String())) }
	plan.Placed = func(placing play.Placing) { fmt.Fprintln(c.out, placing) }
	side, err := player.Start(ctx, p.Patience)
	if err != nil {
		return err
	}
	defer side.Stop()
	if err := plan.Run(ctx, side); err == nil || ctx.Err() == nil {
		return err
	}
	plan.Note("stopped; if a game or a tournament was in play, run this again to go on with it")
	return nil
}

func (p *playCommand) plan() (plan play.Plan, err error) {
	plan = play.Plan{Target: p.Target, Games: p.Games, Ladder: p.Ladder, Silence: playSilence}
	switch _, _, badTarget := net.SplitHostPort(p.Target); {
	case badTarget != nil:
		return plan, fmt.Errorf("--target is %q: give a host and a port, such as localhost:50051", p.Target)
	case p.Games < 1:
		return plan, fmt.Errorf("--games is %d: give a number from 1", p.Games)
	case p.Patience <= 0:
		return plan, fmt.Errorf("--patience is %v: give a time such as 30s", p.Patience)
	case p.Tournament != nil && p.Games != 1:
		return plan, errors.New("--games does not go with --tournament, all of whose rounds are played")
	case p.Tournament != nil:
		if plan.Tournament, err = play.ParseTournament(*p.Tournament); err != nil {
			return plan, fmt.Errorf("--tournament: %w", err)
		}
	case p.Table != nil:
		if plan.Table, err = play.ParseAddress(*p.Table); err != nil {
			return plan, fmt.Errorf("--table: %w", err)
		}
	case p.Bots != nil:
		level, err := bot.ParseLevel(*p.Bots)
		if err != nil {
			return plan, fmt.Errorf("--bots: %w", err)
		}
		plan.Bots = gamev1.BotLevel(level)
	}
	if plan.Token, err = play.ReadToken(p.TokenFile); err != nil {
		return plan, fmt.Errorf("--token-file: %w", err)
	}
	var security credentials.TransportCredentials
	switch {
	case p.TLSCA != "":
		if security, err = credentials.NewClientTLSFromFile(p.TLSCA, ""); err != nil {
			return plan, fmt.Errorf("--tls-ca: %w", err)
		}
	case p.TLS == nil:
		return plan, nil
	case *p.TLS:
		security = credentials.NewTLS(nil)
	default:
		security = insecure.NewCredentials()
	}
	plan.DialOptions = []grpc.DialOption{grpc.WithTransportCredentials(security)}
	return plan, nil
}
