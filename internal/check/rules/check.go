package rules

import (
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

// A Verdict is what the rules made of an app. Neither list is nil.
type Verdict struct {
	Findings []diag.Diagnostic
	Skipped  []facts.Skip
}

// Check runs every rule that is not turned off. The same facts give the same verdict, in the same order.
func Check(app *facts.App, settings Settings) Verdict {
	return check(app, settings, settings.Enabled())
}

func check(app *facts.App, settings Settings, rules []*Rule) Verdict {
	v := Verdict{Findings: []diag.Diagnostic{}, Skipped: []facts.Skip{}}
	silenced, common := comments{}, newShared(app, settings)
	isShown := func(d diag.Diagnostic, view *facts.View) bool {
		return !settings.ignores(d, view) && !silenced.silence(d, view)
	}
	for _, rule := range rules {
		p := common.passOf(rule)
		var found []diag.Diagnostic
		for _, e := range p.findings {
			if d, ok := p.firstShown(e, isShown); ok {
				found = append(found, d)
			}
		}
		for _, m := range buildFindings(app, rule, found) {
			if isShown(m.Diagnostic, m.View) && !slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.String() == m.String() }) {
				found = append(found, m.Diagnostic)
			}
		}
		for _, d := range found {
			v.Findings = append(v.Findings, settings.regrade(d))
		}
		v.Skipped = append(v.Skipped, p.skipped...)
	}
	common.maskSecrets(&v)
	diag.Sort(v.Findings)
	return v
}

// firstShown returns an entry at the first of its places that the author has not silenced.
func (p *Pass) firstShown(e *entry, isShown func(diag.Diagnostic, *facts.View) bool) (d diag.Diagnostic, ok bool) {
	spans := e.spans
	if len(spans) == 0 {
		spans = []markup.Span{{}}
	}
	for _, span := range spans {
		if d = p.diagnostic(&e.Finding, span); isShown(d, e.View) {
			return d, true
		}
	}
	return d, false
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
	for _, view := range p.App.Views {
		if p.rule.CheckRuns != nil && len(view.Runs) > 0 {
			p.rule.CheckRuns(p, view)
		}
	}
	p.skipWhatIsMissing()
}
