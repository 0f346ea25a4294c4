package gather

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
	"mcpapp/internal/project"
)

// A planned is a call that may be made, with what came of it.
type planned struct {
	facts.Call
	named   bool     // by a flag or a scenario
	missing []string // required arguments for which there is no value
	err     error
}

// plan decides every call, and is the only place that does. A tool is called if the
// user named it, or if it is read-only and its schema supplies its required arguments.
func (g *gatherer) plan(requested []project.Scenario) ([]*planned, error) {
	var calls []*planned
	named := map[*facts.Tool]bool{}
	add := func(scenario project.Scenario, place diag.Place) error {
		tool, err := g.tool(scenario.Tool, place)
		if err == nil {
			named[tool], calls = true, append(calls, newPlanned(tool, scenario, true))
		}
		return err
	}
	for _, scenario := range requested {
		if err := add(scenario, diag.Place{}); err != nil {
			return nil, err
		}
	}
	for i, scenario := range g.Project.Scenarios {
		if scenario.Result != nil || g.Client == nil {
			continue
		}
		if err := add(scenario, g.Project.Place("scenarios", i, "tool")); err != nil {
			return nil, err
		}
	}
	for _, tool := range g.app.Tools {
		if named[tool] {
			continue
		}
		switch call := newPlanned(tool, project.Scenario{}, false); {
		case !tool.ReadOnly:
			tool.Unanswered = call.obstacle("it was not called, since it lacks readOnlyHint")
			if tool.View == nil { // the flags get pasted, and a check of one schema is not worth a call that may write
				tool.Unanswered.Flags = nil
			}
		case len(call.missing) > 0:
			tool.Unanswered = call.obstacle("it was not called, since its schema has no default or example for " + strings.Join(call.missing, ", "))
		default:
			calls = append(calls, call)
		}
	}
	return calls, nil
}

func newPlanned(tool *facts.Tool, scenario project.Scenario, named bool) *planned {
	arguments, missing := schema.Fill(tool.InputSchema, scenario.Arguments)
	return &planned{Call: facts.Call{Tool: tool, Scenario: scenario.Name, Arguments: arguments}, named: named, missing: missing}
}

// obstacle returns a reason with the flag that would make this call, to be completed by the user.
func (p *planned) obstacle(reason string) *diag.Obstacle {
	value := p.Tool.Name
	if len(p.missing) > 0 {
		blanks := make([]string, len(p.missing))
		for i, name := range p.missing {
			key, _ := json.Marshal(name) // a string always marshals
			blanks[i] = fmt.Sprintf("%s: ...", key)
		}
		value += "={" + strings.Join(blanks, ", ") + "}"
	}
	return &diag.Obstacle{Reason: reason, Flags: []string{"--call", value}}
}

// tool returns the server's tool that the user named.
func (g *gatherer) tool(name string, place diag.Place) (*facts.Tool, error) {
	if tool := g.app.Tool(name); tool != nil {
		return tool, nil
	}
	if g.Client == nil {
		return nil, diag.Errorf("there is no server whose tool %q could be called", name).At(place).
			WithHelp("name the server as the target, or in the project file")
	}
	const maxListed = 20
	var names []string
	for _, tool := range g.app.Tools {
		names = append(names, tool.Name)
	}
	failure := diag.Errorf("the server has no tool named %q", name).At(place)
	if _, near := suggest.Nearest(name, names); near || len(names) > 0 && len(names) <= maxListed {
		return nil, failure.WithHelp("%s", suggest.Help(name, names))
	}
	return nil, failure.WithHelp("check the name against the server's %d tools", len(names))
}

// Repeatable reports whether a tool that the user named may be called a second time.
// Most tools have no annotations; one whose annotations say that it writes is called once.
func Repeatable(tool protocol.Tool) bool {
	hints := protocol.As[protocol.Object](tool.Raw).Object("annotations")
	return tool.ReadOnly || protocol.As[bool](hints["idempotentHint"]) ||
		hints["readOnlyHint"] == nil && hints["destructiveHint"] == nil
}

// addCanned gives each view the results that scenarios spell out.
func (g *gatherer) addCanned() error {
	for i, scenario := range g.Project.Scenarios {
		if scenario.Result == nil {
			continue
		}
		result, err := protocol.ParseResult(scenario.Result)
		if err != nil {
			return diag.Errorf("%w", err).At(g.Project.Place("scenarios", i, "result")).
				WithHelp(`write a tool result: {"content": [{"type": "text", "text": "..."}], "structuredContent": {...}}`)
		}
		tool := g.app.Tool(scenario.Tool)
		if tool == nil {
			tool = &facts.Tool{Tool: standIn(scenario)}
		}
		view := tool.View
		if scenario.View != "" {
			view = g.byURI[scenario.View]
		}
		if view != nil {
			arguments, _ := schema.Fill(nil, scenario.Arguments)
			view.Calls = append(view.Calls, &facts.Call{Tool: tool, Scenario: scenario.Name, Arguments: arguments, Result: result, Canned: true})
		}
	}
	return nil
}

// standIn returns a tool for a scenario that no server answers.
func standIn(scenario project.Scenario) protocol.Tool {
	declared, _ := json.Marshal(map[string]any{ // strings always marshal
		"name":        cmp.Or(scenario.Tool, "scenario"),
		"inputSchema": map[string]string{"type": "object"},
	})
	return protocol.ParseTool(declared)
}
