package rules

import (
	"cmp"
	"path/filepath"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/web/markup"
)

// A Finding is one fault, as a rule reports it.
type Finding struct {
	// Message gives the cause, and Help the way out.
	Message, Help string
	// Severity is set only where it differs from the rule's.
	Severity diag.Severity

	// Tool and View are what it is about. Either may be left out.
	Tool string
	View *facts.View
	// Resource is the URI of a view that it is about, if that was not read.
	Resource string
	// Scenario names the one whose result has the fault, if that needed no browser.
	Scenario string
	// Span is the part of the view's HTML at fault, if one is.
	Span markup.Span
	// Hosts are those it holds for. None means all.
	Hosts []*profile.Host
	// Screenshot is the picture of one that is not reported at a step, and
	// Comparison names those of before, after and the difference.
	Screenshot string
	Comparison []string

	// Key tells the causes within a view, or else within a tool, apart. Findings with
	// one cause are merged, so a rule may report the same fault from the page, from
	// each run and for each host. It defaults to Message.
	Key string

	// seen is the step of a run that showed the fault. It is the zero runStep for one that needed no browser.
	seen runStep
	// variation is set where it is not that of the step's run.
	variation record.Variation
	// place and steps are set for a fault in a scenario: where that is written, and its steps up to there.
	place diag.Place
	steps []action.Step
	// isFact keeps it an error whatever the data.
	isFact bool
}

// An entry is all that was reported with one cause.
type entry struct {
	Finding
	// spans are the places that have the cause. The first that no comment silences is shown.
	spans []markup.Span
}

type cause struct {
	view      *facts.View
	tool, key string
}

// ReportAt records a finding that a step of a run showed.
func (p *Pass) ReportAt(m runStep, f Finding) {
	f.seen = m
	p.Report(f)
}

// Report records a finding. Of those with one cause, the plainest of the most severe gives the words,
// the first with a span gives the place, and all give hosts. Made-up data gives no error.
func (p *Pass) Report(f Finding) {
	if f.Severity = cmp.Or(f.Severity, p.rule.Severity); f.Severity == diag.Error && f.seen.isMadeUp() && !f.isFact {
		f.Severity = diag.Warning
	}
	if len(f.Hosts) == 0 {
		f.Hosts = p.Hosts
	}
	c := cause{view: f.View, key: cmp.Or(f.Key, f.Message)}
	if f.View == nil {
		c.tool = f.Tool
	}
	e := p.byCause[c]
	if e == nil {
		e = &entry{Finding: f}
		p.byCause[c], p.findings = e, append(p.findings, e)
	}
	e.merge(f)
	// A run may see a load at its call, where the page has it at its URL.
	if f.Span != (markup.Span{}) && (f.seen.run == nil || len(e.spans) == 0) {
		e.spans = append(e.spans, f.Span)
	}
}

func (f *Finding) merge(other Finding) {
	isPlainer := other.Severity == f.Severity && f.seen.run != nil && other.seen.isPlainerThan(f.seen)
	if rank(other.Severity) > rank(f.Severity) || isPlainer {
		f.Severity, f.Message, f.Help, f.seen = other.Severity, other.Message, other.Help, other.seen
		f.Tool, f.Scenario = cmp.Or(other.Tool, f.Tool), other.Scenario
	}
	f.Tool, f.Screenshot = cmp.Or(f.Tool, other.Tool), cmp.Or(f.Screenshot, other.Screenshot)
	for _, host := range other.Hosts {
		if !slices.Contains(f.Hosts, host) {
			f.Hosts = append(slices.Clip(f.Hosts), host)
		}
	}
}

func rank(severity diag.Severity) int {
	return slices.Index([]diag.Severity{diag.Note, diag.Warning, diag.Error}, severity)
}

// diagnostic returns f as the report has it, at a span that may be zero.
func (p *Pass) diagnostic(f *Finding, span markup.Span) diag.Diagnostic {
	d := diag.Diagnostic{Rule: p.rule.Name, Severity: f.Severity, Message: f.Message, Help: f.Help, Tool: f.Tool, Resource: f.Resource, Scenario: f.Scenario, Place: f.place}
	d.Screenshot, d.Comparison = filepath.ToSlash(f.Screenshot), f.Comparison
	if f.seen.run != nil {
		addReplay(&d, f)
	}
	if len(f.Hosts) < len(p.Hosts) {
		d.Hosts = profile.Names(p.hostsWhere(func(host *profile.Host) bool { return slices.Contains(f.Hosts, host) }))
	}
	if f.View == nil {
		if tool := p.tools[f.Tool]; tool != nil && tool.View != nil {
			d.Resource, d.Help = tool.View.URI, helpFor(p.rule, tool.View, f.Help)
		}
		return d
	}
	d.Resource, d.Help = f.View.URI, helpFor(p.rule, f.View, f.Help)
	if span != (markup.Span{}) {
		d.Place = f.View.Source.Locate(span.Start, span.End)
		if d.Tool == "" && len(f.View.Tools) == 1 {
			d.Tool = f.View.Tools[0].Name
		}
	} else if f.View.Resource == nil && d.File == "" {
		d.File = f.View.File
	}
	return d
}
