package rules

import (
	"cmp"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
)

var build = &Rule{
	Name:     "build",
	Severity: diag.Warning,
	Summary:  "the bundler warns of a view's source, and no other rule covers that",
	Why: `Lint builds a project's views as ` + "`mcpapp bundle`" + ` does, and reports the same warnings. One about a
load comes under the rule for that load. The rest, such as a key that an object has twice, come under this one.
Whether a host blocks a feature is left to blocked-feature, which knows the chosen hosts.`,
	Bad:  Example{Source: `<script type="module">console.log({ unit: "°C", unit: "°F" });</script>`},
	Good: Example{Source: `<script type="module">console.log({ unit: "°C" });</script>`},
}

// buildFindings returns the bundler's messages that come under a rule, but for those on a line where it has a finding.
func buildFindings(app *facts.App, rule *Rule, own []diag.Diagnostic) []facts.BuildMessage {
	if rule == blockedFeature { // the bundler knows neither the chosen hosts nor whether the view has a fallback
		return nil
	}
	var messages []facts.BuildMessage
	for _, m := range app.Build {
		if !slices.Contains(Names(), m.Rule) {
			m.Rule = build.Name
		}
		m.Help = cmp.Or(m.Help, "correct the source, or silence this with a mcpapp-ignore comment")
		onSameLine := func(d diag.Diagnostic) bool { return d.File == m.File && d.Line == m.Line }
		if m.Rule == rule.Name && !slices.ContainsFunc(own, onSameLine) {
			messages = append(messages, m)
		}
	}
	return messages
}
