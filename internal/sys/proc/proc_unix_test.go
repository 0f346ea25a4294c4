//go:build unix

package proc

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mcpapp/internal/diag"
)

// stubborn ignores SIGTERM, and so does its child. Both hold stdout open.
const stubborn = `trap "" TERM; sleep 600 & echo ready; wait`

func TestMain(m *testing.M) {
	if os.Getenv("PROC_TEST_PARENT") != "" {
		cmd := exec.Command("sh", "-c", stubborn)
		cmd.Stdout = os.Stdout
		if _, err := Start(cmd); err == nil {
			os.Stdout.WriteString("ready\n")
			time.Sleep(10 * time.Minute)
		}
		return
	}
	m.Run()
}

// pipeFrom gives cmd a pipe for its stdout. ready awaits a line from it, and gone
// awaits its end, which comes only when every process that inherited it has ended.
func pipeFrom(t *testing.T, cmd *exec.Cmd) (ready, gone func()) {
	t.Helper()
	r, w, err := os.Pipe()
	if err == nil {
		err = r.SetReadDeadline(time.Now().Add(time.Minute))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	cmd.Stdout = w
	lines := bufio.NewReader(r)
	ready = func() {
		if _, err := lines.ReadString('\n'); err != nil {
			t.Fatal(err)
		}
	}
	return ready, func() {
		w.Close()
		if _, err := io.Copy(io.Discard, lines); err != nil {
			t.Errorf("a process is still running: %v", err)
		}
	}
}

func TestStopEndsAStubbornTree(t *testing.T) {
	t.Parallel()
	cmd := exec.Command("sh", "-c", stubborn)
	ready, gone := pipeFrom(t, cmd)
	p, err := Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	ready()
	p.Stop()
	gone()
}

func TestDescendantsEndWithTheChild(t *testing.T) {
	cmd := exec.Command("sh", "-c", "sleep 600 & exit 3")
	cmd.Stderr = new(Tail)
	_, gone := pipeFrom(t, cmd)
	if err := Run(t.Context(), cmd); err == nil || err.Error() != "exit status 3" {
		t.Errorf("got %v", err)
	}
	gone()
}

func TestTreeEndsWhenWeAreKilled(t *testing.T) {
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "PROC_TEST_PARENT=1")
	ready, gone := pipeFrom(t, parent)
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	ready() // the parent's line
	ready() // and the child's
	if err := parent.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = parent.Wait()
	gone()
}

func TestRunStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Run(ctx, exec.Command("sleep", "600")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCommandPrefersTheProjectsOwnTools(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my äpp")
	tool := filepath.Join(dir, ".venv", "bin", "sleep")
	if err := errors.Join(os.MkdirAll(filepath.Dir(tool), 0o777), os.WriteFile(tool, []byte("#!/bin/sh\necho \"own $1\""), 0o777)); err != nil {
		t.Fatal(err)
	}
	for _, program := range []string{"sleep", "./.venv/bin/sleep"} {
		var out Tail
		cmd := Command(dir, []string{program, "$HOME; x"})
		cmd.Stdout = &out
		if err := Run(t.Context(), cmd); err != nil || out.String() != "own $HOME; x" {
			t.Errorf("%s: got %q, %v", program, out.String(), err)
		}
	}
}

func TestStartSaysWhatIsMissing(t *testing.T) {
	for want, cmd := range map[string]*exec.Cmd{
		"cannot start no-such-program: executable file not found": Command(".", []string{"no-such-program"}),
		"cannot start sh in absent: no such file":                 Command("absent", []string{"sh"}),
	} {
		if _, err := Start(cmd); err == nil || !strings.HasPrefix(err.Error(), want) || diag.From(err)[0].Help == "" {
			t.Errorf("got %v, want %q with help", err, want)
		}
	}
}

func TestTailKeepsTheEnd(t *testing.T) {
	var tail Tail
	_, _ = io.WriteString(&tail, strings.Repeat("early\n", 100_000))
	_, _ = io.WriteString(&tail, "last\n")
	if got, want := tail.String(), strings.Repeat("early\n", tailLines-1)+"last"; got != want {
		t.Errorf("got %q", got)
	}
}
