// Package gather collects the facts that need no browser: what a server declares
// and answers, and what its views write out.
package gather

import (
	"context"
	"errors"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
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
	Built []Built
	// Client is nil if the project has no server.
	Client *client.Conn
	// AllowOrigins count as declared for every use, in every view.
	AllowOrigins []string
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
	app     *facts.App
	byURI   map[string]*facts.View
	listing []protocol.Resource
}

// Declarations lists the server's tools and reads their views. It calls no tool.
func Declarations(ctx context.Context, in Input) (*facts.App, error) {
	g := newGatherer(in)
	if err := g.declarations(ctx); err != nil {
		return nil, err
	}
	return g.finish(), nil
}

// Everything is as [Declarations], and also makes the calls that can do no harm.
func Everything(ctx context.Context, in Input, calls Calls) (*facts.App, error) {
	g := newGatherer(in)
	if err := g.declarations(ctx); err != nil {
		return nil, err
	}
	if err := g.call(ctx, calls); err != nil {
		return nil, err
	}
	// A result may have named a view that its tool does not.
	if err := g.readViews(ctx); err != nil {
		return nil, err
	}
	app := g.finish()
	return app, g.addCanned()
}

func newGatherer(in Input) *gatherer {
	if in.Progress == nil {
		in.Progress = func(string) {}
	}
	return &gatherer{Input: in, app: new(facts.App), byURI: map[string]*facts.View{}}
}

func (g *gatherer) declarations(ctx context.Context) error {
	if g.Client == nil {
		return checkViewCount(len(g.Built))
	}
	g.app.Server = &facts.Server{URL: g.Project.Server.URL}
	g.Progress("listing tools and resources")
	tools, err := within(ctx, g.Timeout, g.Client.Tools)
	if err != nil {
		return err
	}
	for _, declared := range tools {
		tool := &facts.Tool{Tool: declared}
		g.app.Tools = append(g.app.Tools, tool)
		g.linkDeclared(tool)
	}
	g.listing, err = within(ctx, g.Timeout, g.Client.Resources)
	if isRefusal(err) { // views are found through tools, so the listing can be done without
		g.skip("misplaced-meta", "", err.Error())
	} else if err != nil {
		return err
	}
	for _, built := range g.Built {
		if built.URI != "" {
			g.view(built.URI)
		}
	}
	return g.readViews(ctx)
}

// finish completes each view from what has been read and called.
func (g *gatherer) finish() *facts.App {
	g.attachSources()
	g.Progress("reading the views")
	g.attachTools()
	var parsing errgroup.Group
	parsing.SetLimit(runtime.GOMAXPROCS(0))
	for _, view := range g.app.Views {
		view.UI = g.meantUI(view)
		if view.HTML != "" {
			parsing.Go(func() error {
				view.Page = loads.Parse(view.HTML)
				return nil
			})
		}
	}
	_ = parsing.Wait() // parsing cannot fail
	for _, view := range g.app.Views {
		if view.Page != nil && len(view.Page.Unread) > 0 {
			g.skipLoads("a script in " + view.Name() + " could not be parsed")
		}
	}
	return g.app
}

func (g *gatherer) skip(check, tool, reason string) {
	g.app.Skipped = append(g.app.Skipped, facts.Skip{Check: check, Tool: tool, Obstacle: diag.Obstacle{Reason: reason}})
}

// skipLoads notes that some of what a view loads may have gone unseen.
func (g *gatherer) skipLoads(reason string) {
	g.skip("external-origin", "", reason)
	g.skip("unbundled-asset", "", reason)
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

// isRefusal reports whether the server answered a request, but with an error or with nonsense.
func isRefusal(err error) bool {
	_, refused := errors.AsType[*client.RPCError](err)
	return refused || errors.Is(err, client.ErrMalformed)
}
