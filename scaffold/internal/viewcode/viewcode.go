// Package viewcode writes the source of a view that shows one tool's data.
package viewcode

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"
	"text/template"

	"mcpapp/scaffold/internal/shape"
	"mcpapp/templates"
)

// SharedFolder lies beside the views' folders, and holds what they all import.
const SharedFolder = "shared"

// A View says which source to write.
type View struct {
	Name string // that of its folder, which needs no escaping
	UI   string // "vanilla" or "react"
	Data
}

var sources = template.Must(template.New("").Funcs(template.FuncMap{"quote": shape.Quote}).ParseFS(templates.FS, "add/source/*.tmpl"))

// Files returns a view's own files, and those that it shares with others. Their
// paths start from the folder that holds all the views.
func (v View) Files() (own, shared map[string][]byte, err error) {
	own, shared = map[string][]byte{v.Name + "/" + TypesFile: v.Types(v.Name)}, map[string][]byte{}
	for _, layer := range []string{"base/common", "base/" + v.UI, "add/common", "add/" + v.UI} {
		files, err := fs.Glob(templates.FS, layer+"/ui/*")
		if err != nil {
			return nil, nil, err
		}
		for _, file := range files {
			into, folder := shared, SharedFolder
			if path.Ext(file) == ".html" {
				into, folder = own, v.Name
			}
			if into[folder+"/"+path.Base(file)], err = templates.FS.ReadFile(file); err != nil {
				return nil, nil, err
			}
		}
	}

	names := []string{v.Main(), v.Name + "/style.css", "tsconfig.json"}
	if v.UI == "react" {
		names = append(names, "package.json", ".gitignore")
	}
	p := page{v, layOut(labelOf(v.Name), v.Shape)}
	for _, name := range names {
		var text bytes.Buffer
		if err := sources.ExecuteTemplate(&text, path.Base(name)+".tmpl", p); err != nil {
			return nil, nil, err
		}
		if path.Dir(name) == v.Name {
			own[name] = text.Bytes()
		} else {
			shared[name] = text.Bytes()
		}
	}
	return own, shared, nil
}

// Main returns the path of the file that draws the view.
func (v View) Main() string {
	if v.UI == "react" {
		return v.Name + "/main.tsx"
	}
	return v.Name + "/main.ts"
}

// A page is what the templates can refer to.
type page struct {
	View
	Sections []section
}

// ReadImports lists what the page needs of read.ts.
func (p page) ReadImports() string {
	var names []string
	if p.Reader != "dataOf" {
		names = append(names, p.Reader)
	}
	if namesInferredFields(p.Shape) {
		names = append(names, "otherThan")
	}
	return strings.Join(names, ", ")
}

// Components lists the React components that the page needs.
func (p page) Components() string {
	names := []string{"Page"}
	for _, s := range p.Sections {
		names = append(names, s.Component())
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

// Component names the React component that shows the section.
func (s section) Component() string {
	switch {
	case s.Fields != nil:
		return "Fields"
	case s.Columns != nil:
		return "Table"
	}
	return "Data"
}

// Attribute returns the section's title as the value of a JSX attribute, in which a string has no escapes.
func (s section) Attribute() string {
	quoted := shape.Quote(s.Title)
	if strings.ContainsAny(quoted, `\&`) {
		return "{" + quoted + "}"
	}
	return quoted
}
