// Package directory holds the written conditions on which hosts list an app, and checks those that can be checked.
package directory

import (
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

// A Directory is a host's list of the apps that it has reviewed.
type Directory struct {
	// Name is that of the host's profile.
	Name string
	// Checked are the conditions that facts can settle, and Manual those that take a person.
	Checked []Check
	Manual  []Condition
	// ReviewsLooks is set if some need the runs of [record.ForReview].
	ReviewsLooks bool
}

// A Condition is one thing that a directory asks. Its JSON form is that of the lint report.
type Condition struct {
	Text   string `json:"condition"`
	Source string `json:"source"`
}

// A Check is a condition, with the way to find where an app breaks it.
type Check struct {
	Condition
	// IsGuidance is set if the source only advises it.
	IsGuidance bool
	Find       func(*facts.App) []Breach
}

// A Breach is a place where an app breaks a condition, or with Unchecked one where that cannot be told.
type Breach struct {
	Tool          string
	View          *facts.View
	Message, Help string
	// Run is the one whose first screen shows it, if it takes a browser.
	Run       *record.Run
	Unchecked bool
}

// All returns every directory.
func All() []*Directory { return []*Directory{&claude, &chatGPT} }

// Names returns the name of every directory.
func Names() (names []string) {
	for _, d := range All() {
		names = append(names, d.Name)
	}
	return names
}

// Lookup returns the directory of a host, by its name in any letter case.
func Lookup(name string) (*Directory, error) {
	if i := slices.Index(Names(), strings.ToLower(name)); i >= 0 {
		return All()[i], nil
	}
	return nil, diag.Errorf("no conditions are known for the directory %q", name).WithHelp("%s", suggest.Help(name, Names()))
}

// Host returns the profile of the host whose directory it is.
func (d *Directory) Host() *profile.Host {
	host, _ := profile.Lookup(d.Name) // a test has each
	return host
}

// eachTool finds the breaches of a condition on tools. fault returns "" for a tool that meets it.
func eachTool(help string, fault func(*facts.Tool) string) func(*facts.App) []Breach {
	return func(app *facts.App) (breaches []Breach) {
		for _, tool := range app.Tools {
			if message := fault(tool); message != "" {
				breaches = append(breaches, Breach{Tool: tool.Name, Message: message, Help: help})
			}
		}
		return breaches
	}
}

// states reports whether a tool gives an annotation as true or false.
func states(tool *facts.Tool, hint string) bool {
	value := string(tool.Annotations[hint])
	return value == "true" || value == "false"
}
