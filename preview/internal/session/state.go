package session

import (
	"path/filepath"

	"mcpapp/internal/app"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/sandbox"
)

// State is all that the page knows of the app.
type State struct {
	Title  string `json:"title"`
	Hosts  []Host `json:"hosts"`
	Host   string `json:"host"`
	Caveat string `json:"caveat"`

	Server *Server `json:"server,omitempty"`
	Build  Part    `json:"build"`
	// Login is set while the server wants one.
	Login *Login `json:"login,omitempty"`

	// Warnings say what the preview is not doing that a user would expect of it.
	Warnings []Problem `json:"warnings"`

	Tools     []Tool     `json:"tools"`
	Views     []string   `json:"views"`
	Scenarios []Scenario `json:"scenarios"`
	// Calls are those of the command line, which the session makes.
	Calls []Scenario `json:"calls"`

	ProjectFile string `json:"projectFile,omitempty"`
	// ProjectIsAtFault tells that the problems of Build are those of the project's file.
	ProjectIsAtFault bool `json:"projectIsAtFault,omitempty"`
	// NewProjectFile is the file that saving a scenario would create.
	NewProjectFile string `json:"newProjectFile,omitempty"`
}

// A Host is what the page needs of a host's profile.
type Host struct {
	sandbox.Traits
	Title     string `json:"title"`
	Width     int    `json:"width"`
	MaxHeight int    `json:"maxHeight"`
}

// A Status says how a [Part] is doing.
type Status string

// The statuses.
const (
	Working Status = "working"
	Ready   Status = "ready"
	Failed  Status = "failed"
)

// A Part is the build or the server. Its revision grows whenever it has something new to show.
type Part struct {
	Status   Status    `json:"status"`
	Revision int       `json:"revision"`
	Problems []Problem `json:"problems"`
}

// A Server is the part that is the server.
type Server struct {
	Part
	Label       string      `json:"label"`
	ListChanges ListChanges `json:"listChanges"`
	// Silent is set while it runs and answers nothing.
	Silent bool `json:"silent,omitempty"`
	// Unwatched is set if it is started here, and no edit will restart it.
	Unwatched bool `json:"unwatched,omitempty"`
}

// ListChanges counts the times that the server announced a change to each list.
type ListChanges struct {
	Tools     int `json:"tools"`
	Resources int `json:"resources"`
	Prompts   int `json:"prompts"`
}

func (s *Session) state(now snapshot) *State {
	state := &State{
		Title:     now.title(),
		Caveat:    profile.Caveat,
		Build:     now.part(now.build),
		Login:     now.loginOffer(),
		Tools:     now.catalog.list(),
		Views:     []string{},
		Scenarios: now.savedScenarios(),
		Calls:     now.filled(s.config.Calls),
		Warnings:  now.problems(now.warnings()),
	}
	for _, host := range profile.All() {
		state.Hosts = append(state.Hosts, Host{sandbox.TraitsOf(host), host.Title, host.Width, host.MaxHeight})
	}
	if host, err := s.startingHost(now); err == nil { // Start has checked it
		state.Host = host.Name
	}
	if now.projectErr != nil {
		state.Build.Status, state.Build.Problems = Failed, now.problems(diag.From(now.projectErr))
		state.ProjectIsAtFault = true
	}
	if server := now.project.Server; server != nil {
		state.Server = &Server{now.part(now.server), app.Label(server), now.listChanges, now.serverIsSilent, server.Command != nil && !now.serverIsWatched}
	}
	for _, view := range now.project.Views {
		state.Views = append(state.Views, view.Name())
	}
	if now.project.File != "" {
		state.ProjectFile = diag.DisplayPath(now.project.File)
	} else if file := s.newProjectFile(now); file != "" {
		state.NewProjectFile = diag.DisplayPath(file)
	}
	return state
}

func (now snapshot) warnings() (warnings []diag.Diagnostic) {
	for _, err := range []error{now.build.watchErr, now.server.watchErr} {
		if err != nil {
			d := diag.From(err)[0]
			warnings = append(warnings, diag.Diagnostic{Severity: diag.Warning, Message: unwatched + ": " + d.Message, Help: d.Help})
		}
	}
	if now.buildIsSlow && !now.hasTriedViews() {
		warnings = append(warnings, diag.Diagnostic{
			Severity: diag.Warning,
			Message:  "the build command is still running, and has not written the views",
			Help:     `see its output on the right, and check that it writes each view's "out"`,
		})
	}
	return warnings
}

func (now snapshot) part(p progress) Part {
	part := Part{Status: p.status, Revision: p.revision, Problems: []Problem{}}
	if p.err != nil {
		part.Problems = now.problems(diag.From(p.err))
	}
	return part
}

func (now snapshot) title() string {
	switch p := now.project; {
	case now.connection != nil && now.connection.Info().Name != "":
		return now.connection.Info().Name
	case p.File == "" && len(p.Views) == 1:
		return filepath.Base(p.Views[0].Out)
	default:
		return filepath.Base(p.Dir)
	}
}
