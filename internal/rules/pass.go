package rules

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"mcpapp/internal/csp"
	"mcpapp/internal/diag"
	"mcpapp/internal/facts"
	"mcpapp/internal/hosts"
	"mcpapp/internal/markup"
	"mcpapp/internal/protocol"
)

// A Pass is one rule's turn at an app.
type Pass struct {
	App *facts.App
	// Hosts are the profiles that the run is for. There is at least one.
	Hosts []*hosts.Profile

	rule        *Rule
	judgingRuns bool
	findings    []*entry
	byCause     map[cause]*entry
	skipped     []facts.Skip
	said        map[[2]string]bool // the tool and reason of each skip
	*shared
}

// shared is what the passes of one check have in common.
type shared struct {
	policies map[mount]csp.Policy
	// keys holds the Key of each finding about a view, by rule.
	keys map[*Rule]map[*facts.View][]string
}

// A mount is a view in a host.
type mount struct {
	host *hosts.Profile
	view *facts.View
}

// A Finding is one fault, as a rule reports it.
type Finding struct {
	// Message gives the cause, and Help the way out.
	Message, Help string
	// Severity is set only where it differs from the rule's.
	Severity diag.Severity

	// Tool and View are what it is about. Either may be left out.
	Tool string
	View *facts.View
	// Span is the part of the view's HTML at fault, if one is.
	Span markup.Span
	// Hosts are those it holds for. None means all.
	Hosts []*hosts.Profile

	// Key tells the causes within a view, or else within a tool, apart. Findings with
	// one cause are merged, so a rule may report the same fault from the page, from
	// each run and for each host. It defaults to Message.
	Key string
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

// Report records a finding. Of those with one cause, the first of the most severe
// gives the words, the first with a span gives the place, and all give hosts.
func (p *Pass) Report(f Finding) {
	f.Severity = cmp.Or(f.Severity, p.rule.Severity)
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
		p.keys[p.rule][f.View] = append(p.keys[p.rule][f.View], c.key)
	}
	e.merge(f)
	// A run may see a load at its call, where the page has it at its URL.
	if f.Span != (markup.Span{}) && (!p.judgingRuns || len(e.spans) == 0) {
		e.spans = append(e.spans, f.Span)
	}
}

// reported tells whether an earlier rule has a finding about a view whose Key starts so.
func (p *Pass) reported(rule *Rule, view *facts.View, keyPrefix string) bool {
	return slices.ContainsFunc(p.keys[rule][view], func(key string) bool { return strings.HasPrefix(key, keyPrefix) })
}

// Skip records that the rule could not be checked, for one tool or with "" for any.
func (p *Pass) Skip(tool string, why facts.Obstacle) {
	if key := [2]string{tool, why.Reason}; !p.said[key] {
		p.said[key] = true
		p.skipped = append(p.skipped, facts.Skip{Check: p.rule.Name, Tool: tool, Obstacle: why})
	}
}

func (f *Finding) merge(other Finding) {
	if rank(other.Severity) > rank(f.Severity) {
		f.Severity, f.Message, f.Help = other.Severity, other.Message, other.Help
	}
	f.Tool = cmp.Or(f.Tool, other.Tool)
	for _, host := range other.Hosts {
		if !slices.Contains(f.Hosts, host) {
			f.Hosts = append(slices.Clip(f.Hosts), host)
		}
	}
}

func rank(severity diag.Severity) int {
	return slices.Index([]diag.Severity{diag.Note, diag.Warning, diag.Error}, severity)
}

// hostsWhere returns the chosen hosts of which something is true.
func (p *Pass) hostsWhere(holds func(*hosts.Profile) bool) []*hosts.Profile {
	return slices.DeleteFunc(slices.Clone(p.Hosts), func(host *hosts.Profile) bool { return !holds(host) })
}

// policy returns the CSP that a host puts on a view.
func (p *Pass) policy(host *hosts.Profile, view *facts.View) csp.Policy {
	m := mount{host, view}
	if p.policies[m] == nil {
		p.policies[m] = host.Policy(view.UI.CSP)
	}
	return p.policies[m]
}

// diagnostic returns f as the report has it, at a span that may be zero.
func (p *Pass) diagnostic(f *Finding, span markup.Span) diag.Diagnostic {
	d := diag.Diagnostic{Rule: p.rule.Name, Severity: f.Severity, Message: f.Message, Help: f.Help, Tool: f.Tool}
	if len(f.Hosts) < len(p.Hosts) {
		d.Hosts = hosts.Names(p.hostsWhere(func(host *hosts.Profile) bool { return slices.Contains(f.Hosts, host) }))
	}
	if f.View == nil {
		return d
	}
	d.Resource = f.View.URI
	if span != (markup.Span{}) {
		d.Place = f.View.Source.Locate(span.Start, span.End)
	} else if f.View.Resource == nil {
		d.File = f.View.File
	}
	return d
}

// served yields each view that the server gave content for, with that content.
func served(app *facts.App) iter.Seq2[*facts.View, *protocol.Resource] {
	return func(yield func(*facts.View, *protocol.Resource) bool) {
		for _, view := range app.Views {
			if view.Resource != nil && view.Resource.Content != nil && !yield(view, view.Resource.Content) {
				return
			}
		}
	}
}
