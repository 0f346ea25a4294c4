package gather

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/client"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/project"
)

// Calls says which tools the user wants called, beyond the project's scenarios.
type Calls struct {
	Requested []project.Scenario
	// ConnectTextOnly makes a second connection, as a client without the UI extension.
	ConnectTextOnly func(context.Context) (*client.Conn, error)
}

// maxTimeouts is how many calls may go unanswered before no more are tried. A
// server that hangs in every call would otherwise cost a timeout for each tool.
const maxTimeouts = 3

var errGaveUp = errors.New("it was not called, since the server had stopped answering")

func (g *gatherer) call(ctx context.Context, calls Calls) error {
	plan, err := g.plan(calls.Requested)
	if err != nil || len(plan) == 0 {
		return err
	}
	// The second server starts while the first is being called.
	ctx, cancel := context.WithCancel(ctx)
	plain := func() (*client.Conn, error) { return nil, nil }
	if slices.ContainsFunc(plan, needsPlain) {
		plain = sync.OnceValues(func() (*client.Conn, error) { return calls.ConnectTextOnly(ctx) })
		go plain() //nolint:errcheck // the result is kept, and read below
	}
	defer func() {
		cancel()
		if conn, _ := plain(); conn != nil {
			conn.Close()
		}
	}()

	if err := g.callAll(ctx, plan); err != nil {
		return err
	}
	repeats := slices.DeleteFunc(slices.Clone(plan), func(p *planned) bool { return !needsPlain(p) || p.err != nil || !p.Good() })
	if len(repeats) > 0 {
		g.callPlain(ctx, plain, repeats)
	}
	for _, p := range plan {
		g.record(p)
	}
	return context.Cause(ctx)
}

func needsPlain(p *planned) bool { return p.Tool.Renders() && Repeatable(p.Tool.Tool) }

// callAll makes the named calls in their order, since one may depend on the last,
// and then the read-only ones together.
func (g *gatherer) callAll(ctx context.Context, plan []*planned) error {
	var timeouts atomic.Int32
	calling, ctx := errgroup.WithContext(ctx)
	calling.SetLimit(inFlight)
	for _, p := range plan {
		if p.named {
			if err := g.callOne(ctx, p); err != nil {
				return err
			}
			continue
		}
		calling.Go(func() error {
			if p.err = errGaveUp; timeouts.Load() >= maxTimeouts {
				return nil
			}
			err := g.callOne(ctx, p)
			if errors.Is(p.err, context.DeadlineExceeded) {
				timeouts.Add(1)
			}
			return err
		})
	}
	return calling.Wait()
}

// callOne fails only if the run cannot go on: the server is gone, or never answered
// a call that the user asked for.
func (g *gatherer) callOne(ctx context.Context, p *planned) error {
	g.Progress("calling " + p.Tool.Name)
	p.Result, p.err = g.callTool(ctx, g.Client, p)
	switch {
	case errors.Is(p.err, client.ErrMalformed):
		p.Malformed, p.err = p.err.Error(), nil
	case p.err != nil && !isRefusal(p.err) && (p.named || g.Client.Err() != nil || ctx.Err() != nil):
		return fmt.Errorf("calling %s: %w", p.Tool.Name, p.err)
	}
	return nil
}

func (g *gatherer) callTool(ctx context.Context, conn *client.Conn, p *planned) (protocol.Result, error) {
	return within(ctx, g.Timeout, func(ctx context.Context) (protocol.Result, error) {
		return conn.CallTool(ctx, p.Tool.Name, p.Arguments)
	})
}

// callPlain repeats calls as a client without the UI extension. A server may well
// not offer such a client the tool, and then the first result stands.
func (g *gatherer) callPlain(ctx context.Context, connect func() (*client.Conn, error), repeats []*planned) {
	g.Progress("calling as a client without views")
	conn, err := connect()
	if err == nil {
		_, err = within(ctx, g.Timeout, conn.Tools) // a call over HTTP may need the tool's schema
	}
	for _, p := range repeats {
		if err == nil {
			var result protocol.Result
			if result, err = g.callTool(ctx, conn, p); err == nil {
				p.TextOnly = &result
			} else if isRefusal(err) {
				err = nil
			}
		}
		if err != nil {
			g.skip("text-fallback", p.Tool.Name, "a client without the UI extension got no result: "+brief(err.Error()))
		}
	}
}

// record adds the outcome of a call to its tool.
func (g *gatherer) record(p *planned) {
	tool := p.Tool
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
	switch {
	case errors.Is(p.err, errGaveUp):
		return &diag.Obstacle{Reason: p.err.Error()}
	case errors.Is(p.err, context.DeadlineExceeded):
		return &diag.Obstacle{Reason: "its call was not answered in time; raise --timeout if it is only slow"}
	case p.Malformed != "":
		return &diag.Obstacle{Reason: "its call gave a " + p.Malformed}
	case p.err != nil:
		reason = "its call was refused with " + brief(p.err.Error())
	default:
		reason = "its call gave the error " + brief(p.Result.Text())
	}
	if len(p.missing) > 0 {
		return p.obstacle(reason)
	}
	return &diag.Obstacle{Reason: reason, Flags: []string{"--call", p.Tool.Name + "={...}"}}
}
