package rules

import (
	"encoding/json"
	"testing"

	"mcpapp/internal/host/record"
)

func TestKeptPage(t *testing.T) {
	const rows, none = `{"structuredContent": {"rows": [1]}}`, `{"structuredContent": {"rows": []}}`
	search := func(arguments, answer string) record.Step {
		call := record.Exchange{Method: "tools/call", Name: "search", Arguments: json.RawMessage(arguments), Answer: json.RawMessage(answer)}
		return record.Step{Screen: new(record.Screen), Exchanges: []record.Exchange{call}}
	}
	change := func(before, after string) record.Step {
		return record.Step{Before: &record.Screen{Lines: []string{before}}, Screen: &record.Screen{Lines: []string{after}}}
	}
	for name, c := range map[string]struct {
		before, step record.Step
		isKept       bool
	}{
		"a page that is kept":          {search(`{"page": 2}`, rows), search(`{"page": 2, "q": "a"}`, none), true},
		"a cursor that is kept":        {search(`{"cursor": "x"}`, rows), search(`{"cursor": "x", "q": "a"}`, none), true},
		"back to the first page":       {search(`{"page": 2}`, rows), search(`{"page": 1, "q": "a"}`, none), false},
		"a page that still has rows":   {search(`{"offset": 20}`, rows), search(`{"offset": 20, "sort": "a"}`, rows), false},
		"turning past the last page":   {search(`{"page": 2}`, rows), search(`{"page": 3}`, none), false},
		"a position past the end":      {step: change("Seite 2 von 3", "Seite 2 von 1"), isKept: true},
		"a position that still exists": {step: change("2/3", "2/2")},
		"a count that passes a quota":  {step: change("3 of 3 seats", "4 of 3 seats")},
	} {
		run := &record.Run{Steps: []record.Step{c.before, c.step}}
		if got := keptPage(stepOf(run, 1)); (got != "") != c.isKept {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
