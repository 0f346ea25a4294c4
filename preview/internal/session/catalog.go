package session

import (
	"encoding/json"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
)

// A Tool is one of the server's tools, with what the page needs to know before calling it.
type Tool struct {
	Definition protocol.Tool `json:"definition"`
	// View is the URI of its view.
	View string `json:"view,omitempty"`
	// Sample holds its required arguments, as far as its schema has defaults or examples for them.
	Sample json.RawMessage `json:"sample"`
	// Harmless is set if it may be called unasked: it is read-only, and Sample lacks nothing.
	Harmless bool `json:"harmless"`
	// Repeatable is set if a call of it may be made again unasked.
	Repeatable bool `json:"repeatable"`
}

// A catalog is one listing of the server's tools. A nil one is empty.
type catalog struct{ tools []Tool }

func newCatalog(server *app.Server) *catalog {
	tools := server.Tools()
	c := &catalog{tools: make([]Tool, len(tools))}
	for i, tool := range tools {
		sample, missing := schema.Fill(tool.InputSchema, nil)
		repeatable := server.Withholds(tool, app.Unasked) == nil
		c.tools[i] = Tool{tool, tool.ResourceURI(), sample, repeatable && len(missing) == 0, repeatable}
	}
	return c
}

func (c *catalog) list() []Tool {
	if c == nil {
		return []Tool{}
	}
	return c.tools
}

// shows reports whether any tool has the view at uri.
func (c *catalog) shows(uri string) bool {
	return slices.ContainsFunc(c.list(), func(tool Tool) bool { return tool.View == uri })
}

// fill adds to arguments what the named tool's schema supplies.
func (c *catalog) fill(name string, arguments json.RawMessage) json.RawMessage {
	for _, tool := range c.list() {
		if tool.Definition.Name == name {
			arguments, _ = schema.Fill(tool.Definition.InputSchema, arguments)
		}
	}
	return arguments
}
