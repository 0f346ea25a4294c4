package gather

import (
	"maps"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
	"mcpapp/internal/project"
)

const resultHelp = `write a tool result: {"content": [{"type": "text", "text": "..."}], "structuredContent": {...}}`

// Script checks a scenario's steps and stubs against the server's tools. server may be nil, and then any tool will do.
func Script(server *app.Server, scenario project.Scenario) (script facts.Script, err error) {
	lookUp := func(name string, place diag.Place) (protocol.Tool, error) {
		tool, err := server.Tool(name)
		if err != nil && server != nil {
			return tool, diag.Errorf("%w", err).At(place)
		}
		return tool, nil
	}
	for i, step := range scenario.Steps {
		key, name := "expectCall", step.ExpectCall
		if name == "" {
			key, name = "expectNoCall", step.ExpectNoCall
		}
		if _, err := lookUp(name, scenario.StepPlace(i, key)); name != "" && err != nil {
			return script, err
		}
		script.Places = append(script.Places, scenario.StepPlace(i))
	}
	script.Steps, script.Stubs = scenario.Steps, map[string][]protocol.Result{}
	for _, name := range slices.Sorted(maps.Keys(scenario.Stubs)) {
		tool, err := lookUp(name, scenario.Place("stubs", name))
		if err != nil {
			return script, err
		}
		for i, raw := range scenario.Stubs[name] {
			result, failure := checkedStub(tool, raw)
			if failure != nil {
				return script, failure.At(stubPlace(scenario, name, i))
			}
			script.Stubs[name] = append(script.Stubs[name], result)
		}
	}
	return script, nil
}

func stubPlace(scenario project.Scenario, tool string, index int) diag.Place {
	if place := scenario.Place("stubs", tool, index); place.Line > 0 {
		return place
	}
	return scenario.Place("stubs", tool) // it is in no list
}

func checkedStub(tool protocol.Tool, raw []byte) (protocol.Result, *diag.Failure) {
	result, err := protocol.ParseResult(raw)
	if err != nil {
		return result, diag.Errorf("%w", err).WithHelp(resultHelp)
	}
	if result.Content == nil && result.StructuredContent == nil && !result.IsError && protocol.As[protocol.Object](raw)["content"] == nil {
		return result, diag.Errorf(`a stub needs "content" or "structuredContent"`).WithHelp(resultHelp)
	}
	output, err := schema.Compile(tool.OutputSchema)
	if tool.OutputSchema == nil || err != nil || result.IsError { // a schema at fault is result-schema's finding
		return result, nil
	}
	const help = `make it what the server would send; for a failure, write "isError": true`
	if result.StructuredContent == nil {
		return result, diag.Errorf("the stub of %q has no structuredContent, although the tool has an outputSchema", tool.Name).WithHelp(help)
	}
	if breach, _ := output.Check(result.StructuredContent); breach != nil { // with no verdict, the stub stands
		return result, diag.Errorf("in the stub of %q, structuredContent%s breaks the outputSchema: %s", tool.Name, breach.Path, breach.Reason).WithHelp(help)
	}
	return result, nil
}

// checkScripts comes before any call, so that a mistake in the last scenario does not follow the writes of the first.
func (g *gatherer) checkScripts(scenarios []project.Scenario) error {
	for _, scenario := range scenarios {
		if _, err := Script(g.Server, scenario); err != nil {
			return err
		}
		// A view may yet be named by the result alone, but that is a fault of its own.
		if tool := g.known.Tool(scenario.Tool); len(scenario.Steps) > 0 && tool != nil && tool.View == nil && scenario.View == "" {
			return diag.Errorf("the tool %q has no view in which to take steps", scenario.Tool).At(scenario.StepPlace()).
				WithHelp("name the tool that renders the view, or give this one a _meta.ui.resourceUri")
		}
	}
	return nil
}

// scriptOf returns the script of a scenario that has been checked.
func (g *gatherer) scriptOf(scenario project.Scenario) facts.Script {
	script, _ := Script(g.Server, scenario)
	return script
}
