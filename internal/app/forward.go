package app

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
)

// forwarded lists what a host passes on to a server, for a model or for a view.
var forwarded = []string{"tools/call", "resources/read", "resources/list", "resources/templates/list", "prompts/list"}

// CheckMethod fails for a method that no host passes on.
func CheckMethod(method string) error {
	if !slices.Contains(forwarded, method) {
		return fmt.Errorf("a host does not forward %q", method)
	}
	return nil
}

// A Request is one that is meant for the server.
type Request struct {
	Method string
	Params protocol.Object
	From   Caller
	// TextOnly sends it from a client without the UI extension.
	TextOnly bool
	// Stub, if set, is what [Server.Answer] gives a good call in place of the server's result.
	Stub json.RawMessage
}

// Forward sends a request if the policy lets it through, and returns the result. If not, the
// error is a [Withheld]. If the server refuses it, the error is a [client.RPCError]. s may be nil.
func (s *Server) Forward(ctx context.Context, r Request) (json.RawMessage, error) {
	if err := CheckMethod(r.Method); err != nil {
		return nil, err
	}
	if s == nil {
		return nil, Withheld{Reason: "the view sends " + r.Method + ", and there is no server to answer"}
	}
	if r.Method == "tools/call" {
		result, err := s.Call(ctx, Call{
			Tool: r.Params.Text("name"), Arguments: r.Params.Value("arguments"), Meta: r.Params.Object("_meta"),
			From: r.From, TextOnly: r.TextOnly,
		})
		return result.Raw, err
	}
	conn, err := s.connFor(r.TextOnly)
	if err != nil {
		return nil, err
	}
	return onBehalfOf(ctx, s, r.From, r.Method, func(ctx context.Context) (json.RawMessage, error) {
		return conn.Call(ctx, r.Method, r.Params)
	})
}

// A Call is a [Request] to call a tool.
type Call struct {
	Tool      string
	Arguments json.RawMessage // an object, or nil for none
	Meta      protocol.Object // the request's _meta, or nil
	From      Caller
	TextOnly  bool
}

// Call is as [Server.Forward], and is the only way to a tool. With an error that
// wraps [client.ErrMalformed], the result holds what could be read of it.
func (s *Server) Call(ctx context.Context, c Call) (protocol.Result, error) {
	tool, err := s.Tool(c.Tool)
	if err != nil { // the server has the last word on which tools it has
		tool = protocol.Tool{Name: c.Tool}
	}
	if withheld := s.options.Policy.Withholds(tool, c.From); withheld != nil {
		return protocol.Result{}, Withheld(*withheld)
	}
	send := func() (protocol.Result, error) {
		conn, err := s.connFor(c.TextOnly)
		if err != nil {
			return protocol.Result{}, err
		}
		return onBehalfOf(ctx, s, c.From, fmt.Sprintf("call of %q", c.Tool), func(ctx context.Context) (protocol.Result, error) {
			return conn.CallToolWithMeta(ctx, c.Tool, c.Arguments, c.Meta)
		})
	}
	switch {
	case !tool.Writes(), c.From == Person:
		return send()
	case c.From == ScriptedView:
		return s.writes.again(c, send)
	}
	return s.writes.once(c, send)
}

func (s *Server) connFor(textOnly bool) (*client.Conn, error) {
	if s.conn == nil {
		return nil, Withheld{Reason: "there is no server to answer the view"}
	}
	if textOnly {
		return s.textOnlyConn()
	}
	return s.conn, nil
}
