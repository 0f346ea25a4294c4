package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/conform"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/project"
	"mcpapp/internal/web/csp"
)

// Options adjust how a server is run.
type Options struct {
	// StartTimeout bounds the server's start. Zero means the one that suits its command.
	StartTimeout time.Duration
	// Policy says which of a view's writes may reach the server.
	Policy Policy
	// Stderr, if set, receives a stdio server's standard error.
	Stderr io.Writer
	// OnNotification, if set, receives the server's notifications. It must not block.
	OnNotification func(method string, params json.RawMessage)
	// Handshake connects under the older revision, even if the server has a newer one.
	Handshake bool
	// InProcess, if set, is connected to in place of the server that is described.
	InProcess *mcp.Server
}

// A Server is one run of an app's server. It is safe for concurrent use.
type Server struct {
	described *project.Server
	options   Options
	conn      *client.Conn
	writes    keptWrites
	logins    logins
	// life ends when the server is closed, and with it any dialling.
	life context.Context
	end  context.CancelFunc

	dialling      sync.Mutex
	textOnly      *client.Conn
	textOnlyTools []protocol.Tool
	// dialled is textOnly, for those who must not wait for a dial.
	dialled atomic.Pointer[client.Conn]

	mu    sync.Mutex
	tools []protocol.Tool
	noise Noise
	// sources holds, by URI, the name of the project's view that proved to be served there.
	sources map[string]string
}

// Noise is what a stdio server wrote on stdout that was no message.
type Noise struct {
	First string
	Lines int
}

// ErrStopped is the error of a request to a server that is not running.
var ErrStopped = errors.New("the server is not running")

// Connect starts or reaches a server, and lists its tools. The caller must call Close.
func Connect(ctx context.Context, described *project.Server, options Options) (*Server, error) {
	s := &Server{described: described, options: options, sources: map[string]string{}}
	if err := s.logins.prepare(ctx, described); err != nil {
		return nil, err
	}
	s.life, s.end = context.WithCancel(ctx)
	var err error
	s.conn, err = withLogin(ctx, s, func(ctx context.Context) (conn *client.Conn, err error) {
		conn, s.tools, err = s.dial(ctx, client.Options{OnNoise: s.hear, OnNotification: options.OnNotification})
		return conn, err
	})
	if err != nil {
		s.end()
		s.logins.close()
		return nil, err
	}
	return s, nil
}

// Restart replaces a connection that has ended, and still sends no write twice. Nothing may be using the old one.
func (s *Server) Restart(ctx context.Context) error {
	conn, _, err := s.dial(ctx, client.Options{OnNoise: s.hear, OnNotification: s.options.OnNotification})
	if err != nil {
		return err
	}
	s.conn.Close()
	s.conn = conn
	return nil
}

// dial connects and lists the tools, since a call over HTTP may need its tool's schema.
func (s *Server) dial(ctx context.Context, options client.Options) (*client.Conn, []protocol.Tool, error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(s.options.StartTimeout, s.described.StartTimeout()))
	defer cancel()
	endpoint := endpointOf(s.described)
	endpoint.InProcess, options.Stderr = s.options.InProcess, s.options.Stderr
	options.Handshake = s.options.Handshake
	if s.logins.authorizer != nil {
		endpoint.Authorizer = s.logins.authorizer
	}
	conn, err := client.Connect(ctx, endpoint, options)
	if err != nil {
		return nil, nil, err
	}
	tools, err := conn.Tools(ctx)
	if err != nil {
		conn.Close()
		return nil, nil, err
	}
	return conn, tools, nil
}

func endpointOf(s *project.Server) *client.Endpoint {
	return &client.Endpoint{Command: s.Command, Dir: s.Dir, Env: s.Env, URL: s.URL, Headers: s.Headers, Variables: s.Variables}
}

// Label names a server in a message, without any credentials.
func Label(described *project.Server) string {
	return Redactor(described)(endpointOf(described).String())
}

// Redactor returns a function that takes a server's credentials out of a text. described may be nil.
func Redactor(described *project.Server) func(string) string {
	return client.SecretsOf(endpointOf(cmp.Or(described, new(project.Server)))).Redact
}

// Keys returns the keys in a server's URL, headers and variables. described may be nil.
func Keys(described *project.Server) []string {
	return client.KeysOf(endpointOf(cmp.Or(described, new(project.Server))))
}

// WithoutKeys returns JSON without the keys in a server's URL, headers and variables.
func WithoutKeys(described *project.Server, document json.RawMessage) json.RawMessage {
	return client.WithoutKeys(endpointOf(described), document)
}

// TextOnlyTools returns the tools that a client without the UI extension is offered. It makes the connection
// that [Request.TextOnly] needs. That is a second process of a stdio server, so a caller may want to start it early.
func (s *Server) TextOnlyTools() ([]protocol.Tool, error) {
	_, err := s.textOnlyConn()
	s.dialling.Lock()
	defer s.dialling.Unlock()
	return s.textOnlyTools, err
}

func (s *Server) textOnlyConn() (conn *client.Conn, err error) {
	s.dialling.Lock()
	defer s.dialling.Unlock()
	if s.life.Err() != nil {
		return nil, ErrStopped
	}
	if s.textOnly != nil && s.textOnly.Err() != nil {
		s.textOnly.Close()
		s.textOnly = nil
	}
	if s.textOnly == nil {
		s.textOnly, s.textOnlyTools, err = s.dial(s.life, client.Options{WithoutUI: true})
		s.dialled.Store(s.textOnly)
	}
	return s.textOnly, err
}

// Close returns once every process of the server is gone.
func (s *Server) Close() {
	s.end()
	defer s.logins.close()
	var closing sync.WaitGroup
	closing.Go(s.conn.Close)
	s.dialling.Lock()
	defer s.dialling.Unlock()
	if s.textOnly != nil {
		s.textOnly.Close()
	}
	closing.Wait()
}

// Info is what the server said of itself.
func (s *Server) Info() client.Info { return s.conn.Info }

// UnderHandshake connects again as the official client does, with initialize, and allows no write.
// That is another process of a stdio server. The caller must call Close.
func (s *Server) UnderHandshake(ctx context.Context) (*Server, error) {
	options := s.options
	options.Handshake, options.Policy, options.OnNotification, options.Stderr = true, Policy{}, nil, nil
	return Connect(WithLoginOffer(ctx, nil), s.described, options) // the first connection asks for both
}

// WithoutWrites returns the same connection under a policy that allows no write. It needs no Close.
func (s *Server) WithoutWrites() *Server {
	return &Server{described: s.described, conn: s.conn, tools: s.Tools(), life: s.life}
}

// Declared returns a server that is only its tools. It withholds every
// request, so [Server.Answer] gives samples. It needs no Close.
func Declared(tools []protocol.Tool) *Server { return &Server{tools: tools} }

// Faults returns what the official client would have rejected so far.
func (s *Server) Faults() []conform.Fault {
	faults := s.conn.Faults()
	if textOnly := s.dialled.Load(); textOnly != nil {
		faults = append(faults, textOnly.Faults()...)
	}
	return faults
}

// Done is closed when the connection has ended, by Close or by the server.
func (s *Server) Done() <-chan struct{} { return s.conn.Done() }

// Err tells why the connection ended. It is nil until then.
func (s *Server) Err() error { return s.conn.Err() }

func (s *Server) hear(line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noise = Noise{First: cmp.Or(s.noise.First, line), Lines: s.noise.Lines + 1}
}

// Noise returns the noise so far.
func (s *Server) Noise() Noise {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.noise
}

// LocalOrigin returns the origin of an HTTP server on loopback, and otherwise "". s may be nil.
func (s *Server) LocalOrigin() string {
	if s == nil || s.described == nil {
		return ""
	}
	u, err := url.Parse(s.described.URL)
	if err != nil || !csp.IsLoopback(u) {
		return ""
	}
	return csp.Origin(u)
}

// Tools returns the tools as they were last listed. s may be nil.
func (s *Server) Tools() []protocol.Tool {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tools
}

// RefreshTools lists the tools again.
func (s *Server) RefreshTools(ctx context.Context) error {
	tools, err := s.conn.Tools(ctx)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tools = tools
	return nil
}

// Tool returns the tool that a user named, or an error that helps to find it. s may be nil.
func (s *Server) Tool(name string) (protocol.Tool, error) {
	if s == nil {
		return protocol.Tool{}, diag.Errorf("there is no server whose tool %q could be called", name).
			WithHelp(`name the server as the target or in the project file, or give the view a scenario with a "result"`)
	}
	tools := s.Tools()
	if i := slices.IndexFunc(tools, func(tool protocol.Tool) bool { return tool.Name == name }); i >= 0 {
		return tools[i], nil
	}
	const maxListed = 20
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	failure := diag.Errorf("the server has no tool named %q", name)
	if _, near := suggest.Nearest(name, names); near || len(names) > 0 && len(names) <= maxListed {
		return protocol.Tool{}, failure.WithHelp("%s", suggest.Help(name, names))
	}
	return protocol.Tool{}, failure.WithHelp("check the name against the server's %d tools", len(names))
}

// Resources returns every listed resource. A view need not be among them.
func (s *Server) Resources(ctx context.Context) ([]protocol.Resource, error) {
	return withLogin(ctx, s, s.conn.Resources)
}
