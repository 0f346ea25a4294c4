package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/conform"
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

// IsRejection is as [IsRefusal], and also holds for a plain HTTP status such as 400.
func IsRejection(err error) bool {
	_, rejected := errors.AsType[statusError](err)
	return rejected || IsRefusal(err)
}

// Tools returns every tool, and of two with one name only one.
func (c *Conn) Tools(ctx context.Context) ([]protocol.Tool, error) {
	items, err := c.list(ctx, "tools")
	if err != nil {
		return nil, err
	}
	var tools []protocol.Tool
	position := map[string]int{}
	for i, item := range items {
		tool := protocol.ParseTool(item)
		if tool.Name == "" {
			return nil, diag.Errorf("%w of tools/list: tool number %d has no name", ErrMalformed, i+1).
				WithHelp(`give each tool a "name"`)
		}
		if _, overHTTP := c.link.(*httpLink); overHTTP && c.envelope != nil {
			c.note(conform.ArgumentHeaders(tool)...)
		}
		first, repeated := position[tool.Name]
		if !repeated {
			position[tool.Name], tools = len(tools), append(tools, tool)
			continue
		}
		c.note(conform.Fault{
			Request: conform.Request{Method: "tools/list", Tool: tool.Name}, Field: "name", Cause: "duplicate " + tool.Name,
			Message: fmt.Sprintf("two tools are named %q, so a call can reach only one of them", tool.Name),
			Help:    "rename or remove one",
		})
		// Either may get the call, so it is as harmful as the worse of them.
		if tool.Writes() && !tools[first].Writes() || tool.Destroys() {
			tools[first] = tool
		}
	}
	if _, declared := c.Info.Capabilities["tools"]; !declared && c.Info.Capabilities != nil && len(tools) > 0 {
		c.note(conform.Fault{
			Request: conform.Request{Method: "tools/list"}, Cause: "capability",
			Message: `the server has tools but no "tools" capability, so the official client lists none`,
			Help:    `add "tools": {} to the server's capabilities`,
		})
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, tool := range tools {
		c.schemas[tool.Name] = tool.InputSchema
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
	c.forgetFaults(method)
	var all []json.RawMessage
	var params map[string]string
	var previous json.RawMessage
	for pages, size := 0, 0; pages < MaxPages && size <= MaxMessageBytes; pages++ {
		if pages == conform.MaxPages {
			c.note(conform.Fault{
				Request: conform.Request{Method: method}, Cause: "pages",
				Message: fmt.Sprintf("%s has more than the %d pages that the official client reads before it fails", method, conform.MaxPages),
				Help:    "put more on each page",
			})
		}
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
		// An empty string is a cursor too. One that only brings the same page again is taken for the end.
		cursor := protocol.As[*string](page["nextCursor"])
		if cursor != nil && *cursor == params["cursor"] && bytes.Equal(page[kind], previous) {
			return all, nil
		}
		if all = append(all, items...); cursor == nil {
			return all, nil
		}
		params, previous, size = map[string]string{"cursor": *cursor}, page[kind], size+len(raw)
	}
	return nil, diag.Errorf("%s has not ended within the limit of %d pages or %d MiB", method, MaxPages, MaxMessageBytes>>20).
		WithHelp("leave nextCursor out of the last page")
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
	return c.CallToolWithMeta(ctx, name, arguments, nil)
}

// CallToolWithMeta is as [Conn.CallTool], and gives the request a _meta unless meta is empty.
func (c *Conn) CallToolWithMeta(ctx context.Context, name string, arguments json.RawMessage, meta protocol.Object) (protocol.Result, error) {
	if arguments == nil {
		arguments = json.RawMessage("{}")
	}
	if c.envelope != nil {
		c.mu.Lock()
		schema := c.schemas[name]
		c.mu.Unlock()
		ctx = withArgumentHeaders(ctx, schema, arguments)
	}
	params := map[string]any{"name": name, "arguments": arguments}
	if len(meta) > 0 {
		params["_meta"] = meta
	}
	raw, err := c.Call(ctx, "tools/call", params)
	if err != nil {
		return protocol.Result{}, err
	}
	result, err := protocol.ParseResult(raw)
	if err != nil {
		return result, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	return result, nil
}
