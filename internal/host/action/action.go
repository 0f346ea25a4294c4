// Package action says what a user does to a view, as plain data. Its JSON is a step as a scenario spells it.
package action

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// An Action is one thing done to a view. Exactly one of Click, Hover, Fill, Select, Drag, Press and Host is set.
type Action struct {
	Click *Target `json:"click,omitempty"`
	Hover *Target `json:"hover,omitempty"`

	// Fill gives a field or a slider the value With.
	Fill *Target `json:"fill,omitempty"`
	With *Text   `json:"with,omitempty"`

	// Select picks the Option of that text in a list.
	Select *Target `json:"select,omitempty"`
	Option string  `json:"option,omitempty"`

	// Drag moves something with the pointer, and drops it on To.
	Drag *Target `json:"drag,omitempty"`
	To   *Target `json:"to,omitempty"`

	// Press names a key, as [ParseKey] reads it. It goes to whatever has the focus.
	Press string `json:"press,omitempty"`

	Host *Context `json:"host,omitempty"`
}

// A Context is a change in what the host tells the view. What is empty stays as it is.
type Context struct {
	Theme       string `json:"theme,omitempty"`
	DisplayMode string `json:"displayMode,omitempty"`
	Width       int    `json:"width,omitempty"` // of the frame, in CSS pixels
	Locale      string `json:"locale,omitempty"`
}

func (c Context) String() string {
	words := []string{c.Theme, c.DisplayMode, c.Locale}
	if c.Width > 0 {
		words = append(words, fmt.Sprintf("%d px", c.Width))
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), ", ")
}

// A Text is what is typed into a field. In JSON it may be written as a number.
type Text string

// UnmarshalJSON reads a string or a number.
func (t *Text) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(t)) == nil {
		return nil
	}
	return json.Unmarshal(data, (*json.Number)(t))
}

// Typed returns the text that the action puts in a field, if any.
func (a Action) Typed() string { return string(*cmp.Or(a.With, new(Text))) }

// A Target names a control by what a user sees of it. A control must match every field that is set.
type Target struct {
	Role string `json:"role,omitempty"`
	// Name is its accessible name or its text: all of that, or a part that no other control has.
	Name string `json:"name,omitempty"`
	// Within is some text of its row or section.
	Within string `json:"within,omitempty"`
	// CSS is a selector, for a control that has no name.
	CSS string `json:"css,omitempty"`
	// Nth picks one of several matches, from 1.
	Nth int `json:"nth,omitempty"`
}

// MarshalJSON writes a target that is only a name as that name.
func (t Target) MarshalJSON() ([]byte, error) {
	type fields Target
	var value any = fields(t)
	if t == (Target{Name: t.Name}) {
		value = t.Name
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // that is for the caller's encoder to decide
	err := encoder.Encode(value)
	return text.Bytes(), err
}

// UnmarshalJSON reads either form of a target.
func (t *Target) UnmarshalJSON(data []byte) error {
	type fields Target
	if json.Unmarshal(data, &t.Name) == nil {
		return nil
	}
	return json.Unmarshal(data, (*fields)(t))
}

func (t Target) String() string {
	text := cmp.Or(t.CSS, t.Role)
	if t.Name != "" {
		text = fmt.Sprintf("%q", t.Name)
	}
	if t.Within != "" {
		text += fmt.Sprintf(" in %q", t.Within)
	}
	if t.Nth > 0 {
		text += fmt.Sprintf(" (number %d)", t.Nth)
	}
	return text
}

// Verb returns the key that says what kind of action it is, such as "click".
func (a Action) Verb() string {
	switch {
	case a.Hover != nil:
		return "hover"
	case a.Fill != nil:
		return "fill"
	case a.Select != nil:
		return "select"
	case a.Drag != nil:
		return "drag"
	case a.Press != "":
		return "press"
	case a.Host != nil:
		return "host"
	}
	return "click"
}

// String says the action as an instruction to a person.
func (a Action) String() string {
	switch {
	case a.Hover != nil:
		return fmt.Sprintf("point at %s", a.Hover)
	case a.Fill != nil:
		return fmt.Sprintf("fill %s with %q", a.Fill, a.Typed())
	case a.Select != nil:
		return fmt.Sprintf("select %q in %s", a.Option, a.Select)
	case a.Drag != nil:
		return fmt.Sprintf("drag %s to %s", a.Drag, a.To)
	case a.Press != "":
		return "press " + a.Press
	case a.Host != nil:
		return "switch the host to " + a.Host.String()
	}
	return fmt.Sprintf("click %s", a.Click)
}

// A Miss says why a target cannot be used, or is not as expected.
type Miss struct {
	Reason string `json:"reason"`
	// Controls are those that match if IsAmbiguous is set, and otherwise some that there are.
	Controls    []Target `json:"controls,omitempty"`
	IsAmbiguous bool     `json:"isAmbiguous,omitempty"`
	// IsGoal is set if it is about where something is dragged to.
	IsGoal bool `json:"isGoal,omitempty"`
	// Options are those of a list that lacks the one to select.
	Options []string `json:"options,omitempty"`
}
