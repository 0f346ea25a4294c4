package lint

// This file settles which call [Play] shows.

import (
	"context"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gather"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
	"mcpapp/internal/project"
)

// chooseByDefault picks what to show if nothing was named. Without a server, that may be just a view.
func (p *player) chooseByDefault(in gather.Input) error {
	if p.opts.Scenario != "" || p.opts.Call != "" {
		return nil
	}
	var rendering []string
	for _, tool := range in.Server.Tools() {
		if tool.ResourceURI() != "" && tool.VisibleTo(protocol.Model) {
			rendering = append(rendering, tool.Name)
		}
	}
	hasView := func(s project.Scenario) bool { return s.View != "" || slices.Contains(rendering, s.Tool) }
	if i := slices.IndexFunc(p.project.Scenarios, hasView); i >= 0 && !p.opts.Sample {
		p.wanted = p.project.Scenarios[i]
		return p.takeSteps()
	}
	if len(rendering) > 1 {
		return diag.Errorf("%d tools have a view", len(rendering)).WithHelp("name one with --call: %s", strings.Join(rendering, ", "))
	}
	if len(rendering) == 1 {
		p.wanted.Tool, p.takesSample = rendering[0], true // nobody has asked for a write
	}
	return nil
}

// reach makes the wanted call. A tool that is named without the arguments that it needs is reached as lint
// reaches it, so that its findings can be seen again.
func (p *player) reach(ctx context.Context, in gather.Input) (*facts.App, error) {
	if tool, err := in.Server.Tool(p.wanted.Tool); err == nil && tool.Writes() && tool.ResourceURI() == "" && p.wanted.View == "" {
		return nil, showsNoView(tool.Name) // before it has written for nothing
	}
	in.Project.Scenarios, in.Only = []project.Scenario{p.wanted}, true
	if p.wanted.Tool == "" && p.wanted.Result == nil {
		in.Project.Scenarios, in.Only = nil, false
	} else if p.wanted.Name == "" && p.wanted.Arguments == nil && p.wanted.Result == nil {
		tool, err := in.Server.Tool(p.wanted.Tool)
		if err != nil {
			return nil, err
		}
		if _, missing := schema.Fill(tool.InputSchema, nil); tool.Writes() && p.takesSample || !tool.Writes() && len(missing) > 0 {
			in.Project.Scenarios, in.Only = nil, false
		}
	}
	p.only = []string{p.wanted.Tool}
	return gather.Everything(ctx, in, nil)
}

// find returns the wanted call and its view, and drops the other views. The call is nil for a view that has no tool.
func (p *player) find(known *facts.App) (*facts.View, *facts.Call, error) {
	isWanted := func(call *facts.Call) bool { return call.Tool.Name == p.wanted.Tool || p.wanted.Tool == "" }
	for _, view := range known.Views {
		calls := slices.DeleteFunc(slices.Clone(view.Calls), func(call *facts.Call) bool { return !isWanted(call) || call.Malformed != "" })
		if len(calls) > 0 {
			call := calls[max(slices.IndexFunc(calls, (*facts.Call).Good), 0)]
			known.Views, view.Calls = []*facts.View{view}, []*facts.Call{call}
			return view, call, nil
		}
	}
	switch tool := known.Tool(p.wanted.Tool); {
	case tool == nil && len(known.Views) == 1:
		return known.Views[0], nil, nil
	case tool == nil && len(known.Views) == 0:
		return nil, nil, diag.Errorf("there is no view to show").WithHelp("give a tool a _meta.ui.resourceUri, or name an HTML file")
	case tool == nil:
		return nil, nil, diag.Errorf("there are %d views, and no tool to tell which is meant", len(known.Views)).WithHelp("name one HTML file, or a scenario")
	case !tool.Renders():
		return nil, nil, showsNoView(tool.Name)
	default:
		return nil, nil, diag.Errorf("%s gave no result to show: %s", tool.Name, tool.Unanswered.Reason).
			WithHelp("call it with arguments that work, as --call '%s={...}', or give it a scenario with a \"result\"", tool.Name)
	}
}

func showsNoView(tool string) error {
	return diag.Errorf("the tool %q shows no view", tool).WithHelp("name one that has a _meta.ui.resourceUri, and that the model can call")
}
