package client

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/proc"
)

// exitPatience is how long a server is given to exit once a pipe to it has closed.
const exitPatience = 200 * time.Millisecond

// A stdioLink is a server that runs as our child. The SDK's own transport ends
// at the first stray line on stdout, which here is a finding to report.
type stdioLink struct {
	name    string
	process *proc.Process
	lines   *bufio.Scanner
	stdout  io.Closer
	conn    *Conn

	writing sync.Mutex
	stdin   io.WriteCloser

	stderr, noise proc.Tail
}

func linkStdio(server *Endpoint, c *Conn) (link, error) {
	l := &stdioLink{name: server.String(), conn: c}
	cmd := proc.Command(server.Dir, server.Command)
	cmd.Env = cmd.Environ()
	for name, value := range server.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	cmd.Stderr = &l.stderr
	if c.options.Stderr != nil {
		cmd.Stderr = io.MultiWriter(&l.stderr, c.options.Stderr)
	}
	// cmd.StdoutPipe would close on exit, losing what the server wrote last.
	stdout, childEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childEnd.Close()
	cmd.Stdout = childEnd
	if l.stdin, err = cmd.StdinPipe(); err == nil {
		l.process, err = proc.Start(cmd)
	}
	if err != nil {
		stdout.Close()
		return nil, err
	}
	l.stdout, l.lines = stdout, bufio.NewScanner(stdout)
	l.lines.Buffer(make([]byte, 64<<10), MaxMessageBytes)
	l.lines.Split(splitLinesOnce())
	return l, nil
}

// splitLinesOnce is [bufio.ScanLines] without searching the same bytes again
// after each read, which would take quadratic time on a long line.
func splitLinesOnce() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	}
}

func (l *stdioLink) Read(context.Context) (jsonrpc.Message, error) {
	for l.lines.Scan() {
		message, noise := splitNoise(l.conn.vet(l.lines.Bytes()))
		if len(bytes.TrimSpace(noise)) > 0 {
			fmt.Fprintf(&l.noise, "%s\n", noise)
			if hear := l.conn.options.OnNoise; hear != nil {
				hear(l.conn.secrets.Redact(string(noise)))
			}
		}
		if message != nil {
			return message, nil
		}
	}
	if errors.Is(l.lines.Err(), bufio.ErrTooLong) {
		return nil, errTooLarge()
	}
	return nil, l.ended()
}

// splitNoise finds the message on a line. Text printed without a line break ends
// up in front of the next message, which is recovered so that no request hangs.
func splitNoise(line []byte) (message jsonrpc.Message, noise []byte) {
	if start := bytes.IndexByte(line, '{'); start >= 0 {
		if message, err := jsonrpc.DecodeMessage(bytes.Clone(line[start:])); err == nil {
			return message, line[:start]
		}
	}
	return nil, line
}

func errTooLarge() error {
	return diag.Errorf("the server sent a message over the limit of %d MiB", MaxMessageBytes>>20).
		WithHelp("send less: hosts give up well before this size")
}

func (l *stdioLink) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	if _, err := l.stdin.Write(append(line, '\n')); err != nil {
		return l.ended()
	}
	return nil
}

// An exitError means that the server's process is gone.
type exitError struct{ name, status string }

func (e *exitError) Error() string {
	return fmt.Sprintf("the server `%s` ended (%s)", e.name, e.status)
}

// ended returns the error for a pipe that the server has closed.
func (l *stdioLink) ended() error {
	status := "it closed its standard input or output"
	if l.exitsWithin(5 * exitPatience) {
		status = "exit status 0"
		if err := l.process.Err(); err != nil {
			status = err.Error()
		}
	}
	return lostError{diag.Errorf("%w", &exitError{l.name, status}).
		WithHelp("run that command by itself: it must keep serving MCP on stdin and stdout")}
}

func (l *stdioLink) exitsWithin(patience time.Duration) bool {
	select {
	case <-l.process.Done():
		return true
	case <-time.After(patience):
		return false
	}
}

func (l *stdioLink) explain(err error) error {
	if noise := l.noise.String(); noise != "" {
		err = fmt.Errorf("%w\non stdout, which is for JSON-RPC alone, it wrote:\n%s", err, l.conn.secrets.Redact(noise))
	}
	if stderr := l.stderr.String(); stderr != "" {
		err = fmt.Errorf("%w\non stderr it wrote:\n%s", err, l.conn.secrets.Redact(stderr))
	}
	return err
}

// Close follows the protocol: it closes stdin, and only then insists.
func (l *stdioLink) Close() error {
	l.stdin.Close()
	l.exitsWithin(exitPatience)
	l.process.Stop()
	return l.stdout.Close()
}

func (l *stdioLink) SessionID() string { return "" }
