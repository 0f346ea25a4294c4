package project

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
)

// ErrNotFound means that no folder from the working directory up has a project file.
var ErrNotFound = errors.New("there is no " + FileName + " in this folder or any above it")

// Open loads the given project file, or the nearest one if file is "".
func Open(file string) (*Project, error) {
	if file != "" {
		return Load(file)
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	for ; ; dir = filepath.Dir(dir) {
		if file, ok := fileIn(dir); ok {
			return Load(file)
		}
		if dir == filepath.Dir(dir) {
			return nil, diag.Errorf("%w", ErrNotFound).
				WithHelp("name a target (HTML files, a URL, or -- and a server's command), or start a project with `mcpapp init`")
		}
	}
}

// fileIn ignores letter case, so that a project that works on macOS and Windows
// also works in a Linux CI.
func fileIn(dir string) (file string, ok bool) {
	exact := filepath.Join(dir, FileName)
	if _, err := os.Lstat(exact); err == nil {
		return exact, true
	}
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed has no project for us
	i := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), FileName) })
	if i < 0 {
		return "", false
	}
	return filepath.Join(dir, entries[i].Name()), true
}

// Load reads and checks a project file.
func Load(file string) (*Project, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	doc, err := readDocument(file, "--config takes the path of a project file, such as app/"+FileName)
	if err != nil {
		return nil, err
	}
	return projectIn(doc, file)
}

// projectIn checks the document of a project file.
func projectIn(doc *document, file string) (*Project, error) {
	p := &Project{File: file, Dir: filepath.Dir(file), document: doc}
	if err := doc.checkVersion(); err != nil {
		return nil, err
	}
	if err := doc.decode(parsedSchema(), "the file", p); err != nil {
		return nil, err
	}
	for _, check := range []func() error{p.checkViews, p.checkServer, p.checkScenarios, p.checkHosts} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	p.resolvePaths()
	p.exceptOutputs()
	return p, nil
}

func (p *Project) checkViews() error {
	for i, view := range p.Views {
		sameURI := func(other View) bool { return other.URI == view.URI }
		switch place := p.Place("views", i); {
		case p.Build != nil && view.Out == "":
			return diag.Errorf(`a view made by "build" needs an "out"`).At(place).
				WithHelp("name the HTML file that the build command writes")
		case view.Entry == "" && view.Out == "":
			return diag.Errorf(`a view needs an "entry" or an "out"`).At(place).
				WithHelp(`name the HTML file to bundle in "entry", or a finished one in "out"`)
		case view.URI != "" && slices.ContainsFunc(p.Views[:i], sameURI):
			return diag.Errorf("two views have the URI %q", view.URI).At(p.Place("views", i, "uri")).
				WithHelp("give each view the URI under which the server offers it")
		}
	}
	return nil
}

func (p *Project) checkServer() error {
	switch s := p.Server; {
	case s == nil:
	case (s.URL == "") == (s.Command == nil):
		return diag.Errorf(`the server needs either a "command" or a "url"`).At(p.Place("server")).
			WithHelp(`use "command" to start a stdio server, or "url" to reach a running one`)
	case s.Command != nil && len(s.Headers) > 0:
		return diag.Errorf(`a server with a "command" takes no "headers"`).At(p.Place("server", "headers")).
			WithHelp(`give a stdio server its credentials in "env"`)
	case s.Command != nil && s.OAuth != nil:
		return diag.Errorf(`a server with a "command" takes no "oauth"`).At(p.Place("server", "oauth")).
			WithHelp(`give a stdio server its credentials in "env"`)
	case s.OAuth != nil && s.HasAuthorization():
		return diag.Errorf(`the server has both "oauth" and an Authorization header`).At(p.Place("server", "oauth")).
			WithHelp("remove one of the two")
	}
	return nil
}

func (p *Project) checkHosts() error {
	for i, name := range p.Lint.Hosts {
		if _, err := profile.Select([]string{name}); err != nil {
			return diag.Errorf("%w", err).At(p.Place("lint", "hosts", i))
		}
	}
	return nil
}

func (p *Project) resolvePaths() {
	resolve := func(path *string) {
		if *path != "" {
			// Backslashes are read as Windows reads them, so that one file serves a whole team.
			*path = absolute(p.Dir, strings.ReplaceAll(*path, `\`, "/"))
		}
	}
	for i := range p.Views {
		view := &p.Views[i]
		resolve(&view.Entry)
		resolve(&view.Out)
	}
	p.setDefaultOuts()
	resolve(&p.Bundle.Root)
	for from, to := range p.Bundle.Alias {
		if strings.HasPrefix(to, ".") {
			resolve(&to)
			p.Bundle.Alias[from] = to
		}
	}
	if p.Server != nil {
		p.Server.Dir = cmp.Or(p.Server.Dir, ".")
		resolve(&p.Server.Dir)
	}
	for i := range p.Lint.Ignore {
		resolve(&p.Lint.Ignore[i].File)
	}
}

// exceptOutputs keeps a build from being run again, without end, by the views that it writes.
func (p *Project) exceptOutputs() {
	if p.Build == nil || len(p.Build.Watch) == 0 {
		return
	}
	for _, view := range p.Views {
		if out, err := filepath.Rel(p.Dir, view.Out); err == nil {
			p.Build.Watch = append(p.Build.Watch, "!"+globEscapes.Replace(filepath.ToSlash(out)))
		}
	}
}

// A backslash is taken for a slash, so it cannot be the escape.
var globEscapes = strings.NewReplacer("[", "[[]", "{", "[{]", "}", "[}]")

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
