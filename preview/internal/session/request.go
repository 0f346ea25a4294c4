package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
)

// forwarded lists what a host passes on to a server, for a model or for a view.
var forwarded = []string{"tools/call", "resources/read", "resources/list", "resources/templates/list", "prompts/list"}

// A Request is one that the page has for the server.
type Request struct {
	Method string          `json:"method"`
	Params protocol.Object `json:"params"`
	// TextOnly sends it from a client without the UI extension.
	TextOnly bool `json:"textOnly"`
}

// A Reply is the answer to a [Request], in the manner of JSON-RPC.
type Reply struct {
	Result json.RawMessage  `json:"result,omitempty"`
	Error  *client.RPCError `json:"error,omitempty"`
}

var (
	errNoServer = errors.New("there is no server: this preview has only views and canned results")
	errStopped  = errors.New("the server is not running")
)

// Request forwards a request. While the server is starting, it waits.
func (s *Session) Request(ctx context.Context, request Request) (Reply, error) {
	if !slices.Contains(forwarded, request.Method) {
		return Reply{}, fmt.Errorf("a host does not forward %q", request.Method)
	}
	now, err := s.settled(ctx)
	if err != nil {
		return Reply{}, err
	}
	result, err := now.forward(ctx, request)
	if err == nil {
		return Reply{Result: result}, nil
	}
	if refusal, ok := errors.AsType[*client.RPCError](err); ok {
		return Reply{Error: refusal}, nil
	}
	// A view may get this message, and the lines after the first quote the server's stderr.
	headline, _, _ := strings.Cut(err.Error(), "\n")
	return Reply{Error: &client.RPCError{Code: jsonrpc.CodeInternalError, Message: now.redact(headline)}}, nil
}

func (now snapshot) forward(ctx context.Context, request Request) (json.RawMessage, error) {
	conn, err := now.conn()
	if err == nil && request.TextOnly {
		conn, err = now.connection.textOnly()
	}
	if err != nil {
		return nil, err
	}
	if request.Method != "tools/call" {
		return conn.Call(ctx, request.Method, request.Params)
	}
	result, err := conn.CallTool(ctx, request.Params.Text("name"), request.Params.Value("arguments"))
	return result.Raw, err
}

func (now snapshot) conn() (*client.Conn, error) {
	switch {
	case now.project.Server == nil:
		return nil, errNoServer
	case now.server.status != Ready || now.connection == nil:
		return nil, errStopped
	}
	return now.connection.Conn, nil
}
