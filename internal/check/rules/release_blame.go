package rules

// This file tells the faults that a release gives an old view from those that the view had already.

import (
	"bytes"
	"encoding/json"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/schema"
)

// failureWithRelease returns the worst failure of an old view that the new server can be blamed for, or nil.
func failureWithRelease(p *Pass, view *facts.OldView) (worst *entry) {
	if view.Before == nil {
		return nil
	}
	now := newShared(&facts.App{Server: p.App.Server, Tools: p.App.Tools, Views: []*facts.View{view.View}}, p.settings)
	before := newShared(view.Before, p.settings)
	for _, skip := range now.passOf(viewError).skipped {
		skip.Reason, skip.Flags = "in the old release, "+skip.Reason, nil // no flag lets an old view write
		p.Skip(skip.Tool, skip.Obstacle)
	}
	for _, rule := range []*Rule{viewError, brokenText} {
		for _, e := range now.passOf(rule).findings {
			same := func(other *entry) bool { return other.Key == e.Key }
			switch {
			case e.seen.run == nil, slices.ContainsFunc(before.passOf(rule).findings, same), asBefore(p.App.Release, view, e.seen):
			// With no sign of a change in the results, a fault that the new view has too is only that view's.
			case len(view.Losses) == 0 && slices.ContainsFunc(p.passOf(rule).findings, same):
			case worst == nil || rank(e.Severity) > rank(worst.Severity):
				worst = e
			}
		}
	}
	return worst
}

// asBefore reports whether the old server could have sent all that a view was given up to a step.
func asBefore(old *facts.Release, view *facts.OldView, m runStep) bool {
	fits := func(tool string, answer json.RawMessage) bool {
		result, _ := protocol.ParseResult(answer) // what is no result has no data, and so does not fit
		was := old.Tool(tool)
		if was == nil || slices.ContainsFunc(view.Losses, func(l facts.Loss) bool { return l.Tool == tool }) {
			return false
		}
		output, err := schema.Compile(was.OutputSchema)
		// A schema that names no property promises nothing.
		return err == nil && bytes.Contains(was.OutputSchema, []byte(`"properties"`)) && output.Admits(result.StructuredContent)
	}
	if m.run.Result != nil && !fits(m.run.Tool, m.run.Result) {
		return false
	}
	return !slices.ContainsFunc(m.run.Steps[:m.index+1], func(step record.Step) bool {
		return slices.ContainsFunc(step.Exchanges, func(e record.Exchange) bool {
			return e.Method == "tools/call" && !fits(e.Name, e.Answer) || e.Method == "resources/read" && e.Answer == nil
		})
	})
}
