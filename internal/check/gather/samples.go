package gather

import (
	"errors"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/sample"
	"mcpapp/internal/mcp/schema"
)

// addSamples gives a view a made-up result for each of its tools that has no good one. Like a
// canned result it is not among the tool's calls, so nothing that judges the server sees it.
func (g *gatherer) addSamples() {
	for _, tool := range g.known.Tools {
		if !tool.Renders() || slices.ContainsFunc(tool.View.Calls, func(call *facts.Call) bool { return call.Tool == tool && call.Good() }) {
			continue
		}
		// A view may draw its tool's input, so that has to be complete, and the same on every run.
		arguments, _ := schema.Fill(tool.InputSchema, nil)
		if guesses := sample.Guesses(tool.Tool, &g.seen, sample.Day); len(guesses) > 0 {
			arguments = guesses[0].Arguments
		}
		result, err := sample.Result(tool.Tool, arguments)
		if err == nil {
			tool.View.Calls = append(tool.View.Calls, &facts.Call{Tool: tool, Arguments: arguments, Result: result, Source: record.FromSample})
		} else if tool.Unanswered != nil && !errors.Is(err, sample.ErrNoSchema) {
			tool.Unanswered.Reason = "no sample could be made, since " + err.Error() + "; and " + tool.Unanswered.Reason
		}
	}
}
