package report

import (
	"fmt"
	"strings"

	"mcpapp/internal/check/rules"
	"mcpapp/internal/sys/term"
)

// ListRules writes a line for each rule.
func ListRules(out *term.Stream) {
	for _, rule := range rules.All() {
		severity := fmt.Sprintf("%-7s", rule.Severity)
		out.Printf("%s  %s  %s\n", out.Bold(fmt.Sprintf("%-18s", rule.Name)), out.Severe(rule.Severity, severity), rule.Summary)
	}
	out.Printf("\nRun %s for the reasons and an example.\n", out.Accent("mcpapp rules NAME"))
}

// ExplainRule writes one rule's documentation for a terminal.
func ExplainRule(out *term.Stream, rule *rules.Rule) {
	out.Printf("%s (%s)\n\n%s\n\n", out.Bold(rule.Name), out.Severe(rule.Severity, string(rule.Severity)), rule.Sentence())
	for line := range strings.SplitSeq(rule.Why, "\n") {
		out.Println(line)
	}
	out.Printf("\n%s\n", out.Dim(requirement(rule)))
	for _, example := range examplesOf(rule) {
		out.Printf("\n%s\n", out.Bold(example.title+":"))
		for _, part := range example.parts {
			out.Printf("  %s\n", out.Dim(part.caption))
			for line := range strings.Lines(part.code) {
				out.Printf("    %s\n", strings.TrimSuffix(line, "\n"))
			}
		}
	}
}

const referenceIntro = `# Rules

<!-- Generated from internal/check/rules by: go test ./internal/check/report -update -->

Errors break the app in a host. Warnings harm its users. Notes are advice and never fail a run.
[Lint](lint.md) tells how to change a severity or silence a finding.

Each example shows only what differs from a faultless app: the read-only tool ` + "`show_forecast`" + `, whose
view ` + "`ui://forecast/card`" + ` shows its result. In a view's script, ` + "`app`" + ` is the SDK's ` + "`App`" + ` and ` + "`output`" + ` is
a paragraph, in which ` + "`showError`" + ` puts an error's message. Every example is run as a test.

| Rule | Severity | Fires when |
|---|---|---|
`

// Reference returns the documentation of every rule, in Markdown.
func Reference() string {
	var b strings.Builder
	b.WriteString(referenceIntro)
	for _, rule := range rules.All() {
		fmt.Fprintf(&b, "| [`%s`](#%[1]s) | %s | %s |\n", rule.Name, rule.Severity, rule.Summary)
	}
	for _, rule := range rules.All() {
		fmt.Fprintf(&b, "\n## %s\n\n%s Severity: %s. %s\n\n%s\n", rule.Name, rule.Sentence(), rule.Severity, requirement(rule), rule.Why)
		for _, example := range examplesOf(rule) {
			fmt.Fprintf(&b, "\n**%s**\n", example.title)
			for _, part := range example.parts {
				fmt.Fprintf(&b, "\n%s\n", part.caption)
				if part.code != "" {
					fmt.Fprintf(&b, "\n```%s\n%s\n```\n", part.language, part.code)
				}
			}
		}
	}
	return b.String()
}

func requirement(rule *rules.Rule) string {
	switch {
	case rule.OnlyInBrowser(), rule.Bad.Steps != "":
		return "It needs a browser."
	case rule.CheckRuns != nil, rule.Bad.Old != nil:
		return "It needs no browser, but finds more with one."
	}
	return "It needs no browser."
}

type example struct {
	title string
	parts []examplePart
}

type examplePart struct {
	caption, language, code string
}

func examplesOf(rule *rules.Rule) []example {
	return []example{newExample("Bad", rule.Bad), newExample("Good", rule.Good)}
}

func newExample(title string, e rules.Example) example {
	if e.Submit != "" {
		title += ", with --submit " + e.Submit
	}
	if e.Host != "" {
		title += ", with --host " + e.Host
	}
	var parts []examplePart
	for _, part := range []examplePart{
		{"The tool:", "json", e.Tool},
		{"Other tools:", "json", e.Others},
		{"The tool's result:", "json", e.Result},
		{"The resource's content:", "json", e.Resource},
		{"The view:", "html", e.View},
		{"The view's source:", "html", e.Source},
		{"A scenario's steps:", "json", e.Steps},
		{"The authorization server's metadata:", "json", e.Issuer},
		{"The server's stdout:", "text", e.Stdout},
	} {
		if part.code = strings.TrimSpace(part.code); part.code != "" {
			parts = append(parts, part)
		}
	}
	if e.Old != nil {
		if *e.Old == (rules.Example{}) {
			parts = append(parts, examplePart{caption: "The old release is the faultless app."})
		}
		for _, part := range newExample("", *e.Old).parts {
			if part.code != "" {
				parts = append(parts, examplePart{"In the old release, t" + part.caption[1:], part.language, part.code})
			}
		}
	}
	if parts == nil {
		parts = []examplePart{{caption: "The same app without that."}}
	}
	return example{title, parts}
}
