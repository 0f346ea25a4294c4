// Package sdk finds a server's source, and from it tells where a built view must lie
// to be shipped, which files to watch, and which lines register the view.
//
// It goes by patterns in the text, and what it gives is only advice: it changes no file.
package sdk

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"mcpapp/internal/mcp/protocol"
)

// mimeType marks a resource as a view.
const mimeType = "text/html;profile=mcp-app"

// A Request is a view that is to be joined to a server. All paths here have
// forward slashes, and start from Dir.
type Request struct {
	Dir     string   // the project's folder, as the system spells it
	Command []string // nil if the server is reached by URL
	WorkDir string   // where Command runs, as the system spells it
	Tool    protocol.Tool

	Name, URI string // the view's, which need no escaping
	// Folder holds the views' source, and Fallback is the view's built file if no package is found to ship it.
	Folder, Fallback string
}

// Advice is how to join a view to a server.
type Advice struct {
	// SDK names the one that the snippets are for. It is "" if they only say what to declare.
	SDK      string
	Out      string
	Watch    []string
	Snippets []Snippet
	Notes    []string
}

// A Snippet is some lines to paste.
type Snippet struct {
	File  string // "" if it is not known
	Place string // where in the file
	Code  string
}

// Advise reads the project's source. Whatever it cannot read or recognise leaves the advice more general.
func Advise(ctx context.Context, r Request) Advice {
	s := find(ctx, r)
	a := Advice{Out: r.Fallback}
	switch s.language {
	case python:
		s.advisePython(&a)
	case javaScript:
		s.adviseNode(&a)
	case golang:
		s.adviseGo(&a)
	}
	if a.SDK == "" {
		a.Snippets = slices.Concat(r.declarations(a.Out), a.Snippets)
	}
	a.Snippets = append(a.Snippets, s.keepFromCompiler()...)
	if r.Command == nil {
		a.Notes = append(a.Notes, "Restart the server once the lines below are in it.")
		return a
	}
	if a.Watch = s.watched(); s.runsOutput() || s.language == golang && r.language() == nil {
		a.Notes = append(a.Notes, "The command seems to run compiled code, so build the server again once the lines below are in it.")
	}
	return a
}

// declarations says what any server has to send.
func (r Request) declarations(out string) []Snippet {
	resource := `{ "uri": "` + r.URI + `", "mimeType": "` + mimeType + `", `
	return append([]Snippet{
		{Place: "in the answer to resources/list", Code: resource + `"name": "` + r.Name + `" }`},
		{Place: `in the "contents" of the answer to resources/read, with the text of ` + out, Code: resource + `"text": "<!doctype html>..." }`},
	}, r.onTool("", "in the declaration of", `"_meta": { "ui": { "resourceUri": "`+r.URI+`" } }`, `"annotations": { "readOnlyHint": true }`)...)
}

// onTool returns the snippet that links the tool to the view. For a tool that does not
// say whether it writes, the one that marks it read-only follows.
func (r Request) onTool(file, place, link, readOnly string) []Snippet {
	place += " " + r.Tool.Name
	// FastMCP adds a key of its own, and merges the others itself.
	if len(r.Tool.Meta) > 0 && !r.isFastMCP() && !r.isFastMCP2() {
		place += " (merge it with the metadata that is there)"
	}
	snippets := []Snippet{{file, place, link}}
	if r.Tool.Annotations.Value("readOnlyHint") == nil && !r.Tool.Destroys() {
		place := "beside that, but only if the tool changes nothing, so that lint may call it"
		if r.Tool.Annotations != nil {
			place += " (keep its other annotations)"
		}
		snippets = append(snippets, Snippet{Place: place, Code: readOnly})
	}
	return snippets
}

const belowImports = "below the imports"

func belowStatement(variable string) string { return "below the statement that makes " + variable }

// builtIn returns the view's file in a folder of the server's.
func (r Request) builtIn(folder string) string { return path.Join(folder, "views", r.Name+".html") }

// relative returns the path that leads from a folder to a file.
func relative(folder, file string) string {
	rel, _ := filepath.Rel(folder, file) // both start from one folder
	return filepath.ToSlash(rel)
}
