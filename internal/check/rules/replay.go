package rules

// This file says how a finding from a run can be seen again.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

// addReplay gives a diagnostic its steps, its variation and its picture, and says what it rests on that is made up.
func addReplay(d *diag.Diagnostic, f *Finding) {
	m := f.seen
	variation := cmp.Or(f.variation, m.run.Variation)
	if variation == record.FewerRows || variation.Kind() == record.ForReview { // neither alters what the view is given
		variation = ""
	}
	if phrase := variation.Phrase(); !strings.Contains(d.Message, phrase) {
		d.Message += " (" + phrase + ")"
	}
	if m.run.Data == record.FromSample && m.isMadeUp() {
		d.Message += " (with a sample result)"
	} else if tool := m.sampled(); tool != "" {
		d.Message += fmt.Sprintf(" (with a sample as the answer of %s)", quote(tool))
	}
	if variation == "" && m.run.Theme == "dark" {
		variation = record.Dark
	}
	d.Variation, d.Scenario, d.Screenshot = string(variation), m.run.Scenario, filepath.ToSlash(m.Screenshot)
	steps, actions := f.steps, slices.Concat(m.run.Earlier, m.run.Actions(m.index))
	if steps == nil {
		steps = action.Steps(actions)
	}
	if len(steps) == 0 {
		return
	}
	d.Steps, _ = json.Marshal(steps) // they hold only JSON
	if f.steps != nil {              // its place shows them
		return
	}
	words := make([]string, len(actions))
	for i, a := range actions {
		words[i] = a.String()
	}
	d.StepsText = strings.Join(words, ", ")
}

// A Sighting is the step of a run that a finding is told by.
type Sighting struct {
	Rule *Rule
	// Key tells it from the rule's other findings about the view.
	Key  string
	Run  *record.Run
	Step int
}

// Sightings returns where some rules, or with none all of them, find something in the app's runs.
func Sightings(app *facts.App, hosts []*profile.Host, only ...*Rule) []Sighting {
	var sightings []Sighting
	common := newShared(app, Settings{}.For(hosts...))
	for _, rule := range All() {
		if rule.CheckRuns == nil || len(only) > 0 && !slices.Contains(only, rule) {
			continue
		}
		for _, e := range common.passOf(rule).findings {
			if e.seen.run != nil {
				sightings = append(sightings, Sighting{rule, cmp.Or(e.Key, e.Message), e.seen.run, e.seen.index})
			}
		}
	}
	return sightings
}
