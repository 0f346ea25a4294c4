package gather

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/auth"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/project"
)

// maxTimeouts is how many calls may go unanswered before no more are tried. A
// server that hangs in every call would otherwise cost a timeout for each tool.
const maxTimeouts = 3

var errGaveUp = errors.New("it was not called, since the server had stopped answering")

func (g *gatherer) call(ctx context.Context, requested []project.Scenario) error {
	plan, err := g.plan(requested)
	if err != nil || g.Server == nil {
		return err
	}
	// The second server starts while the first is being called.
	hasViews := slices.ContainsFunc(g.known.Tools, (*facts.Tool).Renders)
	textOnly := sync.OnceValues(g.Server.TextOnlyTools)
	if hasViews {
		go textOnly() //nolint:errcheck // the error is kept, and read below
	}
	if err := g.callAll(ctx, plan); err != nil {
		return err
	}
	for _, p := range plan {
		g.see(p)
	}
	guessed, err := g.guess(ctx, plan)
	if err != nil {
		return err
	}
	plan = append(plan, guessed...)
	if hasViews {
		g.Progress("calling as a client without views")
		tools, err := textOnly()
		g.compareTextOnly(tools, err)
		g.callTextOnly(ctx, slices.DeleteFunc(slices.Clone(plan), func(p *planned) bool { return !p.repeatsTextOnly() }), err)
	}
	for _, p := range plan {
		g.record(p)
	}
	return context.Cause(ctx)
}

// see keeps the values of a good result, as arguments for other tools.
func (g *gatherer) see(p *planned) {
	if p.err == nil && p.Good() {
		g.seen.Add(p.Tool.Tool, p.Result)
	}
}

// repeatsTextOnly reports whether a call is made again, unasked, by a client without the UI extension.
func (p *planned) repeatsTextOnly() bool {
	return p.Tool.Renders() && !p.Tool.Writes() && p.err == nil && p.Good()
}

// wasRefused reports whether the server answered a call, and with a failure.
func (p *planned) wasRefused() bool {
	return client.IsRefusal(p.err) || p.err == nil && p.Result.IsError
}

// compareTextOnly marks the tools whose view is not among those listed to a client without the UI extension.
func (g *gatherer) compareTextOnly(listed []protocol.Tool, err error) {
	if err != nil {
		g.missed(facts.TextOnlyTools, "", "a client without the UI extension could not connect: "+protocol.Brief(err.Error()))
		return
	}
	linked := map[string]bool{}
	for _, tool := range listed {
		linked[tool.Name] = tool.ResourceURI() != ""
	}
	for _, tool := range g.known.Tools {
		tool.LinkedOnlyWithUI = tool.ResourceURI() != "" && !linked[tool.Name]
	}
}

// callAll makes the named calls in their order, since one may depend on the last,
// and then the read-only ones together.
func (g *gatherer) callAll(ctx context.Context, plan []*planned) error {
	calling, ctx := errgroup.WithContext(ctx)
	calling.SetLimit(inFlight)
	for _, p := range plan {
		if p.from == app.Named {
			if err := g.callOne(ctx, p); err != nil {
				return err
			}
			continue
		}
		calling.Go(func() error {
			if p.err = errGaveUp; g.timeouts.Load() >= maxTimeouts {
				return nil
			}
			err := g.callOne(ctx, p)
			if errors.Is(p.err, context.DeadlineExceeded) {
				g.timeouts.Add(1)
			}
			return err
		})
	}
	return calling.Wait()
}

// callOne fails only if the run cannot go on: the server is gone, and no guess is to
// blame, or it never answered a call that the user asked for.
func (g *gatherer) callOne(ctx context.Context, p *planned) error {
	g.Progress("calling " + p.Tool.Name)
	p.Result, p.err = g.callTool(ctx, p, false)
	switch {
	case errors.Is(p.err, client.ErrMalformed):
		p.Malformed, p.err = p.err.Error(), nil
	case p.err != nil && !client.IsRefusal(p.err) && (p.from == app.Named || ctx.Err() != nil || !p.guessed && (needsLogin(p.err) || g.Server.Err() != nil)):
		return fmt.Errorf("calling %s: %w", p.Tool.Name, p.err)
	}
	return nil
}

func (g *gatherer) callTool(ctx context.Context, p *planned, textOnly bool) (protocol.Result, error) {
	return within(ctx, g.Timeout, func(ctx context.Context) (protocol.Result, error) {
		return g.Server.Call(ctx, app.Call{Tool: p.Tool.Name, Arguments: p.Arguments, From: p.from, TextOnly: textOnly})
	})
}

// callTextOnly repeats calls as a client without the UI extension, whose connecting gave err. A
// server may well not offer such a client the tool, and then the first result stands.
func (g *gatherer) callTextOnly(ctx context.Context, repeats []*planned, err error) {
	for _, p := range repeats {
		if err == nil {
			var result protocol.Result
			if result, err = g.callTool(ctx, p, true); err == nil {
				p.TextOnly = &result
			} else if client.IsRefusal(err) {
				err = nil
			}
		}
		if err != nil {
			g.missed(facts.TextOnlyResult, p.Tool.Name, "a client without the UI extension got no result: "+protocol.Brief(err.Error()))
		}
	}
}

// record adds the outcome of a call to its tool.
func (g *gatherer) record(p *planned) {
	tool := p.Tool
	if len(p.Script.Steps) > 0 && (p.err != nil || p.Malformed != "") {
		g.known.Unplayed = append(g.known.Unplayed, facts.Unplayed{Call: &p.Call, Reason: p.failure().Reason})
	}
	if p.err == nil {
		tool.Calls = append(tool.Calls, &p.Call)
		if tool.View == nil {
			for _, meta := range misplacedOnTool(tool) {
				g.linkMisplaced(tool, meta)
			}
		}
	}
	if slices.ContainsFunc(tool.Calls, (*facts.Call).Good) {
		tool.Unanswered = nil
	} else if tool.Unanswered == nil {
		tool.Unanswered = p.failure()
	}
}

func (p *planned) failure() *diag.Obstacle {
	var reason string
	needed, _ := errors.AsType[*auth.Needed](p.err)
	switch {
	case needed != nil:
		return &diag.Obstacle{Reason: "its call was denied: " + needed.Advice()}
	case errors.Is(p.err, errGaveUp):
		return &diag.Obstacle{Reason: p.err.Error()}
	case errors.Is(p.err, context.DeadlineExceeded):
		return &diag.Obstacle{Reason: "its call was not answered in time", Help: "raise --timeout if it is only slow"}
	case p.Malformed != "":
		return &diag.Obstacle{Reason: "its call gave a " + p.Malformed}
	case p.err != nil:
		reason = "its call was refused: " + protocol.Brief(p.err.Error())
	default:
		reason = "its call gave an error: " + protocol.Brief(p.Result.Text())
	}
	return p.obstacle(reason)
}
