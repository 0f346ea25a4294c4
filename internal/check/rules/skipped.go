package rules

import (
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

// Skip records that the rule could not be checked, for one tool or with "" for any.
func (p *Pass) Skip(tool string, why diag.Obstacle) {
	if key := [2]string{tool, why.Reason}; !p.said[key] {
		p.said[key] = true
		p.skipped = append(p.skipped, facts.Skip{Check: p.rule.Name, Tool: tool, Obstacle: why})
	}
}

// skipWhatIsMissing lists the rule as skipped wherever the run lacked what it needs.
func (p *Pass) skipWhatIsMissing() {
	for _, gap := range p.App.Gaps {
		if slices.Contains(p.rule.Wants, gap.Fact) {
			p.Skip(gap.Tool, gap.Obstacle)
		}
	}
	switch {
	case p.App.Server == nil && p.rule.Needs != 0 && !p.rule.OnlyInBrowser():
		p.Skip("", diag.Obstacle{Reason: "there is no server to ask"})
	case p.App.NoBrowser != nil && p.rule.OnlyInBrowser():
		p.Skip("", *p.App.NoBrowser)
	case p.App.NoBrowser != nil && p.rule.CheckRuns != nil:
		p.Skip("", diag.Obstacle{Reason: p.App.NoBrowser.Reason + ": only what a page writes out was judged", Help: p.App.NoBrowser.Help})
	case p.rule.Needs == NeedsResult, p.rule.Needs == NeedsRealResult:
		p.skipUnanswered(p.rule.OnlyInBrowser())
	}
	for _, view := range p.App.Views {
		if view.Page == nil && (p.rule.CheckPage != nil || p.rule.CheckRuns != nil && p.App.NoBrowser == nil) {
			p.Skip("", diag.Obstacle{Reason: "a view could not be read: " + shorten(view.Name())})
		}
	}
}

func (p *Pass) skipUnanswered(cannedWillDo bool) {
	for _, view := range p.App.Views {
		if len(view.Tools) == 0 && cannedWillDo && !slices.ContainsFunc(view.Calls, (*facts.Call).Good) {
			p.Skip("", diag.Obstacle{Reason: "no tool or scenario gives a view a result: " + shorten(view.Name())})
		}
		for _, tool := range view.Tools {
			standsIn := func(call *facts.Call) bool {
				return cannedWillDo && call.Tool == tool && call.Good() && (call.Source != record.FromSample || p.rule.Needs == NeedsResult)
			}
			if tool.Unanswered != nil && !slices.ContainsFunc(view.Calls, standsIn) {
				p.Skip(tool.Name, *tool.Unanswered)
			}
		}
	}
}
