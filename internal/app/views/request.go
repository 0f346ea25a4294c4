package views

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/project"
)

// A Request is the command line of `mcpapp bundle`, which overrides the project file.
type Request struct {
	Entries []string
	// Output is a file if it ends in .html, "-" for none, or else a folder.
	Output       string
	Config, Root string
	// Defines and Aliases each have the form NAME=VALUE.
	Defines, Aliases, AllowOrigins []string
	Watch                          bool
}

// Project returns the project to build.
func (r Request) Project() (*project.Project, error) {
	p, err := project.Open(r.Config)
	switch {
	case errors.Is(err, project.ErrNotFound) && len(r.Entries) == 0:
		return nil, diag.Errorf("there is nothing to bundle: %w", project.ErrNotFound).
			WithHelp("name an HTML entry, as in `mcpapp bundle index.html`")
	case errors.Is(err, project.ErrNotFound):
		p = new(project.Project)
		p.Dir, err = os.Getwd()
	}
	if err != nil {
		return nil, err
	}
	if len(r.Entries) > 0 {
		p.Build, p.Views = nil, nil
	}
	for _, entry := range r.Entries {
		view := project.View{}
		if view.Entry, err = filepath.Abs(entry); err != nil {
			return nil, err
		}
		if !slices.Contains(p.Views, view) {
			p.Views = append(p.Views, view)
		}
	}
	return p, cmp.Or(r.check(p), r.override(&p.Bundle), r.placeOutputs(p.Views), checkOutputs(p))
}

func (r Request) check(p *project.Project) error {
	isBundled := func(view project.View) bool { return view.Entry != "" }
	switch single := r.Output == "-" || isHTML(r.Output); {
	case p.Build == nil && !slices.ContainsFunc(p.Views, isBundled):
		return diag.Errorf("there is nothing to bundle").At(p.Place("views")).WithHelp(`list a view with an "entry", or name an HTML file`)
	case p.Build != nil && r.Output != "":
		return diag.Errorf("-o has no effect on the project's own build command").WithHelp("leave it out, or name an HTML entry")
	case p.Build != nil && r.Watch && len(p.Build.Watch) == 0:
		return diag.Errorf("there is nothing to watch").At(p.Place("build")).WithHelp(`list the build's inputs under "watch"`)
	case single && len(p.Views) > 1:
		return diag.Errorf("-o %s holds one view, and there are %d", r.Output, len(p.Views)).WithHelp("give -o a folder")
	case r.Output == "-" && r.Watch:
		return diag.Errorf("--watch cannot write to stdout").WithHelp("give -o a file or a folder")
	}
	return nil
}

func isHTML(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".html") || strings.EqualFold(filepath.Ext(path), ".htm")
}

func (r Request) override(settings *project.Bundle) error {
	settings.Root = cmp.Or(r.Root, settings.Root)
	settings.AllowOrigins = slices.Concat(settings.AllowOrigins, r.AllowOrigins)
	var defineErr, aliasErr error
	settings.Define, defineErr = withPairs(settings.Define, "--define", r.Defines)
	settings.Alias, aliasErr = withPairs(settings.Alias, "--alias", r.Aliases)
	return cmp.Or(defineErr, aliasErr)
}

func withPairs(table map[string]string, flag string, pairs []string) (map[string]string, error) {
	merged := map[string]string{}
	maps.Copy(merged, table)
	for _, pair := range pairs {
		name, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, diag.Errorf("%s %s has no value", flag, pair).WithHelp("write it as %s NAME=VALUE", flag)
		}
		merged[name] = value
	}
	return merged, nil
}

// placeOutputs sets each view's Out. Entries of the same name keep the folders that tell them apart.
func (r Request) placeOutputs(views []project.View) error {
	if r.Output == "" && len(r.Entries) == 0 {
		return nil
	}
	output, err := filepath.Abs(cmp.Or(r.Output, "dist"))
	for i, view := range views {
		switch {
		case view.Entry == "":
		case r.Output == "-":
			views[i].Out = ""
		case isHTML(r.Output):
			views[i].Out = output
		default:
			views[i].Out = filepath.Join(output, project.DistinctName(view.Entry, views))
		}
	}
	return err
}
