package arena

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/corazones-online/corazones/pkg/engine"
)

const (
	maxAnswer = 1024
	// grace is how long a program has to exit by itself once its input is closed.
	grace = 2 * time.Second
)

// program is an exec: player. One process answers for both of the player's seats.
type program struct {
	cmd      *exec.Cmd
	kill     context.CancelFunc
	in       io.WriteCloser
	answers  *bufio.Scanner
	patience time.Duration
}

func startProgram(ctx context.Context, command string, patience time.Duration) (*program, error) {
	ctx, kill := context.WithCancel(ctx)
	cmd := shell(ctx, command)
	cmd.Stderr = os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	// Closing our ends frees a blocked read or write even if a stray child keeps the pipes open.
	cmd.Cancel = func() error { return errors.Join(killTree(cmd.Process), in.Close(), out.Close()) }
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		return nil, fmt.Errorf("start the program: %w", err)
	}
	answers := bufio.NewScanner(out)
	answers.Buffer(nil, maxAnswer)
	return &program{cmd: cmd, kill: kill, in: in, answers: answers, patience: patience}, nil
}

func (p *program) Choose(v engine.View, _ uint64) (engine.Cards, error) {
	clock := time.AfterFunc(p.patience, p.kill)
	answered := json.NewEncoder(p.in).Encode(newQuestion(&v)) == nil && p.answers.Scan()
	switch inTime := clock.Stop(); {
	case !inTime:
		return 0, fmt.Errorf("it gave no answer in %v: end each answer with a newline and flush it, or raise --patience", p.patience)
	case errors.Is(p.answers.Err(), bufio.ErrTooLong):
		return 0, fmt.Errorf("its answer is over %d bytes long: send only the cards, then a newline", maxAnswer)
	case !answered:
		p.Stop()
		return 0, fmt.Errorf("it ended without an answer (%v): check the command, which must answer every line until its input closes", p.cmd.ProcessState)
	}
	return parseAnswer(p.answers.Text(), &v)
}

func (p *program) Stop() time.Duration {
	if p.cmd.ProcessState == nil {
		// How it exits no longer matters: the match has its answers, or its error.
		_ = p.in.Close()
		clock := time.AfterFunc(grace, p.kill)
		_ = p.cmd.Wait()
		clock.Stop()
		p.kill()
	}
	if p.cmd.ProcessState == nil {
		return 0
	}
	return p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
}
