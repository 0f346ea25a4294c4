package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
)

// MaxPages bounds a paged list, so that a server which pages forever is refused.
const MaxPages = 1000

// ErrMalformed is wrapped by the error for a result that no client could use.
var ErrMalformed = errors.New("malformed result")

// IsRefusal reports whether the server answered a request, but with an error or with nonsense.
func IsRefusal(err error) bool {
	_, refused := errors.AsType[*RPCError](err)
	return refused || errors.Is(err, ErrMalformed)
}

// Tools returns every tool.
func (c *Conn) Tools(ctx context.Context) ([]protocol.Tool, error) {
	items, err := c.list(ctx, "tools")
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	tools := make([]protocol.Tool, len(items))
	for i, item := range items {
		if tools[i] = protocol.ParseTool(item); tools[i].Name == "" {
			return nil, diag.Errorf("%w of tools/list: tool number %d has no name", ErrMalformed, i+1).
				WithHelp(`give each tool a "name"`)
		}
		c.schemas[tools[i].Name] = tools[i].InputSchema
	}
	return tools, nil
}

// Resources returns every listed resource. A view need not be among them.
func (c *Conn) Resources(ctx context.Context) ([]protocol.Resource, error) {
	items, err := c.list(ctx, "resources")
	if err != nil {
		return nil, err
	}
	return parseResources(items)
}

// list follows the pages of kind/list. A server without that method has no items.
func (c *Conn) list(ctx context.Context, kind string) ([]json.RawMessage, error) {
	method := kind + "/list"
	const endless = "leave nextCursor out of the last page"
	var all []json.RawMessage
	var params any
	seen := map[string]bool{}
	for size := 0; len(seen) < MaxPages && size <= MaxMessageBytes; {
		raw, err := c.Call(ctx, method, params)
		if refusal, ok := errors.AsType[*RPCError](err); ok {
			if refusal.Code == jsonrpc.CodeMethodNotFound {
				return all, nil
			}
			return nil, diag.Errorf("the server refused %s: %w", method, err).WithHelp("see the server's log for the cause")
		} else if err != nil {
			return nil, err
		}
		page := protocol.As[protocol.Object](raw)
		var items []json.RawMessage
		if json.Unmarshal(page[kind], &items) != nil {
			return nil, diag.Errorf("%w of %s: %q is not an array", ErrMalformed, method, kind).
				WithHelp(`answer with {%q: [...]}`, kind)
		}
		all, size = append(all, items...), size+len(raw)
		cursor := page.Text("nextCursor")
		if cursor == "" {
			return all, nil
		}
		if seen[cursor] {
			return nil, diag.Errorf("%s never ends: the server gave the cursor %q twice", method, cursor).WithHelp(endless)
		}
		seen[cursor], params = true, map[string]string{"cursor": cursor}
	}
	return nil, diag.Errorf("%s has not ended within the limit of %d pages or %d MiB", method, MaxPages, MaxMessageBytes>>20).WithHelp(endless)
}

func parseResources(items []json.RawMessage) ([]protocol.Resource, error) {
	resources := make([]protocol.Resource, len(items))
	for i, item := range items {
		var err error
		if resources[i], err = protocol.ParseResource(item); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrMalformed, err)
		}
	}
	return resources, nil
}

// CallTool calls a tool. arguments is a JSON object, or nil for none. With an
// error that wraps [ErrMalformed], the result holds what could be read of it.
func (c *Conn) CallTool(ctx context.Context, name string, arguments json.RawMessage) (protocol.Result, error) {
	if arguments == nil {
		arguments = json.RawMessage("{}")
	}
	if c.envelope != nil {
		c.mu.Lock()
		schema := c.schemas[name]
		c.mu.Unlock()
		ctx = withArgumentHeaders(ctx, schema, arguments)
	}
	raw, err := c.Call(ctx, "tools/call", map[string]any{"name": name, "arguments": arguments})
	if err != nil {
		return protocol.Result{}, err
	}
	result, err := protocol.ParseResult(raw)
	if err != nil {
		return result, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	return result, nil
}
