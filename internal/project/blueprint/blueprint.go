// Package blueprint composes a project's files, in memory, from the parts in
// package templates.
package blueprint

import (
	"slices"

	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
)

// A Blueprint chooses the parts of a project.
type Blueprint struct {
	Template, Server, UI string
}

// A Menu lists what one field of a Blueprint can be. The first is the default.
type Menu struct {
	Name    string // that of its flag
	Label   string
	Choices []Choice
}

// A Choice is one entry of a Menu.
type Choice struct {
	Name, Summary string
}

// The menus of a Blueprint's fields.
var (
	Templates = Menu{"template", "Template", []Choice{
		{"starter", "a data tool, a render tool and a context update"},
		{"jobs", "a job search with cards, links and a dialog"},
		{"rooms", "a room planner whose clicks call the server"},
	}}
	Servers = Menu{"server", "Server language", []Choice{
		{"go", "builds to one binary"},
		{"node", "TypeScript on Node 20 or later"},
		{"python", "Python 3.11 or later"},
	}}
	UIs = Menu{"ui", "View", []Choice{
		{"vanilla", "plain TypeScript that needs no npm"},
		{"react", "React with the official SDK"},
	}}
)

// Names returns the names of the choices.
func (m Menu) Names() []string {
	var names []string
	for _, choice := range m.Choices {
		names = append(names, choice.Name)
	}
	return names
}

// Pick returns name if it is on the menu, and the default if it is empty.
func (m Menu) Pick(name string) (string, error) {
	names := m.Names()
	switch {
	case name == "":
		return names[0], nil
	case slices.Contains(names, name):
		return name, nil
	}
	return "", diag.Errorf("unknown %s %q", m.Name, name).WithHelp("%s", suggest.Help(name, names))
}

// New checks a choice of parts, and takes the default for any that is empty.
func New(template, server, ui string) (b Blueprint, err error) {
	if b.Template, err = Templates.Pick(template); err != nil {
		return b, err
	}
	if b.Server, err = Servers.Pick(server); err != nil {
		return b, err
	}
	b.UI, err = UIs.Pick(ui)
	return b, err
}

// NPM reports whether the project has a package.json.
func (b Blueprint) NPM() bool { return b.Server == "node" || b.UI == "react" }
