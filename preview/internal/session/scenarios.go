package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/project"
)

// A Scenario is a call as the page is given it.
type Scenario struct {
	project.Scenario
	// ArgumentsText is the arguments again, since a browser rounds long numbers as it reads JSON.
	ArgumentsText string `json:"argumentsText"`
}

func exactly(scenario project.Scenario) Scenario {
	var text bytes.Buffer
	if json.Indent(&text, scenario.Arguments, "", "  ") != nil {
		return Scenario{scenario, "{}"} // it has none
	}
	return Scenario{scenario, strings.TrimSpace(text.String())}
}

// decoded returns JSON as a value in which numbers are as they were written.
func decoded(raw json.RawMessage) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // what is absent is nil
	return value
}

// filled returns calls with the arguments that they leave out taken from the schema.
func (now snapshot) filled(calls []project.Scenario) []Scenario {
	filled := make([]Scenario, len(calls))
	for i, call := range calls {
		call.Arguments = now.catalog.fill(call.Tool, call.Arguments)
		filled[i] = exactly(call)
	}
	return filled
}

// savedScenarios returns the scenarios as they are run. Only one that gives no arguments
// at all takes them from the schema. With no server, a lone view shows every canned result.
func (now snapshot) savedScenarios() []Scenario {
	saved := []Scenario{}
	for _, scenario := range slices.Concat(now.project.Scenarios, now.unsaved) {
		if scenario.Arguments == nil && needsServer(scenario) {
			scenario.Arguments = now.catalog.fill(scenario.Tool, nil)
		}
		if now.project.Server == nil && len(now.project.Views) == 1 {
			scenario.View = now.project.Views[0].Name()
		}
		saved = append(saved, exactly(scenario))
	}
	return saved
}

// newProjectFile returns the file that saving a scenario would create, or "" if it would create none.
func (s *Session) newProjectFile(now snapshot) string {
	if s.config.InProcess != nil {
		return ""
	}
	return now.project.NewFile()
}

// A SaveRequest is a scenario to save.
type SaveRequest struct {
	project.Scenario
	// Call is the call that it was recorded on, if any, which is from then on a call of that scenario.
	Call int `json:"call,omitempty"`
}

// SaveScenario adds a scenario to the project's file, which it creates if need be.
// Where there can be no file, the scenario lasts as long as the session.
func (s *Session) SaveScenario(_ context.Context, request SaveRequest) (struct{}, error) {
	s.saving.Lock()
	defer s.saving.Unlock()
	if err := s.addScenario(request.Scenario); err != nil {
		return struct{}{}, err
	}
	if saved, ok := s.snapshot().scenarioNamed(request.Name); ok {
		s.update(func(now *snapshot) {
			now.history.edit(request.Call, func(call *Call) { call.Scenario = saved })
		})
	}
	return struct{}{}, nil
}

func (s *Session) addScenario(scenario project.Scenario) error {
	now := s.snapshot()
	if err := now.checkScript(scenario); err != nil {
		return err
	}
	switch _, isTaken := now.scenarioNamed(scenario.Name); {
	case scenario.Name == "":
		return errors.New("a scenario needs a name")
	case scenario.Tool == "" && scenario.Result == nil:
		return diag.Errorf("there is no result to save").WithHelp("paste one into Canned result first")
	case isTaken:
		return diag.Errorf("there is already a scenario named %q", scenario.Name).WithHelp("choose another name")
	case now.project.File != "":
		return project.AddScenario(now.project.File, now.asSaved(scenario)) // the watcher takes it from there
	case s.newProjectFile(now) != "":
		if err := now.project.Create(scenario); err != nil {
			return err
		}
		return s.awaitProjectFile()
	}
	s.update(func(now *snapshot) { now.unsaved = append(slices.Clip(now.unsaved), scenario) })
	return nil
}

// scenarioNamed goes by the file as it is on disk, since the watcher may not have seen the last save yet.
func (now snapshot) scenarioNamed(name string) (Scenario, bool) {
	if now.project.File != "" {
		if onDisk, err := project.Load(now.project.File); err == nil { // or else the save fails with that error
			now.project = onDisk
		}
	}
	for _, saved := range now.savedScenarios() {
		if saved.Name == name {
			return saved, true
		}
	}
	return Scenario{}, false
}

// asSaved names a scenario's view as the project's file can: by its URI. A lone
// view needs none, but the scenario must then name a tool, and any will do.
func (now snapshot) asSaved(scenario project.Scenario) project.Scenario {
	switch view, ok := now.projectView(scenario.View); {
	case ok && view.URI != "":
		scenario.View = view.URI
	case ok && len(now.project.Views) == 1:
		if scenario.View = ""; scenario.Tool == "" {
			scenario.Tool = strings.TrimSuffix(filepath.Base(view.Out), filepath.Ext(view.Out))
		}
	}
	return scenario
}

// awaitProjectFile returns once a file that was just created has been taken up, so that the next save adds to it.
func (s *Session) awaitProjectFile() error {
	offer(s.reloads)
	now, err := s.await(s.life, func(now snapshot) bool { return now.project.File != "" || now.projectErr != nil })
	return errors.Join(err, now.projectErr)
}
