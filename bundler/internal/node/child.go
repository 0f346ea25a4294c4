package node

import (
	"bufio"
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/proc"
	"mcpapp/internal/sys/tsbuild"
)

//go:embed web/*.mjs
var sources embed.FS

// replyMark starts each reply, which sets it apart from whatever a plugin prints.
const replyMark = "\x00mcpapp "

// A child is a running Node process, which reads a request a line and answers in any order.
type child struct {
	process *proc.Process
	stderr  proc.Tail

	writing  sync.Mutex
	requests *json.Encoder

	mu      sync.Mutex
	lastID  int
	pending map[int]chan Reply
}

func startChild(dir string) (*child, error) {
	script, err := tsbuild.Compile("bundler/internal/node/web/main.mjs", tsbuild.Mounts{"bundler/internal/node": sources})
	if err != nil {
		return nil, err
	}
	// The script travels in the environment, so that no file is written and a process list stays legible.
	cmd := exec.Command("node", "--eval", `import("data:text/javascript,"+encodeURIComponent(process.env.MCPAPP_COMPILER))`)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "MCPAPP_COMPILER="+script, "NODE_ENV=production", "NO_COLOR=1")
	c := &child{pending: map[int]chan Reply{}}
	cmd.Stderr = &c.stderr
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if c.process, err = proc.Start(cmd); err != nil {
		return nil, diag.Errorf("Tailwind, PostCSS, Vue and Svelte need Node.js, which did not start: %w", err).
			WithHelp("install Node.js 20 or later, and put it on PATH")
	}
	c.requests = json.NewEncoder(stdin)
	go c.readReplies(stdout)
	return c, nil
}

func (c *child) readReplies(stdout io.Reader) {
	for lines := bufio.NewReader(stdout); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return
		}
		var reply struct {
			ID int
			Reply
		}
		_, data, isReply := bytes.Cut(line, []byte(replyMark))
		if !isReply {
			continue
		}
		if err := json.Unmarshal(data, &reply); err != nil {
			reply.Error = &Problem{Message: "the compiler's reply is malformed: " + err.Error()}
		}
		c.mu.Lock()
		if waiting, ok := c.pending[reply.ID]; ok {
			waiting <- reply.Reply
			delete(c.pending, reply.ID)
		}
		c.mu.Unlock()
	}
}

func (c *child) call(ctx context.Context, request Request) (Reply, error) {
	replied := make(chan Reply, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.pending[id] = replied
	c.mu.Unlock()

	go func() { // a child that has stopped reading must not hold up Ctrl-C
		c.writing.Lock()
		defer c.writing.Unlock()
		// This fails only if the child has gone, which is reported below.
		_ = c.requests.Encode(struct {
			ID int `json:"id"`
			Request
		}{id, request})
	}()
	select {
	case reply := <-replied:
		return reply, nil
	case <-ctx.Done():
		return Reply{}, ctx.Err()
	case <-c.process.Done():
		return Reply{}, diag.Errorf("Node.js ended while compiling %s\n%s", diag.DisplayPath(request.Path), c.stderr.String()).
			WithHelp("check that Node.js is version 20 or later, and the project's plugins and configuration files")
	}
}
