package session

import (
	"encoding/json"
	"slices"

	"mcpapp/internal/check/gather"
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
	// Repeatable is set unless it says that a second call would change something.
	Repeatable bool `json:"repeatable"`
}

// A catalog is one listing of the server's tools. A nil one is empty.
type catalog struct{ tools []Tool }

func newCatalog(tools []protocol.Tool) *catalog {
	c := &catalog{tools: make([]Tool, len(tools))}
	for i, tool := range tools {
		sample, missing := schema.Fill(tool.InputSchema, nil)
		c.tools[i] = Tool{tool, tool.ResourceURI(), sample, tool.ReadOnly && len(missing) == 0, gather.Repeatable(tool)}
	}
	return c
}

func (c *catalog) list() []Tool {
	if c == nil {
		return []Tool{}
	}
	return c.tools
}

func (c *catalog) names() (names []string) {
	for _, tool := range c.list() {
		names = append(names, tool.Definition.Name)
	}
	return names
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
