// Package diag describes what is wrong, where, and what to do about it.
//
// One type serves the bundler's messages and lint's findings. Diagnostics are
// plain data: printing them is the business of package term.
package diag

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Severity says how much a diagnostic matters.
type Severity string

// The severities, from most to least serious.
const (
	Error   Severity = "error"   // breaks the app in a host, or stops a build
	Warning Severity = "warning" // harms the app's users
	Note    Severity = "note"    // advice that never fails a run
)

// A Diagnostic is one fault. Its JSON form is a finding of the lint report.
type Diagnostic struct {
	Rule     string   `json:"rule,omitempty"`
	Severity Severity `json:"severity"`
	// Message gives the cause and Help the way out.
	Message string `json:"message"`
	Help    string `json:"help,omitempty"`
	Place
	// Also names the other tools or resources of which the same is true.
	Also []string `json:"also,omitempty"`
	// Tool and Resource name the subject on a live server.
	Tool     string `json:"tool,omitempty"`
	Resource string `json:"resource,omitempty"`
	// Scenario names the scenario whose result it was found with.
	Scenario string `json:"scenario,omitempty"`
	// Hosts names the hosts it holds for, when it does not hold for all.
	Hosts []string `json:"hosts,omitempty"`

	// Steps lead to it in the view, as a scenario spells them, and StepsText says them in words.
	Steps     json.RawMessage `json:"steps,omitempty"`
	StepsText string          `json:"-"`
	// Variation names how the data or the host was varied, and Screenshot the file of its picture.
	Variation  string `json:"variation,omitempty"`
	Screenshot string `json:"screenshot,omitempty"`
	// Comparison names the pictures of a change: before, after and the difference.
	Comparison []string `json:"-"`
}

// Subject says what d is about: its place in a file if it has one, or else its
// tool or resource. It is empty for a diagnostic about the run as a whole.
func (d Diagnostic) Subject() string {
	switch {
	case d.File != "":
		return d.location()
	case d.Tool != "":
		return fmt.Sprintf("tool %q", d.Tool)
	case d.Resource != "":
		return fmt.Sprintf("resource %q", d.Resource)
	}
	return ""
}

// Scope says where else d holds, or where alone. It may be empty.
func (d Diagnostic) Scope() string {
	const most = 4
	var parts []string
	if len(d.Hosts) > 0 {
		parts = append(parts, "in "+strings.Join(d.Hosts, ", "))
	}
	if d.Scenario != "" {
		parts = append(parts, fmt.Sprintf("in the scenario %q", d.Scenario))
	}
	if len(d.Also) > most {
		parts = append(parts, fmt.Sprintf("also for %s and %d more", strings.Join(d.Also[:most-1], ", "), len(d.Also)-most+1))
	} else if len(d.Also) > 0 {
		parts = append(parts, "also for "+strings.Join(d.Also, ", "))
	}
	return strings.Join(parts, "; ")
}

// String returns d on one line, without its excerpt and help.
func (d Diagnostic) String() string {
	if subject := d.Subject(); subject != "" {
		return subject + ": " + d.Message
	}
	return d.Message
}

// Sort orders diagnostics by place, then by subject, so that output is stable.
func Sort(diagnostics []Diagnostic) {
	slices.SortStableFunc(diagnostics, func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(a.File, b.File),
			cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Tool, b.Tool),
			cmp.Compare(a.Resource, b.Resource),
			cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Message, b.Message),
		)
	})
}

// A List is the error of a command that ran and found its input at fault.
type List []Diagnostic

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}
