package rules

import (
	"cmp"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/secret"
	"mcpapp/internal/diag"
)

var build = &Rule{
	Name:     "build",
	Severity: diag.Warning,
	Summary:  "a view cannot be built, or the bundler warns of its source and no other rule covers that",
	Why: `Lint builds a project's views as ` + "`mcpapp bundle`" + ` does, and reports the same warnings. One about a
load comes under the rule for that load. The rest, such as a key that an object has twice, come under this one.
Whether a host blocks a feature is left to blocked-feature, which knows the chosen hosts.

A build that fails is an error under this rule. It cannot be silenced, since nothing else is then checked.`,
	Bad:  Example{Source: `<script type="module">console.log({ unit: "°C", unit: "°F" });</script>`},
	Good: Example{Source: `<script type="module">console.log({ unit: "°C" });</script>`},
}

// Unbuilt returns the verdict on an app whose views could not be built, for these reasons.
func Unbuilt(faults []diag.Diagnostic, settings Settings) Verdict {
	v := Verdict{Findings: slices.Clone(faults), Skipped: []facts.Skip{}}
	for i := range v.Findings {
		d := &v.Findings[i]
		d.Rule, d.Help = build.Name, cmp.Or(d.Help, "correct the source")
		secret.Mask{}.Diagnostic(d)
	}
	for _, rule := range settings.Enabled() {
		if rule != build {
			v.Skipped = append(v.Skipped, facts.Skip{Check: rule.Name, Obstacle: diag.Obstacle{Reason: "the views could not be built"}})
		}
	}
	return v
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
