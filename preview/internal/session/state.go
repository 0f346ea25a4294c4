package session

import (
	"path/filepath"

	"mcpapp/internal/app"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/sandbox"
	"mcpapp/internal/project"
)

// State is all that the page knows of the app.
type State struct {
	Title  string `json:"title"`
	Hosts  []Host `json:"hosts"`
	Host   string `json:"host"`
	Caveat string `json:"caveat"`

	Server *Server `json:"server,omitempty"`
	Build  Part    `json:"build"`

	Tools       []Tool             `json:"tools"`
	Views       []string           `json:"views"`
	Scenarios   []project.Scenario `json:"scenarios"`
	Calls       []project.Scenario `json:"calls"`
	ProjectFile string             `json:"projectFile,omitempty"`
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
}

// ListChanges counts the times that the server announced a change to each list.
type ListChanges struct {
	Tools     int `json:"tools"`
	Resources int `json:"resources"`
	Prompts   int `json:"prompts"`
}

// state returns the state, and a channel that is closed when it is out of date.
func (s *Session) state() (*State, <-chan struct{}) {
	now, changed := s.observe()
	state := &State{
		Title:     now.title(),
		Caveat:    profile.Caveat,
		Build:     now.part(now.build),
		Tools:     now.catalog.list(),
		Views:     []string{},
		Scenarios: now.completed(now.scenarios()),
		Calls:     now.completed(s.config.Calls),
	}
	for _, host := range profile.All() {
		state.Hosts = append(state.Hosts, Host{sandbox.TraitsOf(host), host.Title, host.Width, host.MaxHeight})
	}
	if host, err := s.startingHost(now); err == nil { // Start has checked it
		state.Host = host.Name
	}
	if now.projectErr != nil {
		state.Build.Status, state.Build.Problems = Failed, now.problems(diag.From(now.projectErr))
	}
	if server := now.project.Server; server != nil {
		state.Server = &Server{now.part(now.server), app.Label(server), now.listChanges}
	}
	for _, view := range now.project.Views {
		state.Views = append(state.Views, view.Name())
	}
	if now.project.File != "" {
		state.ProjectFile = diag.DisplayPath(now.project.File)
	}
	return state, changed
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

// completed returns scenarios as lint would run them: with the arguments that they
// leave out taken from the schema. With no server, a lone view shows every canned result.
func (now snapshot) completed(scenarios []project.Scenario) []project.Scenario {
	completed := append([]project.Scenario{}, scenarios...)
	for i := range completed {
		scenario := &completed[i]
		if scenario.Result == nil {
			scenario.Arguments = now.catalog.fill(scenario.Tool, scenario.Arguments)
		}
		if now.project.Server == nil && len(now.project.Views) == 1 {
			scenario.View = now.project.Views[0].Name()
		}
	}
	return completed
}
