// Package client connects to an MCP server as a host with views would: over
// stdio or Streamable HTTP, under either revision of the protocol.
//
// The official SDK carries the messages, but its session is not used. That would
// decode each result into its own types, dropping or rejecting the very mistakes
// that lint is there to find, and would answer reads from a cache.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/internal/mcp/conform"
	"mcpapp/internal/mcp/protocol"
)

// MaxMessageBytes bounds one message from a server.
const MaxMessageBytes = 64 << 20

// Options adjust a connection. The callbacks may be nil, and must not block.
type Options struct {
	// WithoutUI connects as a client that lacks the UI extension.
	WithoutUI bool
	// Handshake opens with initialize, as the official client does, even if the server has a newer revision.
	Handshake bool
	// Stderr receives a stdio server's standard error.
	Stderr io.Writer
	// OnNoise receives each line of a stdio server's output that is not JSON-RPC.
	OnNoise func(line string)
	// OnNotification receives the server's notifications. Over HTTP they take a stream
	// that stays open, which also shows at once when the server has gone.
	OnNotification func(method string, params json.RawMessage)
}

// An RPCError is a server's refusal of one request. The connection is still good.
type RPCError = jsonrpc.Error

// A Conn is a connection to a server. It is safe for concurrent use.
type Conn struct {
	// Info is what the server said of itself on connecting.
	Info Info

	options Options
	link    link
	secrets *Secrets
	// envelope goes in the _meta of every request, under the revision without a handshake.
	envelope protocol.Object

	alive   context.Context
	end     context.CancelCauseFunc
	closing sync.Once

	mu      sync.Mutex
	lastID  int64
	pending map[jsonrpc.ID]*awaited
	faults  map[faultKey]conform.Fault
	schemas map[string]json.RawMessage // each listed tool's input schema
}

// Info describes a connected server.
type Info struct {
	Name, Version   string
	ProtocolVersion string
	Capabilities    protocol.Object
	// Stateless is set under the revision that has no handshake.
	Stateless bool
}

// A link is one way of reaching a server.
type link interface {
	mcp.Connection
	// explain adds what the link knows, such as the end of stderr, to a failure.
	explain(err error) error
}

var errClosed = errors.New("the connection to the server was closed")

// Connect starts or reaches the server and negotiates with it. ctx bounds only
// that: the server runs until Close, which the caller must call.
func Connect(ctx context.Context, server *Endpoint, options Options) (*Conn, error) {
	if options.Handshake {
		return connect(ctx, server, options, (*Conn).initializeOnly)
	}
	c, err := connect(ctx, server, options, (*Conn).negotiate)
	if _, exited := errors.AsType[*exitError](err); exited && ctx.Err() == nil {
		// Some older servers die on any first message but initialize.
		c, err = connect(ctx, server, options, (*Conn).initializeOnly)
	}
	return c, err
}

func connect(ctx context.Context, server *Endpoint, options Options, greet func(*Conn, context.Context) error) (*Conn, error) {
	c := &Conn{
		options: options,
		secrets: SecretsOf(server),
		pending: map[jsonrpc.ID]*awaited{},
		faults:  map[faultKey]conform.Fault{},
		schemas: map[string]json.RawMessage{},
	}
	var err error
	switch {
	case server.InProcess != nil:
		c.link, err = linkInProcess(ctx, server.InProcess)
	case server.URL != "":
		c.link, err = linkHTTP(ctx, server, c)
	default:
		c.link, err = linkStdio(server, c)
	}
	if err != nil {
		return nil, err
	}
	c.alive, c.end = context.WithCancelCause(context.Background())
	go c.receive()
	if err := greet(c, ctx); err != nil {
		c.Close()
		return nil, err
	}
	if options.OnNotification != nil {
		go c.listen()
	}
	return c, nil
}

// Done is closed when the connection has ended, by Close or by the server.
func (c *Conn) Done() <-chan struct{} { return c.alive.Done() }

// Err tells why the connection ended. It is nil until then.
func (c *Conn) Err() error { return context.Cause(c.alive) }

// Close ends the connection, and returns once a server that Connect started is
// gone with all its children. It may be called more than once.
func (c *Conn) Close() {
	c.end(errClosed)
	c.closing.Do(func() { _ = c.link.Close() }) // a failed goodbye harms nobody
}

type inProcessLink struct{ mcp.Connection }

func (inProcessLink) explain(err error) error { return err }

func linkInProcess(ctx context.Context, server *mcp.Server) (link, error) {
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(context.WithoutCancel(ctx), far, nil); err != nil {
		return nil, err
	}
	connection, err := near.Connect(ctx)
	return inProcessLink{connection}, err
}
