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

// A Request is one that a view, in a person's hands, has for the server. The history does not keep it.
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
	return Reply{Error: &client.RPCError{Code: jsonrpc.CodeInternalError, Message: now.headline(err)}}, nil
}

// headline returns as much of an error as a view may be told. The lines after the first quote the server's stderr.
func (now snapshot) headline(err error) string {
	headline, _, _ := strings.Cut(err.Error(), "\n")
	return now.redact(headline)
}

func (now snapshot) call(ctx context.Context, c app.Call) (json.RawMessage, error) {
	server, err := now.runningServer()
	if err != nil {
		return nil, err
	}
	result, err := server.Call(ctx, c)
	return result.Raw, err
}

func (now snapshot) forward(ctx context.Context, r Request) (json.RawMessage, error) {
	server, err := now.runningServer()
	if err != nil {
		return nil, err
	}
	return server.Forward(ctx, app.Request{Method: r.Method, Params: r.Params, From: app.Person, TextOnly: r.TextOnly})
}
