package scaffold

// This file finds the project that a view is added to, and works out what its file gains.

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/app"
	"mcpapp/internal/diag"
	"mcpapp/internal/project"
	"mcpapp/scaffold/internal/viewcode"
)

const (
	otherName = "give the new view another name"
	// urlVariable stands in the project file for a URL that holds a secret.
	urlVariable = "MCP_SERVER_URL"
)

// A home is the project that a view belongs to, and the server that its tool is read from.
type home struct {
	AddOptions
	project *project.Project
	hasFile bool
	server  *project.Server
}

func openHome(opts AddOptions) (*home, error) {
	if err := checkName(opts.Name); err != nil {
		return nil, err
	}
	h := &home{AddOptions: opts}
	if h.Progress == nil {
		h.Progress = func(string) {}
	}
	const nameIt = "give its URL, or -- and the command that starts it, as in `mcpapp add %s -- python server.py`"
	if err := h.load(); errors.Is(err, project.ErrNotFound) || err == nil && !h.hasTarget() && h.project.Server == nil {
		return nil, diag.Errorf("no server is named, here or in an %s", project.FileName).WithHelp(nameIt, h.Name)
	} else if err != nil {
		return nil, err
	}
	target := project.Target{URL: h.URL, Command: h.Command, Headers: h.Headers}
	if h.isOwnServer() { // then its variables and credentials apply
		target = project.Target{Config: h.project.File, Headers: h.Headers}
	}
	resolved, err := project.Resolve(target)
	if err != nil {
		return nil, err
	}
	h.server = resolved.Server
	return h, nil
}

func (h *home) load() (err error) {
	if h.hasTarget() && h.Config == "" {
		h.project, h.hasFile, err = project.Here()
		return err
	}
	h.hasFile = true
	h.project, err = project.Open(h.Config)
	return err
}

func (h *home) hasTarget() bool { return h.URL != "" || len(h.Command) > 0 }

// isOwnServer reports whether the server to read is the one that the project file has.
func (h *home) isOwnServer() bool {
	s := h.project.Server
	return s != nil && (!h.hasTarget() || s.URL == h.URL && slices.Equal(s.Command, h.Command))
}

func (h *home) path(name string) string { return filepath.Join(h.project.Dir, name) }

var (
	viewName = regexp.MustCompile(`^[A-Za-z][\w-]{0,59}$`)
	// takenName matches the other folders among the views, and the devices of Windows.
	takenName = regexp.MustCompile(`(?i)^(` + viewcode.SharedFolder + `|` + builtFolder + `|node_modules|con|prn|aux|nul|com\d|lpt\d)$`)
)

func checkName(name string) error {
	switch {
	case !viewName.MatchString(name):
		return diag.Errorf("%q cannot be a view's name, which goes into its URI and into code", name).
			WithHelp("start with a letter, and use at most 60 of a-z, A-Z, 0-9, - and _, as in `mcpapp add open-tickets`")
	case takenName.MatchString(name):
		return diag.Errorf("the name %q is reserved", name).WithHelp("use another, such as %s-view", name)
	}
	return nil
}

// checkNew fails if the project has the view already. Letter case counts for nothing, as on macOS and Windows.
func (h *home) checkNew(view project.View) error {
	entries, _ := os.ReadDir(h.path(viewsFolder)) // any trouble is for the writing to report
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), h.Name) {
			return diag.Errorf("%s already exists, so nothing was written", diag.DisplayPath(h.path(viewsFolder+"/"+entry.Name()))).
				WithHelp(otherName+", or bring that one's types up to date with `mcpapp add %s --update-types`", entry.Name())
		}
	}
	if i := slices.IndexFunc(h.project.Views, func(other project.View) bool { return strings.EqualFold(other.URI, view.URI) }); i >= 0 {
		return diag.Errorf("the project already has a view at %s, so nothing was written", view.URI).At(h.project.Place("views", i, "uri")).WithHelp(otherName)
	}
	return nil
}

// addition returns what the project file gains, and what the user should know of that.
func (h *home) addition(view project.View, seen *reading, watch []string) (a project.Addition, notes []string) {
	a = project.Addition{View: view, Command: h.Command, URL: h.URL, Scenario: seen.scenario(h.Name, view.URI)}
	for slices.ContainsFunc(h.project.Scenarios, func(other project.Scenario) bool { return other.Name == a.Scenario.Name }) {
		a.Scenario.Name += " again"
	}
	switch own := h.project.Server; {
	case own == nil:
		a.Watch = watch
		if app.Redactor(&project.Server{URL: h.URL})(h.URL) != h.URL {
			a.URL = "${" + urlVariable + "}"
			notes = append(notes, "The URL seems to hold a secret, so it was not saved. Set "+urlVariable+" to it.")
		}
		if len(h.Headers) > 0 {
			notes = append(notes, `Headers are not saved. Pass them again, or add them to the server's "headers" with ${NAME} for each secret.`)
		}
	case h.isOwnServer():
		a.Watch = slices.DeleteFunc(watch, func(glob string) bool { return isWatched(glob, own.Watch) })
	default:
		notes = append(notes, project.FileName+" names another server, and keeps it. Lint and preview use that one.")
	}
	if h.project.Build != nil {
		view.Entry, view.Out = h.path(view.Entry), h.path(view.Out)
		notes = append(notes, "The project has a build command of its own. Have it also run: "+bundleCommand(h.project, view))
	}
	return a, notes
}

// isWatched reports whether the user has said what to watch in a glob's top folder, or in all of them.
func isWatched(glob string, watched []string) bool {
	top := func(glob string) string {
		folder, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(glob, "!"), "./"), "/")
		return cmp.Or(folder, ".")
	}
	return slices.ContainsFunc(watched, func(other string) bool { return slices.Contains([]string{top(glob), "**", "."}, top(other)) })
}
