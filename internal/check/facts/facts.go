// Package facts holds what is known about an app: its declarations, its results,
// its pages, and what they did in a browser.
//
// Facts are plain data. Package gather and a browser collect them, and package
// rules judges them.
package facts

import (
	"encoding/json"
	"slices"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
)

// An App is everything that one run learned.
type App struct {
	// Server is nil if the views came from files alone.
	Server *Server
	Tools  []*Tool
	Views  []*View
	// NoBrowser says why no view ran in a browser. It is nil if there was one.
	NoBrowser *diag.Obstacle
	// Skipped lists what could not be checked, beyond what the other facts imply.
	Skipped []Skip
}

// Tool returns the server's tool of that name, or nil.
func (a *App) Tool(name string) *Tool {
	if i := slices.IndexFunc(a.Tools, func(t *Tool) bool { return t.Name == name }); i >= 0 {
		return a.Tools[i]
	}
	return nil
}

// A Server is what is known of the server itself.
type Server struct {
	// URL is exactly as given, and empty for a stdio server. It may hold a secret.
	URL string
	// Noise is the first line on stdout that was no message, and NoiseLines counts them all.
	Noise      string
	NoiseLines int
}

// A Tool is one of the server's tools, with what came of calling it.
type Tool struct {
	protocol.Tool
	// View is the view that the tool names, or nil.
	View *View
	// MisplacedLink completes "the view is named only ...", if no key that hosts read names it.
	MisplacedLink string
	// Calls are the calls that the server answered with a result, good or not.
	Calls []*Call
	// Unanswered says why no call gave a good result. It is nil if one did.
	Unanswered *diag.Obstacle
}

// Renders reports whether a model's call of the tool puts a view on screen.
func (t *Tool) Renders() bool { return t.View != nil && t.VisibleTo(protocol.Model) }

// A Call is one tool call and its result.
type Call struct {
	// Tool is never nil: a canned call that names no tool of the server has a stand-in.
	Tool *Tool
	// Scenario is the name of the scenario behind the call, if it has one.
	Scenario  string
	Arguments json.RawMessage // always an object
	Result    protocol.Result
	// Malformed says why no client could use Result, if none could.
	Malformed string
	// Canned tells that Result is a scenario's, and not the server's.
	Canned bool
	// TextOnly is the result that a client without the UI extension got, if one got any.
	TextOnly *protocol.Result
}

// Good reports whether the call succeeded.
func (c *Call) Good() bool { return !c.Result.IsError && c.Malformed == "" }

// A Skip is a check that could not be made. Its JSON form is that of the lint report.
type Skip struct {
	// Check is the name of a rule.
	Check string `json:"check"`
	Tool  string `json:"tool,omitempty"`
	diag.Obstacle
}
