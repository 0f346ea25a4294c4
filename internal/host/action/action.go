// Package action says what a user does to a view, as plain data.
package action

// An Action is one thing done to one control. Exactly one of its targets is set.
type Action struct {
	Click *Target `json:"click,omitempty"`

	// Fill gives a field or a slider the value With.
	Fill *Target `json:"fill,omitempty"`
	With string  `json:"with,omitempty"`

	// Select picks the Option of that text in a list.
	Select *Target `json:"select,omitempty"`
	Option string  `json:"option,omitempty"`
}

// A Target names a control by what a user sees of it. A control must match every field that is set.
type Target struct {
	Name string `json:"name,omitempty"`
	// CSS is a selector, for a control that has no name.
	CSS string `json:"css,omitempty"`
	// Nth picks one of several matches, from 1.
	Nth int `json:"nth,omitempty"`
}
