// Package report holds the outcome of a lint run, and writes it for people, for
// programs, and for code hosts.
package report

import (
	"encoding/json"
	"io"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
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

	// Hosts names the profiles that the run was for.
	Hosts []string `json:"-"`
	// Project is the project file, if there was one.
	Project string `json:"-"`
}

// Checked is one tool with its view, or one view that no tool renders.
type Checked struct {
	Tool     string `json:"tool,omitempty"`
	Resource string `json:"resource,omitempty"`
	// File names a view that is no resource.
	File string `json:"file,omitempty"`
	// Called tells that the tool was called and gave a good result.
	Called bool `json:"called"`
	// Rendered tells that the view ran in a browser.
	Rendered bool `json:"rendered"`
}

// Passed reports whether the app has no error. If strict, it must also have no
// warning, and no UI tool that could not be called.
func (r *Report) Passed(strict bool) bool {
	if strict && (r.count(diag.Warning) > 0 || r.uncalled() > 0) {
		return false
	}
	return r.count(diag.Error) == 0
}

func (r *Report) count(severity diag.Severity) int {
	return countFunc(r.Findings, func(d diag.Diagnostic) bool { return d.Severity == severity })
}

func (r *Report) uncalled() int {
	return countFunc(r.Checked, func(c Checked) bool { return c.Tool != "" && !c.Called })
}

func countFunc[T any](items []T, counts func(T) bool) int {
	n := 0
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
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
		{"sarif", writeSARIF},
		{"github", writeGitHub},
	}
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// A gap is one reason for which checks were skipped.
type gap struct {
	diag.Obstacle
	tool   string
	checks []string
}

// gaps groups the skipped checks by tool and reason, in the order they first appear.
func (r *Report) gaps() []*gap {
	var gaps []*gap
	index := map[[2]string]*gap{}
	for _, skip := range r.Skipped {
		key := [2]string{skip.Tool, skip.Reason}
		if index[key] == nil {
			index[key] = &gap{Obstacle: skip.Obstacle, tool: skip.Tool}
			gaps = append(gaps, index[key])
		}
		if g := index[key]; !slices.Contains(g.checks, skip.Check) {
			g.checks = append(g.checks, skip.Check)
		}
	}
	return gaps
}
