package rules_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
	"mcpapp/internal/web/csp"
)

// checkOrderIsIrrelevant reverses the rules, which turns each pair of them round.
// Skips are listed in the order of the rules, so only which there are must be the same.
func checkOrderIsIrrelevant(t *testing.T, known *facts.App, hosts string) {
	t.Helper()
	reversed := rules.All()
	slices.Reverse(reversed)
	got, want := rules.CheckWith(known, settingsFor(t, hosts), reversed), judge(t, known, hosts)
	for _, skips := range [][]facts.Skip{got.Skipped, want.Skipped} {
		slices.SortStableFunc(skips, func(a, b facts.Skip) int {
			return slices.Index(rules.Names(), a.Check) - slices.Index(rules.Names(), b.Check)
		})
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("in reverse, the rules gave\n%v\nand in order\n%v", got, want)
	}
}

func TestTheOrderOfTheRulesIsIrrelevant(t *testing.T) {
	// Here host-requirement keeps quiet because blocked-feature has spoken.
	examples := []app{{View: frame, Resource: policy(`"frameDomains": ["https://maps.a.test"]`)}}
	for _, rule := range rules.All() {
		examples = append(examples, rule.Bad)
	}
	for _, e := range examples {
		checkOrderIsIrrelevant(t, factsOf(t, e), "all")
	}
}

var madeUp = []record.Origin{{Data: record.FromSample}, {Data: record.FromServer, Variation: record.ErrorResult}}

// errorsWith judges an app as if each of its runs had that origin, or with nil as if it had none.
func errorsWith(t *testing.T, known *facts.App, origin *record.Origin) (found []string) {
	t.Helper()
	for _, view := range known.Views {
		defer func(runs []*record.Run) { view.Runs = runs }(view.Runs)
		var runs []*record.Run
		for _, run := range view.Runs {
			if origin != nil && run.Handshake.Initialized { // before that, a view has no data
				run = new(*run)
				run.Origin, runs = *origin, append(runs, run)
			}
		}
		view.Runs = runs
	}
	for _, f := range judge(t, known, "").Findings {
		if f.Severity == diag.Error {
			found = append(found, fmt.Sprint(f.Resource, " ", f.Rule))
		}
	}
	return found
}

func checkMadeUpDataGivesNoError(t *testing.T, known *facts.App) {
	t.Helper()
	want := errorsWith(t, known, nil)
	for _, origin := range madeUp {
		if got := errorsWith(t, known, &origin); !slices.Equal(got, want) {
			t.Errorf("with runs from %v the errors are\n%q\nand with no runs\n%q", origin, got, want)
		}
	}
}

func TestMadeUpDataGivesNoError(t *testing.T) {
	screen := &record.Screen{Lines: []string{"Lisbon: 21 °C"}, Width: 380, Height: 40, ContentHeight: 40}
	for rule, step := range map[string]record.Step{
		"view-error":      {Exceptions: []record.Exception{{Message: "days is not defined"}}},
		"external-origin": {Requests: []record.Request{{URL: "https://cdn.a.test/sun.png", Directive: csp.Image, Blocked: true}}},
		"unknown-tool":    {Exchanges: []record.Exchange{{Method: "tools/call", Name: "refresh", Unknown: "absent"}}},
	} {
		t.Run(rule, func(t *testing.T) {
			known := factsOf(t, app{})
			view := known.Views[0]
			step.Screen = screen
			view.Runs = []*record.Run{{
				Host: "spec", Theme: "light", Tool: "show_forecast", Result: view.Calls[0].Result.Raw,
				Handshake: record.Handshake{Greeted: true, Initialized: true}, Steps: []record.Step{step},
			}}
			for _, source := range []record.Source{record.FromServer, record.FromScenario} {
				if got := errorsWith(t, known, &record.Origin{Data: source}); !slices.Equal(got, want(view.URI+" "+rule)) {
					t.Errorf("with data from the %s, the errors are %q", source, got)
				}
			}
			checkMadeUpDataGivesNoError(t, known)
		})
	}
}
