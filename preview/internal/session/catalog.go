package session

import (
	"encoding/json"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
	"mcpapp/internal/project"
)

// A Tool is one of the server's tools, with what the page needs to know before calling it.
type Tool struct {
	Definition protocol.Tool `json:"definition"`
	// View is the URI of its view.
	View string `json:"view,omitempty"`
	// Sample holds its required arguments, as far as its schema has defaults or examples for them.
	Sample json.RawMessage `json:"sample"`
	// Draft is a call with those arguments, for the form to start with.
	Draft Scenario `json:"draft"`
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
		draft := exactly(project.Scenario{Tool: tool.Name, Arguments: sample})
		c.tools[i] = Tool{tool, tool.ResourceURI(), sample, draft, repeatable && len(missing) == 0, repeatable}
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

// tool returns the named tool, or the zero Tool.
func (c *catalog) tool(name string) Tool {
	if i := slices.IndexFunc(c.list(), func(tool Tool) bool { return tool.Definition.Name == name }); i >= 0 {
		return c.tools[i]
	}
	return Tool{}
}

// likeliest returns the tool that a user most likely came to see.
func (c *catalog) likeliest() (tool Tool, ok bool) {
	if len(c.list()) == 0 {
		return tool, false
	}
	return c.tools[max(slices.IndexFunc(c.tools, func(tool Tool) bool { return tool.View != "" }), 0)], true
}

// fill adds to arguments what the named tool's schema supplies.
func (c *catalog) fill(name string, arguments json.RawMessage) json.RawMessage {
	filled, _ := schema.Fill(c.tool(name).Definition.InputSchema, arguments)
	return filled
}
