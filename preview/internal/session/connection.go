package session

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"mcpapp/internal/check/gather"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/project"
)

// answerTimeout bounds each listing and read. A tool call has no bound, since the user can cancel it.
const answerTimeout = 30 * time.Second

// An endpoint is a way to start or reach the server.
type endpoint struct {
	server *project.Server
	stderr io.Writer
}

// dial connects and lists the tools, which a client must know before it calls one.
func (e endpoint) dial(ctx context.Context, options client.Options) (*client.Conn, []protocol.Tool, error) {
	ctx, cancel := context.WithTimeout(ctx, e.server.StartTimeout())
	defer cancel()
	options.Stderr = e.stderr
	conn, err := client.Connect(ctx, e.server.Endpoint(), options)
	if err != nil {
		return nil, nil, withOwnHelp(err)
	}
	tools, err := conn.Tools(ctx)
	if err != nil {
		conn.Close()
		return nil, nil, withOwnHelp(err)
	}
	return conn, tools, nil
}

// withOwnHelp replaces the advice on a timeout, which names a flag that preview lacks.
func withOwnHelp(err error) error {
	if !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return diag.Errorf("%w", err).WithHelp("check that it is an MCP server on this transport, and run it once by itself if it is slow to compile")
}

// A connection is one run of the server.
type connection struct {
	*client.Conn
	endpoint endpoint
	// life ends when the connection is closed, and with it any dialling.
	life context.Context
	end  context.CancelFunc

	dialling sync.Mutex
	plain    *client.Conn

	mu         sync.Mutex
	firstNoise string
	noiseLines int
	// served holds each view as the server last gave it.
	served map[string]protocol.Resource
	// uris holds, by output file, the URI under which a view of the project proved to be served.
	uris map[string]string
}

func connect(ctx context.Context, e endpoint, onNotification func(string, json.RawMessage)) (*connection, []protocol.Tool, error) {
	c := &connection{endpoint: e, served: map[string]protocol.Resource{}, uris: map[string]string{}}
	conn, tools, err := e.dial(ctx, client.Options{OnNoise: c.addNoise, OnNotification: onNotification})
	if err != nil {
		return nil, nil, err
	}
	c.Conn = conn
	c.life, c.end = context.WithCancel(ctx)
	return c, tools, nil
}

func (c *connection) addNoise(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.noiseLines++; c.noiseLines == 1 {
		c.firstNoise = line
	}
}

// stdoutNoise returns the first line on stdout that was no message, and how many there were.
func (c *connection) stdoutNoise() (first string, lines int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.firstNoise, c.noiseLines
}

// lastRead returns a view as the server last gave it. c may be nil.
func (c *connection) lastRead(uri string) (resource protocol.Resource, ok bool) {
	if c == nil {
		return resource, false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	resource, ok = c.served[uri]
	return resource, ok
}

// remember keeps a view that was read, and notes which of the built views it is.
func (c *connection) remember(uri string, resource protocol.Resource, built []gather.Built) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.served[uri] = resource
	for _, view := range built {
		if view.HTML == resource.Body {
			c.uris[view.Out] = uri
		}
	}
}

// textOnly returns a client without the UI extension. It takes a second
// connection, and so a second process of a stdio server, made on first use.
func (c *connection) textOnly() (conn *client.Conn, err error) {
	c.dialling.Lock()
	defer c.dialling.Unlock()
	if c.life.Err() != nil {
		return nil, errStopped
	}
	if c.plain != nil && c.plain.Err() != nil {
		c.plain.Close()
		c.plain = nil
	}
	if c.plain == nil {
		c.plain, _, err = c.endpoint.dial(c.life, client.Options{WithoutUI: true})
	}
	return c.plain, err
}

// close returns once every process of the server is gone.
func (c *connection) close() {
	c.Close()
	c.end()
	c.dialling.Lock()
	defer c.dialling.Unlock()
	if c.plain != nil {
		c.plain.Close()
	}
}
