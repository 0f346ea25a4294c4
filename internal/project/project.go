// Package project says what a command works on: views, a server, and scenarios.
//
// It reads mcpapp.json, and turns the other forms of a target (HTML files, a URL,
// a command) into the same shape, so that no command needs the file.
package project

import (
	"cmp"

	"mcpapp/internal/diag"
)

// FileName is the name of the project file.
const FileName = "mcpapp.json"

// A Project is the content of a project file, with every path made absolute.
type Project struct {
	// File is the project file, or "" if the target was given on the command line.
	File string `json:"-"`
	// Dir is the file's folder, or else the working directory.
	Dir string `json:"-"`

	Views     []View     `json:"views"`
	Bundle    Bundle     `json:"bundle"`
	Build     *Build     `json:"build"`
	Server    *Server    `json:"server"`
	Scenarios []Scenario `json:"scenarios"`
	Lint      Lint       `json:"lint"`

	document *document
}

// A View is one HTML page of the app.
type View struct {
	// Entry is the source to bundle. Without it, Out is taken as it is.
	Entry string `json:"entry"`
	// Out is the finished file. It defaults to the entry's name under dist.
	Out string `json:"out"`
	// URI, if set, is the resource under which the server offers the view.
	URI string `json:"uri"`
}

// Bundle holds the bundler's settings.
type Bundle struct {
	Root   string            `json:"root"` // empty unless the file sets it
	Define map[string]string `json:"define"`
	// Alias maps an import prefix to a package name or an absolute path.
	Alias        map[string]string `json:"alias"`
	AllowOrigins []string          `json:"allowOrigins"`
}

// Build is a command that makes the views in place of the bundler.
type Build struct {
	Command []string `json:"command"`
	Watch   []string `json:"watch"` // globs, relative to the project's Dir
}

// Lint holds the linter's settings.
type Lint struct {
	Hosts      []string          `json:"hosts"`
	AllowCalls []string          `json:"allowCalls"`
	Rules      map[string]string `json:"rules"` // a severity, or "off"
	Ignore     []Ignore          `json:"ignore"`
}

// An Ignore silences the findings of a rule that match all its other fields.
type Ignore struct {
	Rule     string `json:"rule"`
	Tool     string `json:"tool"`
	Resource string `json:"resource"`
	File     string `json:"file"`
	Reason   string `json:"reason"`
}

// Place returns where the file has the value at a path of keys and indexes, such
// as ("lint", "ignore", 0, "rule"), so that a fault found later can point at it.
// It is the zero Place for a project without a file.
func (p *Project) Place(path ...any) diag.Place {
	if p.document == nil {
		return diag.Place{}
	}
	return p.document.place(path...)
}

// File returns the view's entry, or else its finished file, as messages show it.
func (v View) File() string { return diag.DisplayPath(cmp.Or(v.Entry, v.Out)) }

// Name returns the view's URI, or else its file.
func (v View) Name() string { return cmp.Or(v.URI, v.File()) }
