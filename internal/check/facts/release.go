package facts

import (
	"slices"
	"strings"
)

// A Release is an earlier release of the app, whose views hosts may still have.
type Release struct {
	// Tools are as it declared them, and have no calls.
	Tools []*Tool
	Views []*OldView
}

// Tool returns the release's tool of that name, or nil.
func (r *Release) Tool(name string) *Tool { return (&App{Tools: r.Tools}).Tool(name) }

// An OldView is a view of an earlier release. Its Tools, Calls and Runs are with the new server.
type OldView struct {
	*View
	// Gone says why its URI no longer gives a view, if it does not.
	Gone string
	// Replaced is set if its URI now gives another page.
	Replaced bool
	// Before has the view's runs with the old tools, on samples of their results. It is nil if the view was not run.
	Before   *App
	Losses   []Loss
	Restyles []Restyle
}

// Uses reports whether the view is given a tool's result, or has the tool's name in a string.
func (v *OldView) Uses(tool *Tool) bool { return slices.Contains(v.Tools, tool) || v.Quotes(tool.Name) }

// Quotes reports whether the view's page has a string that is exactly some text.
func (v *OldView) Quotes(text string) bool {
	return slices.ContainsFunc([]string{`"`, `'`, "`"}, func(mark string) bool { return strings.Contains(v.HTML, mark+text+mark) })
}

// A Loss is a field that a tool's results used to have.
type Loss struct {
	Tool string
	// Field is its key, and Path leads to it, as in "jobs[].pay".
	Field, Path string
	// Required is set if the old outputSchema promised it, and Shown if the view's first screen changes when it is put back.
	Required, Shown bool
}

// A Restyle is how a new view looks different from an old one, with one result.
type Restyle struct {
	View        *View // the new one
	Tool, Theme string
	// Share is the part of the pixels that differ, from 0 to 1.
	Share                float64
	OldHeight, NewHeight int
	// Pictures names before, after and the difference, if they were wanted. Saved is set if those are files.
	Pictures []string
	Saved    bool
}
