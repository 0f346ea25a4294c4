package action

import (
	"encoding/json"
	"fmt"
)

// A Step is one line of a scenario: an action, or one thing that must hold.
type Step struct {
	Action

	ExpectText   string `json:"expectText,omitempty"`
	ExpectNoText string `json:"expectNoText,omitempty"`

	// ExpectControl names a control that Is enabled, disabled, checked, selected or expanded.
	ExpectControl *Target `json:"expectControl,omitempty"`
	Is            string  `json:"is,omitempty"`

	// ExpectCall and ExpectNoCall name a tool. They concern its calls since the last ExpectCall of it.
	ExpectCall   string `json:"expectCall,omitempty"`
	ExpectNoCall string `json:"expectNoCall,omitempty"`
	// Arguments, if set, are a part of that call's.
	Arguments json.RawMessage `json:"arguments,omitempty"`

	// ExpectModel is text that the host has given its model.
	ExpectModel string `json:"expectModel,omitempty"`
}

// Steps returns actions as a scenario's steps.
func Steps(actions []Action) []Step {
	steps := make([]Step, len(actions))
	for i, a := range actions {
		steps[i].Action = a
	}
	return steps
}

// Acts reports whether the step is an action.
func (s Step) Acts() bool { return s.Action != Action{} }

// String says the step as an instruction to a person.
func (s Step) String() string {
	switch {
	case s.Acts():
		return s.Action.String()
	case s.ExpectText != "":
		return fmt.Sprintf("expect the text %q", s.ExpectText)
	case s.ExpectNoText != "":
		return fmt.Sprintf("expect no text %q", s.ExpectNoText)
	case s.ExpectControl != nil:
		return fmt.Sprintf("expect %s to be %s", s.ExpectControl, s.Is)
	case s.ExpectModel != "":
		return fmt.Sprintf("expect the model to know %q", s.ExpectModel)
	}
	text := fmt.Sprintf("expect a call of %q", s.ExpectCall)
	if s.ExpectNoCall != "" {
		text = fmt.Sprintf("expect no call of %q", s.ExpectNoCall)
	}
	if s.Arguments != nil {
		text += " with " + string(s.Arguments)
	}
	return text
}
