// Package facts holds what is known about an app: its declarations, its results,
// its pages, and what they did in a browser.
//
// Facts are plain data. Packages gather and explore collect them, and package
// rules judges them.
package facts

import (
	"cmp"
	"encoding/json"
	"slices"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/conform"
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
	// Build holds the bundler's messages about the project's views.
	Build []BuildMessage
	// Release is the earlier one that the app is checked against, or nil.
	Release *Release
	// Unplayed are the scenarios that have steps, and got no result in which to take them.
	Unplayed []Unplayed
	// Gaps lists what could not be learned, beyond what the other facts imply.
	Gaps []Gap
}

// Declarations returns a copy of the app that has no calls and no runs, and to which those can be added.
func (a *App) Declarations() *App {
	app := *a
	app.Tools, app.Views, app.Build, app.Gaps = nil, nil, nil, slices.Clone(a.Gaps)
	if a.Server != nil {
		app.Server = new(*a.Server)
	}
	views := map[*View]*View{}
	for _, view := range a.Views {
		views[view] = new(*view)
		views[view].Tools, views[view].Calls, views[view].Runs = nil, nil, nil
		app.Views = append(app.Views, views[view])
	}
	for _, original := range a.Tools {
		tool := new(*original)
		tool.View, tool.Calls = views[original.View], nil
		if app.Tools = append(app.Tools, tool); tool.Renders() {
			tool.View.Tools = append(tool.View.Tools, tool)
		}
	}
	for _, message := range a.Build {
		app.Build = append(app.Build, BuildMessage{message.Diagnostic, cmp.Or(views[message.View], message.View)})
	}
	return &app
}

// WithRuns returns a copy of the app in which only these views have run. Its tools still lead to the original's views.
func (a *App) WithRuns(runs map[*View][]*record.Run) *App {
	app := *a
	app.Views = nil
	for _, view := range a.Views {
		if runs[view] != nil {
			app.Views = append(app.Views, new(*view))
			app.Views[len(app.Views)-1].Runs = runs[view]
		}
	}
	return &app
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
	// Listing is the answer to resources/list.
	Listing []protocol.Resource
	// Noise is the first line on stdout that was no message, and NoiseLines counts them all.
	Noise      string
	NoiseLines int
	// Faults are what the official client would have rejected. Those in HandshakeFaults
	// showed when a server of the stateless revision was also asked under the older one.
	Faults, HandshakeFaults []conform.Fault
	// LoginFaults are what would stop a host from logging in.
	LoginFaults []LoginFault
	// WantsOwnKey is set if it refuses a request without an Authorization header, and shows no sign of OAuth.
	WantsOwnKey bool
}

// A LoginFault is a fault in a server's challenge or OAuth metadata.
type LoginFault struct {
	Message, Help string
	// Avoidable is set if a user can get round it in the host's settings.
	Avoidable bool
}

// A Tool is one of the server's tools, with what came of calling it.
type Tool struct {
	protocol.Tool
	// View is the view that the tool names, or nil.
	View *View
	// MisplacedLink completes "the view is named only ...", if no key that hosts read names it.
	MisplacedLink string
	// HasOpenAITwin is set if its openai/outputTemplate names a second view, of OpenAI's MIME type.
	HasOpenAITwin bool
	// LinkedOnlyWithUI is set if a client without the UI extension is not told of the view.
	LinkedOnlyWithUI bool
	// Calls are the calls that the server answered with a result, good or not, except for wrong guesses.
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
	// Source says where Result came from.
	Source record.Source
	// TextOnly is the result that a client without the UI extension got, if one got any.
	TextOnly *protocol.Result
	// Script is what its scenario does with the view.
	Script Script
}

// Good reports whether the call succeeded.
func (c *Call) Good() bool { return !c.Result.IsError && c.Malformed == "" }

// A BuildMessage is what the bundler said of a view.
type BuildMessage struct {
	diag.Diagnostic
	View *View
}

// A Gap is a fact that could not be learned.
type Gap struct {
	Fact Fact
	Tool string // empty if it is about no one tool
	diag.Obstacle
}

// A Fact is something that a rule may want, and gathering may fail to learn.
type Fact int

// The facts that can be missing.
const (
	ResourceListing Fact = iota + 1 // the answer to resources/list
	AllLoads                        // everything that the latest build of a view writes out
	HostsContent                    // what the server sends a host that it can tell from others
	OlderRevision                   // how a server of the stateless revision answers under the older one
	LoginMetadata                   // what a host without a token learns of how to log in
	TextOnlyTools                   // the tools that a client without the UI extension is offered
	TextOnlyResult                  // what a client without the UI extension gets
)

// A Skip is a check that could not be made. Its JSON form is that of the lint report.
type Skip struct {
	// Check is the name of a rule.
	Check string `json:"check"`
	Tool  string `json:"tool,omitempty"`
	diag.Obstacle
}
