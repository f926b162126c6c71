//go:build linux

package rig

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// Process is a program that can be started many times, with the same arguments and one log.
type Process struct {
	Name string
	// Program, Args and Env may be changed before a Start. Env adds to the test's environment.
	Program   string
	Args, Env []string
	// Ready, if set, is what WaitReady waits for.
	Ready func() error

	rig   *Rig
	log   string
	user  *syscall.Credential
	fatal syscall.Signal

	cmd    *exec.Cmd
	exited chan struct{}
}

// Process prepares a process without starting it. At the end of the test it is killed, a panic or a
// race report in its log fails the test, and a failed test shows the log's end.
func (r *Rig) Process(name, program string, args ...string) *Process {
	p := &Process{Name: name, Args: args, rig: r, Program: program, log: r.File("log", ""), fatal: syscall.SIGKILL}
	r.t.Cleanup(func() {
		p.Kill()
		log := p.Log()
		if at := crash.FindStringIndex(log); at != nil {
			r.t.Errorf("%s crashed or raced:\n%.8000s", name, log[at[0]:])
		} else if lines := strings.Split(log, "\n"); r.t.Failed() && log != "" {
			r.t.Logf("the log of %s ends:\n%s", name, strings.Join(lines[max(0, len(lines)-logLines):], "\n"))
		}
	})
	return p
}

const logLines = 30

var crash = regexp.MustCompile(`(?m)^(WARNING: DATA RACE|panic: |fatal error: )|goroutine \d+ \[running\]`)

// Start launches the process and waits until it is ready.
func (p *Process) Start() {
	p.rig.t.Helper()
	p.Launch()
	p.WaitReady()
}

// Launch starts the process and does not wait.
func (p *Process) Launch() {
	t := p.rig.t
	t.Helper()
	require.False(t, p.Running(), "%s is already running", p.Name)
	log, err := os.OpenFile(p.log, os.O_WRONLY|os.O_APPEND, 0)
	require.NoError(t, err)
	defer log.Close()

	cmd := exec.Command(p.Program, p.Args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.rig.dir, log, log
	// A developer's own settings must not point a test's server at their stores.
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "CORAZONES_") }), p.Env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Credential: p.user}
	started, exited := make(chan error), make(chan struct{})
	go func() {
		defer close(exited)
		// Pdeathsig fires when the parent thread ends, so that thread must outlive the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		if started <- err; err == nil {
			_ = cmd.Wait() // ProcessState has the outcome
		}
	}()
	require.NoError(t, <-started)
	p.cmd, p.exited = cmd, exited
}

// WaitReady waits for Ready, and fails the test at once if the process exits.
func (p *Process) WaitReady() {
	p.rig.t.Helper()
	if p.Ready != nil {
		p.rig.Await(p.Name, func() error {
			p.mustBeRunning()
			return p.Ready()
		})
	}
}

// Running reports whether the process has been launched and has not exited. A paused one is running.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return p.cmd != nil
	}
}

func (p *Process) mustBeRunning() {
	p.rig.t.Helper()
	require.NotNil(p.rig.t, p.cmd, "%s was never started", p.Name)
	if !p.Running() {
		p.rig.t.Fatalf("%s has ended by itself: %v", p.Name, p.cmd.ProcessState)
	}
}

// Signal sends a signal, if the process is running.
func (p *Process) Signal(signal syscall.Signal) {
	if p.Running() {
		_ = p.cmd.Process.Signal(signal) // it may just have exited
	}
}

// Pause freezes the process: its connections stay open, and nothing answers.
func (p *Process) Pause() { p.Signal(syscall.SIGSTOP) }

// Resume undoes Pause.
func (p *Process) Resume() { p.Signal(syscall.SIGCONT) }

// Kill ends the process with no chance to clean up, and waits until it is gone.
func (p *Process) Kill() {
	if p.Running() {
		p.Signal(p.fatal)
		p.Resume()
		<-p.exited
	}
}

// Stop sends SIGTERM, and fails the test unless the process exits with status 0.
func (p *Process) Stop() {
	t := p.rig.t
	t.Helper()
	p.mustBeRunning()
	p.Signal(syscall.SIGTERM)
	select {
	case <-p.exited:
		require.True(t, p.cmd.ProcessState.Success(), "%s: %v", p.Name, p.cmd.ProcessState)
	case <-time.After(patience):
		t.Fatalf("%s ignored SIGTERM", p.Name)
	}
}

// Wait returns the exit status of a process that ends by itself.
func (p *Process) Wait() int {
	p.rig.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.rig.t.Fatalf("%s has not ended", p.Name)
	}
	return p.cmd.ProcessState.ExitCode()
}

// CPU returns the processor time that the running process has used, to a hundredth of a second.
func (p *Process) CPU() time.Duration {
	process, err := procfs.NewProc(p.PID())
	require.NoError(p.rig.t, err)
	stat, err := process.Stat()
	require.NoError(p.rig.t, err)
	return time.Duration(stat.CPUTime() * float64(time.Second))
}

// Memory returns the running process's resident bytes, and the most that it has had.
func (p *Process) Memory() (now, peak float64) {
	process, err := procfs.NewProc(p.PID())
	require.NoError(p.rig.t, err)
	status, err := process.NewStatus()
	require.NoError(p.rig.t, err)
	return float64(status.VmRSS), float64(status.VmHWM)
}

// LimitFiles sets how many file descriptors the running process may have. Those that it has stay open.
func (p *Process) LimitFiles(most uint64) (undo func()) {
	var old unix.Rlimit
	pid := p.PID()
	require.NoError(p.rig.t, unix.Prlimit(pid, unix.RLIMIT_NOFILE, nil, &old))
	require.NoError(p.rig.t, unix.Prlimit(pid, unix.RLIMIT_NOFILE, &unix.Rlimit{Cur: most, Max: old.Max}, nil))
	return func() { require.NoError(p.rig.t, unix.Prlimit(pid, unix.RLIMIT_NOFILE, &old, nil)) }
}

// PID returns the id of the running process.
func (p *Process) PID() int {
	p.mustBeRunning()
	return p.cmd.Process.Pid
}

// Log returns all that the process has printed, over all its starts.
func (p *Process) Log() string {
	text, err := os.ReadFile(p.log)
	require.NoError(p.rig.t, err)
	return string(text)
}
