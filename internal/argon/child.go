package argon

import (
	"errors"
	"io"
	"net/rpc"
	"os"
	"os/exec"
	"time"
)

// child is the parent's end of a process that runs Serve.
type child struct {
	cmd    *exec.Cmd
	client *rpc.Client
}

// pipes is a process's standard input and output as one connection.
type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

func start(command []string) (*child, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = []string{} // it needs none of the server's secrets
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &child{cmd, rpc.NewClient(pipes{out, in})}, nil
}

func (c *child) sum(job Job) ([]byte, error) {
	defer time.AfterFunc(patience, func() { _ = c.cmd.Process.Kill() }).Stop()
	var sum []byte
	err := c.client.Call("argon2id.Sum", job, &sum)
	if err == nil && len(sum) != int(job.Size) {
		err = errors.New("it sent a hash of the wrong size")
	}
	return sum, err
}

func (c *child) end() {
	if c != nil {
		_ = c.cmd.Process.Kill() // it may have ended already
		_ = c.cmd.Wait()
	}
}

// Serve is the child's work. It returns when its input ends, so a child does not outlive its parent.
func Serve(in io.Reader, out io.Writer) error {
	yield()
	server := rpc.NewServer()
	if err := server.RegisterName("argon2id", service{}); err != nil {
		return err
	}
	server.ServeConn(pipes{in, out})
	return nil
}

type service struct{}

func (service) Sum(job Job, sum *[]byte) error {
	*sum = job.sum()
	return nil
}
