// Package gather collects the facts that need no browser: what a server declares
// and answers, and what its views write out.
package gather

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/app"
	"mcpapp/internal/app/views"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/sample"
	"mcpapp/internal/project"
	"mcpapp/internal/web/loads"
)

// MaxViews bounds the views of one run, each of which is read and held in memory.
const MaxViews = 1000

// inFlight is how many requests a server is sent at once.
const inFlight = 8

// Input is what facts are gathered from.
type Input struct {
	Project *project.Project
	// Built holds the project's views, ready to show.
	Built []*views.View
	// Server is nil if the project has none.
	Server *app.Server
	// Hosts are those for which the app is checked.
	Hosts []*profile.Host
	// AllowOrigins count as declared for every use, in every view.
	AllowOrigins []string
	// Only leaves out every call that is not named, and every view that then has no result.
	Only bool
	// Latest judges a view's latest build in place of the server's copy of it.
	Latest bool
	// Timeout bounds each request. Zero leaves that to the context.
	Timeout time.Duration
	// Progress, if set, is told what is being done.
	Progress func(status string)
}

// A gatherer adds to the facts about one app.
type gatherer struct {
	Input
	known    *facts.App
	byURI    map[string]*facts.View
	listing  []protocol.Resource
	seen     sample.Seen
	timeouts atomic.Int32
}

// Declarations lists the server's tools and reads their views. It calls no tool.
func Declarations(ctx context.Context, in Input) (*facts.App, error) {
	g := newGatherer(in)
	if err := g.declarations(ctx); err != nil {
		return nil, err
	}
	return g.finish(), nil
}

// Everything is as [Declarations], and also makes the requested calls, the project's, and those that can do no harm.
// A view that gets no result that way gets a sample.
func Everything(ctx context.Context, in Input, requested []project.Scenario) (*facts.App, error) {
	g := newGatherer(in)
	if err := g.declarations(ctx); err != nil {
		return nil, err
	}
	if err := g.checkScripts(g.Project.Scenarios); err != nil {
		return nil, err
	}
	older := g.dialOlder(ctx)
	defer older.close()
	if err := g.call(ctx, requested); err != nil {
		return nil, err
	}
	// A result may have named a view that its tool does not.
	if err := g.readViews(ctx); err != nil {
		return nil, err
	}
	g.askOlder(ctx, older)
	known := g.finish()
	if err := g.addCanned(); err != nil {
		return nil, err
	}
	if g.Only {
		g.dropUnshown()
	} else {
		g.addSamples()
	}
	return known, nil
}

// dropUnshown forgets the views that have no result, and the tools that gave a view none.
func (g *gatherer) dropUnshown() {
	g.known.Views = slices.DeleteFunc(g.known.Views, func(view *facts.View) bool { return len(view.Calls) == 0 })
	for _, view := range g.known.Views {
		view.Tools = slices.DeleteFunc(view.Tools, func(tool *facts.Tool) bool {
			return !slices.ContainsFunc(view.Calls, func(call *facts.Call) bool { return call.Tool == tool })
		})
	}
}

// AddNoise brings the facts up to date with what a server, which may be nil, has written on stdout
// and has answered wrongly.
func AddNoise(known *facts.App, server *app.Server) {
	if server != nil && known.Server != nil {
		noise := server.Noise()
		known.Server.Noise, known.Server.NoiseLines = noise.First, noise.Lines
		known.Server.Faults = server.Faults()
	}
}

func newGatherer(in Input) *gatherer {
	if in.Progress == nil {
		in.Progress = func(string) {}
	}
	return &gatherer{Input: in, known: new(facts.App), byURI: map[string]*facts.View{}}
}

func (g *gatherer) declarations(ctx context.Context) error {
	if g.Server == nil {
		return checkViewCount(len(g.Built))
	}
	g.known.Server = &facts.Server{URL: g.Project.Server.URL}
	g.Progress("listing resources")
	for _, declared := range g.Server.Tools() {
		tool := &facts.Tool{Tool: declared}
		g.known.Tools = append(g.known.Tools, tool)
		g.linkDeclared(tool)
	}
	var err error
	g.listing, err = within(ctx, g.Timeout, g.Server.Resources)
	if client.IsRefusal(err) { // views are found through tools, so the listing can be done without
		g.missed(facts.ResourceListing, "", err.Error())
	} else if err != nil {
		return err
	}
	g.known.Server.Listing = g.listing
	for _, built := range g.Built {
		if built.URI != "" {
			g.view(built.URI)
		}
	}
	if err := g.readViews(ctx); err != nil {
		return err
	}
	g.readAsHosts(ctx)
	g.readTwins(ctx)
	return nil
}

// finish completes each view from what has been read and called.
func (g *gatherer) finish() *facts.App {
	AddNoise(g.known, g.Server)
	g.inspectLogin()
	g.attachSources()
	g.Progress("reading the views")
	g.attachTools()
	var parsing errgroup.Group
	parsing.SetLimit(runtime.GOMAXPROCS(0))
	for _, view := range g.known.Views {
		g.attachUI(view)
		if view.HTML != "" {
			parsing.Go(func() error {
				view.Page = loads.Parse(view.HTML)
				return nil
			})
		}
	}
	_ = parsing.Wait() // parsing cannot fail
	for _, view := range g.known.Views {
		if view.Page != nil && len(view.Page.Unread) > 0 {
			g.missed(facts.AllLoads, "", "a script in "+view.Name()+" could not be parsed")
		}
	}
	return g.known
}

func (g *gatherer) missed(fact facts.Fact, tool, reason string) {
	g.known.Gaps = append(g.known.Gaps, facts.Gap{Fact: fact, Tool: tool, Obstacle: diag.Obstacle{Reason: reason}})
}

func checkViewCount(count int) error {
	if count > MaxViews {
		return diag.Errorf("the app has %d views, over the limit of %d for one run", count, MaxViews).
			WithHelp("let tools share a view, or check the files in several runs")
	}
	return nil
}

// within makes a request that must end within a timeout, unless that is zero.
func within[T any](ctx context.Context, timeout time.Duration, request func(context.Context) (T, error)) (T, error) {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	return request(ctx)
}
