package project

// This file adds a view, and all that goes with it, to a project file.

import (
	"os"
	"path/filepath"

	"mcpapp/internal/diag"
)

// Here returns the project in the working directory. If there is none, it returns an empty one, whose file is yet to be written.
func Here() (p *Project, exists bool, err error) {
	if file, ok := fileIn("."); ok {
		p, err = Load(file)
		return p, true, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, false, err
	}
	file := filepath.Join(dir, FileName)
	doc, err := parseDocument(diag.DisplayPath(file), "{\n  \"version\": 1\n}\n")
	if err != nil {
		return nil, false, err
	}
	p, err = projectIn(doc, file)
	return p, false, err
}

// An Addition is a new view, with what lint and preview need to show it. Its paths are as the file is to spell them.
type Addition struct {
	View View
	// Command or URL becomes the project's server, if it has none.
	Command []string
	URL     string
	// Watch holds globs to add to those of the server.
	Watch    []string
	Scenario Scenario
}

// With returns the project as it will be once it is saved with an addition. The
// rest of its file keeps its comments, layout and line endings.
func (p *Project) With(a Addition) (_ *Project, err error) {
	// Each edit is made in the text that the last one gave.
	edit := func(value any, depth int, place func(d *document, item string) string) {
		if err != nil {
			return
		}
		var item string
		if item, err = p.document.spell(value, depth); err == nil {
			p, err = p.reread(place(p.document, item))
		}
	}
	if p.Server == nil {
		edit(address{a.Command, a.URL}, 1, func(d *document, item string) string { return d.withItem(&d.root, `"server": `+item, 1) })
	}
	for _, glob := range a.Watch {
		edit(glob, 3, (*document).withWatch)
	}
	edit(a.View, 2, func(d *document, item string) string { return d.withEntry("views", item) })
	edit(a.Scenario, 2, func(d *document, item string) string { return d.withEntry("scenarios", item) })
	return p, err
}

// An address is the part of a server that a command line gives, and that holds no secret.
type address struct {
	Command []string `json:"command,omitempty"`
	URL     string   `json:"url,omitempty"`
}

// spell writes a value on one line, or on several if it is long.
func (d *document) spell(value any, depth int) (string, error) {
	root, err := compact(value)
	if err != nil {
		return "", err
	}
	loosen(&root)
	d.wrap(&root, depth)
	return root.String(), nil
}

func (d *document) withWatch(glob string) string {
	if list := d.root.Find("/server/watch"); list != nil {
		return d.withShortItem(list, glob, 3)
	}
	return d.withShortItem(d.root.Find("/server"), `"watch": [`+glob+"]", 2)
}
