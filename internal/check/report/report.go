// Package report holds the outcome of a lint run, and writes it for people, for
// programs, and for code hosts.
package report

import (
	"encoding/json"
	"io"

	"mcpapp/internal/check/directory"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gallery"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/sys/term"
)

// Version is that of the report's JSON form.
const Version = 1

// A Report is what a run found, what it covered, and what it could not check.
// Its JSON form is what `mcpapp lint --format json` prints.
type Report struct {
	Version  int               `json:"version"`
	Findings []diag.Diagnostic `json:"findings"`
	Checked  []Checked         `json:"checked"`
	Skipped  []facts.Skip      `json:"skipped"`
	// Manual lists the conditions of the chosen directory that a person must check.
	Manual []directory.Condition `json:"manual,omitempty"`

	// Hosts names the profiles that the run was for.
	Hosts []string `json:"-"`
	// Rules names those that it applied or skipped.
	Rules []string `json:"-"`
	// Gallery is what the HTML form shows of the views, if that was asked for.
	Gallery gallery.Gallery `json:"-"`
	// Project is the project file, if there was one.
	Project string `json:"-"`
	// NoView is set if the server has no view to check, and MustShow unless the browser was declined.
	NoView   bool `json:"-"`
	MustShow bool `json:"-"`
}

// Checked is one tool with its view, or one view that no tool renders. Each scenario has its own.
type Checked struct {
	Tool     string `json:"tool,omitempty"`
	Resource string `json:"resource,omitempty"`
	// File names a view that is no resource.
	File     string `json:"file,omitempty"`
	Scenario string `json:"scenario,omitempty"`
	// Called tells that the tool was called and gave a good result.
	Called bool `json:"called"`
	// Rendered tells that the view ran in a browser, and Started that it got through its handshake there.
	Rendered bool `json:"rendered"`
	Started  bool `json:"-"`
	// Shown tells that the view was given a result, and drew it.
	Shown bool `json:"shown"`
	// Data says where the result for the view came from, if there was one.
	Data record.Source `json:"data,omitempty"`
}

// Passed reports whether the app has no error. If strict, it must also have a view, no warning,
// no UI tool that gave no result, and no view that was meant to be shown and was not.
func (r *Report) Passed(strict bool) bool {
	if strict && (r.NoView || r.count(diag.Warning) > 0 || r.uncalled() > 0 || r.MustShow && r.unshown() > 0) {
		return false
	}
	return r.count(diag.Error) == 0
}

func (r *Report) count(severity diag.Severity) int {
	n := 0
	for _, d := range r.Findings {
		if d.Severity == severity {
			n++
		}
	}
	return n
}

func (r *Report) uncalled() int {
	tools := map[string]bool{}
	for _, c := range r.Checked {
		if c.Tool != "" && !c.Called {
			tools[c.Tool] = true
		}
	}
	return len(tools)
}

// Options adjust how a report is written.
type Options struct {
	Strict bool
	// Root is the folder that a code host takes paths from. Empty means the working directory.
	Root string
}

// A Format is one way of writing a report.
type Format struct {
	Name  string
	Write func(*term.Stream, *Report, Options) error
}

// Formats returns every format, the default first.
func Formats() []Format {
	return []Format{
		{"text", writeText},
		{"json", func(out *term.Stream, r *Report, _ Options) error { return writeJSON(out, r) }},
		{"sarif", func(out *term.Stream, r *Report, options Options) error { return writeSARIF(out, r, options) }},
		{"github", writeGitHub},
	}
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
