//go:build unix

package proc

import (
	"os/exec"
	"strconv"
	"sync"
	"syscall"
)

// A tree is a process group.
type tree struct {
	mu       sync.Mutex
	group    int // zero once killed, since the number may then be reused
	watchdog *exec.Cmd
}

func startTree(cmd *exec.Cmd) (*tree, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &tree{group: cmd.Process.Pid, watchdog: startWatchdog(cmd.Process.Pid)}, nil
}

// startWatchdog covers the one end that mcpapp cannot act on: being killed. A
// shell waits on a pipe that only mcpapp holds, and kills the group if it closes.
// It returns nil on a system without a shell, where all other ends are still covered.
func startWatchdog(group int) *exec.Cmd {
	watchdog := exec.Command("/bin/sh", "-c", `read _; kill -s KILL -- "-$1"`, "mcpapp-watchdog", strconv.Itoa(group))
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := watchdog.StdinPipe(); err != nil || watchdog.Start() != nil {
		return nil
	}
	return watchdog
}

// Signalling fails only if the group is already gone, so those errors are dropped.

func (t *tree) terminate() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.group != 0 {
		_ = syscall.Kill(-t.group, syscall.SIGTERM)
	}
}

func (t *tree) kill() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.group == 0 {
		return
	}
	_ = syscall.Kill(-t.group, syscall.SIGKILL)
	t.group = 0
	if t.watchdog != nil {
		_ = t.watchdog.Process.Kill()
		_ = t.watchdog.Wait()
	}
}
