// Package proc runs child processes so that none outlives mcpapp.
//
// Killing a child is not enough: `go run`, `npx` and browsers do their work in
// children of their own. So each child gets a process group, or on Windows a
// job, and ends together with everything in it.
package proc

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"mcpapp/internal/diag"
)

// gracePeriod is how long a child has to clean up before it is killed.
const gracePeriod = 2 * time.Second

// Command returns the command for argv, to be run in dir. A bare program name is
// looked for first among the project's own tools: in a Python virtual environment
// or node_modules in dir. That lets one project file serve every system.
func Command(dir string, argv []string) *exec.Cmd {
	cmd := exec.Command(locate(dir, argv[0]), argv[1:]...)
	cmd.Dir = dir
	return cmd
}

func locate(dir, program string) string {
	if filepath.IsAbs(program) {
		return program
	}
	dir, _ = filepath.Abs(dir) // without a working directory, starting fails anyway
	if filepath.Base(program) != program {
		return filepath.Join(dir, program)
	}
	for _, folder := range []string{".venv/bin", ".venv/Scripts", "node_modules/.bin"} {
		if path, err := exec.LookPath(filepath.Join(dir, folder, program)); err == nil {
			return path
		}
	}
	return program
}

// A Process is a running child and all its descendants.
type Process struct {
	tree *tree
	done chan struct{}
	err  error
}

// Start starts cmd, which must not come from [exec.CommandContext]. The caller
// must call Stop, and must not call cmd.Wait.
func Start(cmd *exec.Cmd) (*Process, error) {
	// A descendant that holds the output pipes open must not delay the news of an exit.
	cmd.WaitDelay = 250 * time.Millisecond
	tree, err := startTree(cmd)
	if err != nil {
		return nil, startError(cmd, err)
	}
	p := &Process{tree: tree, done: make(chan struct{})}
	go func() {
		defer close(p.done)
		if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
			p.err = err
		}
		tree.kill()
	}()
	return p, nil
}

func startError(cmd *exec.Cmd, err error) error {
	program := diag.DisplayPath(cmd.Args[0])
	if _, dirErr := os.Stat(cmd.Dir); cmd.Dir != "" && dirErr != nil {
		return diag.Errorf("cannot start %s in %s: %w", program, diag.DisplayPath(cmd.Dir), errors.Unwrap(dirErr)).
			WithHelp("create that folder, or correct its path")
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return diag.Errorf("cannot start %s: %w", program, err).
		WithHelp("check that it is installed and executable, and that each argument is a word of its own")
}

// Done is closed once the child has exited and its descendants have been killed.
func (p *Process) Done() <-chan struct{} { return p.done }

// Err waits for the child to exit, and returns what [exec.Cmd.Wait] did.
func (p *Process) Err() error {
	<-p.done
	return p.err
}

// Stop asks the process tree to end, kills what is left after a short while, and
// returns when it is gone. It may be called more than once.
func (p *Process) Stop() {
	p.tree.terminate()
	select {
	case <-p.done:
	case <-time.After(gracePeriod):
		p.Kill()
	}
}

// Kill ends the process tree at once, and returns when it is gone.
func (p *Process) Kill() {
	p.tree.kill()
	<-p.done
}

// Run runs cmd to its end, or stops it when ctx ends.
func Run(ctx context.Context, cmd *exec.Cmd) error {
	p, err := Start(cmd)
	if err != nil {
		return err
	}
	select {
	case <-p.Done():
		return p.Err()
	case <-ctx.Done():
		p.Stop()
		return context.Cause(ctx)
	}
}
