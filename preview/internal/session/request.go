package session

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"mcpapp/internal/app"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
)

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

var errNoServer = errors.New("there is no server: this preview has only views and canned results")

// Request forwards a request. While the server is starting, it waits.
func (s *Session) Request(ctx context.Context, request Request) (Reply, error) {
	if err := app.CheckMethod(request.Method); err != nil {
		return Reply{}, err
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

func (now snapshot) forward(ctx context.Context, r Request) (json.RawMessage, error) {
	server, err := now.runningServer()
	if err != nil {
		return nil, err
	}
	return server.Forward(ctx, app.Request{Method: r.Method, Params: r.Params, From: app.Person, TextOnly: r.TextOnly})
}
