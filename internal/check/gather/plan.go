package gather

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
	"mcpapp/internal/project"
)

// A planned is a call that may be made, with what came of it.
type planned struct {
	facts.Call
	from    app.Caller
	missing []string // required arguments for which the schema has no value
	guessed bool
	err     error
}

// plan lists the first calls to make: those that the user named, and each read-only one
// whose schema supplies its required arguments.
func (g *gatherer) plan(requested []project.Scenario) ([]*planned, error) {
	var calls []*planned
	named := map[*facts.Tool]bool{}
	needsNoCall := func(s project.Scenario) bool { return s.Result != nil || g.Server == nil && s.Steps == nil }
	for _, scenario := range slices.Concat(requested, slices.DeleteFunc(slices.Clone(g.Project.Scenarios), needsNoCall)) {
		if _, err := g.Server.Tool(scenario.Tool); err != nil {
			return nil, diag.Errorf("%w", err).At(scenario.Place("tool"))
		}
		call := newPlanned(g.known.Tool(scenario.Tool), scenario, app.Named)
		call.Script = g.scriptOf(scenario)
		named[call.Tool], calls = true, append(calls, call)
	}
	for _, tool := range g.known.Tools {
		if named[tool] || g.Only {
			continue
		}
		call := newPlanned(tool, project.Scenario{}, app.Unasked)
		if withheld := g.Server.Withholds(tool.Tool, call.from); withheld != nil {
			tool.Unanswered = withheld
		} else if len(call.missing) == 0 && !tool.Writes() {
			calls = append(calls, call)
		}
	}
	return calls, nil
}

func newPlanned(tool *facts.Tool, scenario project.Scenario, from app.Caller) *planned {
	arguments, missing := schema.Fill(tool.InputSchema, scenario.Arguments)
	return &planned{Call: facts.Call{Tool: tool, Scenario: scenario.Name, Arguments: arguments, Source: record.FromServer}, from: from, missing: missing}
}

// obstacle returns a reason with the flag that would make this call, to be completed by the user.
func (p *planned) obstacle(reason string) *diag.Obstacle {
	if p.Tool.Destroys() {
		return &diag.Obstacle{Reason: reason}
	}
	blanks := make([]string, len(p.missing))
	for i, name := range p.missing {
		key, _ := json.Marshal(name) // a string always marshals
		blanks[i] = fmt.Sprintf("%s: ...", key)
	}
	return &diag.Obstacle{Reason: reason, Flags: []string{"--call", p.Tool.Name + "={" + cmp.Or(strings.Join(blanks, ", "), "...") + "}"}}
}

// addCanned gives each view the results that scenarios spell out.
func (g *gatherer) addCanned() error {
	for _, scenario := range g.Project.Scenarios {
		if scenario.Result == nil {
			continue
		}
		result, err := protocol.ParseResult(scenario.Result)
		if err != nil {
			return diag.Errorf("%w", err).At(scenario.Place("result")).WithHelp(resultHelp)
		}
		tool := g.known.Tool(scenario.Tool)
		if tool == nil {
			tool = &facts.Tool{Tool: protocol.StandIn(cmp.Or(scenario.Tool, "scenario"))}
		}
		view := tool.View
		if scenario.View != "" {
			view = g.byURI[scenario.View]
		}
		if view != nil {
			arguments, _ := schema.Fill(nil, scenario.Arguments)
			view.Calls = append(view.Calls, &facts.Call{
				Tool: tool, Scenario: scenario.Name, Arguments: arguments, Result: result, Source: record.FromScenario, Script: g.scriptOf(scenario),
			})
		}
	}
	return nil
}
