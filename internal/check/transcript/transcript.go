// Package transcript tells what happened in one run of a view, step by step, for a person or a coding agent.
package transcript

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/script"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

// Version is that of a transcript's JSON form.
const Version = 1

// A Transcript is what `mcpapp run --format json` prints.
type Transcript struct {
	Version int `json:"version"`
	Setting
	Steps    []Step            `json:"steps"`
	Findings []diag.Diagnostic `json:"findings"`
	Skipped  []facts.Skip      `json:"skipped"`
}

// A Setting says what was shown, and how.
type Setting struct {
	Tool      string          `json:"tool,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Scenario  string          `json:"scenario,omitempty"`
	Data      record.Source   `json:"data,omitempty"`
	IsError   bool            `json:"isError,omitempty"`
	Host      string          `json:"host,omitempty"`
	Theme     string          `json:"theme,omitempty"`
	Variation string          `json:"variation,omitempty"`
}

// A Step is the load of the view, or one of a scenario's steps, with what followed from it.
type Step struct {
	// Step is nil for the load.
	Step *action.Step `json:"step,omitempty"`
	// Failure says why it could not be done, or did not hold.
	Failure string `json:"failure,omitempty"`
	// Screen is an outline of roles, names, values and text.
	Screen string `json:"screen"`
	Calls  []Call `json:"calls"`
	// Requests are what the view asked of its host, and of the network.
	Requests []record.Ask `json:"requests"`
	Console  []string     `json:"console"`
	// Model is all that the host has given its model so far.
	Model      string `json:"model"`
	Screenshot string `json:"screenshot,omitempty"`
}

// A Call is one of the view's own calls of a tool.
type Call struct {
	Tool       string          `json:"tool"`
	Arguments  json.RawMessage `json:"arguments"`
	AnsweredBy record.Answerer `json:"answeredBy"`
	IsError    bool            `json:"isError,omitempty"`
}

// New returns the transcript of a run in which steps were played, without findings.
func New(run *record.Run, host *profile.Host) *Transcript {
	t := &Transcript{Version: Version, Steps: []Step{}, Setting: Setting{
		Tool: run.Tool, Arguments: run.Arguments, Scenario: run.Scenario, Data: run.Data, Host: run.Host, Theme: run.Theme, Variation: string(run.Variation),
	}}
	t.IsError = protocol.As[bool](protocol.As[protocol.Object](run.Result)["isError"])
	start := 0
	for i, played := range run.Played {
		step := Step{
			Screen: strings.Join(played.Outline, "\n"), Model: modelOf(run, played.End, host),
			Calls: []Call{}, Requests: []record.Ask{}, Console: []string{},
		}
		if i > 0 {
			step.Step = &played.Step
		}
		if played.Failure != nil {
			step.Failure = played.Failure.Reason
		}
		for _, recorded := range run.Steps[start:played.End] {
			step.add(recorded)
		}
		t.Steps, start = append(t.Steps, step), played.End
	}
	return t
}

func (s *Step) add(recorded record.Step) {
	for _, e := range recorded.Exchanges {
		if e.Method != "tools/call" {
			continue
		}
		call := Call{Tool: e.Name, Arguments: e.Arguments, AnsweredBy: cmp.Or(recorded.AnsweredBy[e.Name], record.ByFailure), IsError: e.Failed}
		if call.Arguments == nil {
			call.Arguments = json.RawMessage("{}")
		}
		s.Calls = append(s.Calls, call)
	}
	s.Requests = append(s.Requests, recorded.Asks...)
	for _, request := range recorded.Requests {
		if !strings.Contains(request.URL, "/") { // libraries try eval to learn whether they may use it
			continue
		}
		load := record.Ask{Method: "load"}
		load.Params, _ = json.Marshal(map[string]string{"url": request.URL}) // a string always marshals
		if request.Blocked {
			load.Refusal = "the host's policy blocks it"
		}
		s.Requests = append(s.Requests, load)
	}
	s.Console = append(s.Console, recorded.Console...)
	for _, thrown := range recorded.Exceptions {
		if !thrown.Logged {
			s.Console = append(s.Console, "thrown: "+thrown.Message)
		}
	}
	s.Screenshot = cmp.Or(filepath.ToSlash(recorded.Screenshot), s.Screenshot)
}

func modelOf(run *record.Run, steps int, host *profile.Host) string {
	var parts []string
	for _, told := range script.ToldBy(run, steps, host) {
		if told.Text != "" {
			parts = append(parts, string(told.Channel)+": "+told.Text)
		}
	}
	return strings.Join(parts, "\n")
}

// Passed reports whether no finding is an error.
func (t *Transcript) Passed() bool {
	return !slices.ContainsFunc(t.Findings, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })
}
