package project

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/host/action"
)

// A Scenario is a named tool call, and what is then done with its view. With a Result it needs no server.
type Scenario struct {
	Name      string          `json:"name,omitempty"`
	Tool      string          `json:"tool,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"` // an object, or nil
	Result    json.RawMessage `json:"result,omitempty"`    // a tool result, or nil
	View      string          `json:"view,omitempty"`      // the URI of one of the project's views
	Stubs     map[string]Stub `json:"stubs,omitempty"`     // by tool
	Steps     []action.Step   `json:"steps,omitempty"`

	// The steps may have come from a flag, and the rest from the file.
	origin, stepsOrigin origin
}

// A Stub is the results with which a view's calls of one tool are answered in turn. The last one repeats.
type Stub []json.RawMessage

// UnmarshalJSON reads one result, or a list of them.
func (s *Stub) UnmarshalJSON(data []byte) error {
	if isObject(data) {
		*s = Stub{bytes.Clone(data)}
		return nil
	}
	return json.Unmarshal(data, (*[]json.RawMessage)(s))
}

// MarshalJSON writes a single result without a list around it.
func (s Stub) MarshalJSON() ([]byte, error) {
	if len(s) == 1 {
		return s[0], nil
	}
	return json.Marshal([]json.RawMessage(s))
}

// An origin is where a value was written. The zero value is nowhere.
type origin struct {
	document *document
	path     []any
}

func (o origin) place(path ...any) diag.Place {
	if o.document == nil {
		return diag.Place{}
	}
	return o.document.place(slices.Concat(o.path, path)...)
}

// Place is as [Project.Place], for a path within the scenario.
func (s Scenario) Place(path ...any) diag.Place { return s.origin.place(path...) }

// StepPlace is the same, for a path that starts with the index of a step.
func (s Scenario) StepPlace(path ...any) diag.Place { return s.stepsOrigin.place(path...) }

// WithSteps returns the scenario with other steps: a list of them as JSON, or @ and the name of a file that has one.
func (s Scenario) WithSteps(steps string) (Scenario, error) {
	var doc *document
	var err error
	if file, isFile := strings.CutPrefix(steps, "@"); isFile {
		doc, err = readDocument(file, "after @, --steps takes the path of a file with a JSON list of steps")
	} else {
		doc, err = parseDocument("--steps", steps)
	}
	if err != nil {
		return s, err
	}
	s.Steps, s.stepsOrigin = nil, origin{document: doc}
	if err := doc.decode(parsedSchema().Defs["steps"], "the steps", &s.Steps); err != nil {
		return s, err
	}
	return s, s.checkSteps()
}

// Scenario returns the scenario of that name.
func (p *Project) Scenario(name string) (Scenario, error) {
	var names []string
	for _, scenario := range p.Scenarios {
		if scenario.Name == name && name != "" {
			return scenario, nil
		} else if scenario.Name != "" {
			names = append(names, scenario.Name)
		}
	}
	help := suggest.Help(name, names)
	if p.File == "" {
		help = "a target replaces the project, so name its file too, with --config"
	} else if len(names) == 0 {
		help = `give one a "name" under "scenarios" in ` + diag.DisplayPath(p.File)
	}
	return Scenario{}, diag.Errorf("there is no scenario named %q", name).WithHelp("%s", help)
}

func (p *Project) checkScenarios() error {
	var uris []string
	for _, view := range p.Views {
		if view.URI != "" {
			uris = append(uris, view.URI)
		}
	}
	for i := range p.Scenarios {
		s := &p.Scenarios[i]
		s.origin, s.stepsOrigin = origin{p.document, []any{"scenarios", i}}, origin{p.document, []any{"scenarios", i, "steps"}}
		switch {
		case s.Tool == "" && (s.Result == nil || s.View == ""):
			return diag.Errorf(`a scenario needs a "tool", or a "result" and a "view"`).At(s.Place()).
				WithHelp(`name the tool to call in "tool"`)
		case s.View != "" && !slices.Contains(uris, s.View):
			help := `give that view a "uri" under "views"`
			if len(uris) > 0 {
				help = suggest.Help(s.View, uris)
			}
			return diag.Errorf("no view has the URI %q", s.View).At(s.Place("view")).WithHelp("%s", help)
		}
		if err := s.checkSteps(); err != nil {
			return err
		}
	}
	return nil
}

// checkSteps finds the mistakes that the schema cannot.
func (s Scenario) checkSteps() error {
	for i, step := range s.Steps {
		if _, err := action.ParseKey(step.Press); step.Press != "" && err != nil {
			return diag.Errorf("%w", err).At(s.StepPlace(i, "press"))
		}
		if step.Arguments != nil && step.ExpectCall == "" && step.ExpectNoCall == "" {
			return diag.Errorf(`"arguments" goes only with "expectCall" or "expectNoCall"`).At(s.StepPlace(i, "arguments")).
				WithHelp("give the scenario's own arguments beside its tool")
		}
	}
	return nil
}
