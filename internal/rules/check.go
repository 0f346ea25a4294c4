package rules

import (
	"slices"

	"mcpapp/internal/csp"
	"mcpapp/internal/diag"
	"mcpapp/internal/facts"
	"mcpapp/internal/markup"
)

// A Verdict is what the rules made of an app. Neither list is nil.
type Verdict struct {
	Findings []diag.Diagnostic
	Skipped  []facts.Skip
}

// Check runs every rule that is not turned off. The same facts give the same verdict, in the same order.
func Check(app *facts.App, settings Settings) Verdict {
	v := Verdict{Findings: []diag.Diagnostic{}, Skipped: []facts.Skip{}}
	silenced := comments{}
	common := &shared{policies: map[mount]csp.Policy{}, keys: map[*Rule]map[*facts.View][]string{}}
	for _, rule := range settings.Enabled() {
		p := &Pass{App: app, Hosts: settings.Hosts(), rule: rule, shared: common}
		common.keys[rule] = map[*facts.View][]string{}
		p.byCause, p.said = map[cause]*entry{}, map[[2]string]bool{}
		p.run()
		for _, e := range p.findings {
			if len(e.spans) == 0 {
				e.spans = []markup.Span{{}}
			}
			for _, span := range e.spans {
				if d := p.diagnostic(&e.Finding, span); !settings.ignores(d, e.View) && !silenced.silence(d, e.View) {
					v.Findings = append(v.Findings, settings.regrade(d))
					break
				}
			}
		}
		p.skipWhatIsMissing()
		v.Skipped = append(v.Skipped, p.skipped...)
	}
	diag.Sort(v.Findings)
	return v
}

func (p *Pass) run() {
	if p.rule.Check != nil {
		p.rule.Check(p)
	}
	for _, view := range p.App.Views {
		if p.rule.CheckPage != nil && view.Page != nil {
			p.rule.CheckPage(p, view)
		}
	}
	p.judgingRuns = true
	for _, view := range p.App.Views {
		if p.rule.CheckRuns != nil && len(view.Runs) > 0 {
			p.rule.CheckRuns(p, view)
		}
	}
}

// skipWhatIsMissing lists the rule as skipped wherever the run lacked what it needs.
func (p *Pass) skipWhatIsMissing() {
	for _, skip := range p.App.Skipped {
		if skip.Check == p.rule.Name {
			p.Skip(skip.Tool, skip.Obstacle)
		}
	}
	switch {
	case p.App.Server == nil && p.rule.Needs != 0 && !p.rule.OnlyInBrowser():
		p.Skip("", facts.Obstacle{Reason: "there is no server to ask"})
	case p.App.NoBrowser != nil && p.rule.OnlyInBrowser():
		p.Skip("", *p.App.NoBrowser)
	case p.App.NoBrowser != nil && p.rule.CheckRuns != nil:
		p.Skip("", facts.Obstacle{Reason: "without a browser, only what the page writes out was judged"})
	case p.rule.Needs == NeedsResult:
		p.skipUnanswered(p.rule.OnlyInBrowser())
	}
	for _, view := range p.App.Views {
		if view.Page == nil && (p.rule.CheckPage != nil || p.rule.CheckRuns != nil && p.App.NoBrowser == nil) {
			p.Skip("", facts.Obstacle{Reason: shorten(view.Name()) + " could not be read"})
		}
	}
}

func (p *Pass) skipUnanswered(cannedWillDo bool) {
	for _, view := range p.App.Views {
		if len(view.Tools) == 0 && cannedWillDo && !slices.ContainsFunc(view.Calls, (*facts.Call).Good) {
			p.Skip("", facts.Obstacle{Reason: "no tool or scenario gives " + shorten(view.Name()) + " a result"})
		}
		for _, tool := range view.Tools {
			standsIn := func(call *facts.Call) bool { return cannedWillDo && call.Tool == tool && call.Good() }
			if tool.Unanswered != nil && !slices.ContainsFunc(view.Calls, standsIn) {
				p.Skip(tool.Name, *tool.Unanswered)
			}
		}
	}
}
