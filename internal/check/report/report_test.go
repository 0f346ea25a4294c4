package report

import (
	"slices"
	"testing"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

func TestWhatPassesStrict(t *testing.T) {
	shown := Checked{Tool: "show", Called: true, Started: true, Shown: true, Data: record.FromServer}
	undrawn := Checked{Tool: "show", Called: true, Rendered: true, Data: record.FromServer}
	for name, c := range map[string]struct {
		report Report
		want   bool
	}{
		"a view that was shown":        {Report{MustShow: true, Checked: []Checked{shown}}, true},
		"in one of its scenarios":      {Report{MustShow: true, Checked: []Checked{undrawn, shown}}, true},
		"one that only loaded":         {Report{MustShow: true, Checked: []Checked{undrawn}}, false},
		"the same, with no browser":    {Report{Checked: []Checked{undrawn}}, true},
		"a sample":                     {Report{MustShow: true, Checked: []Checked{{Tool: "show", Shown: true, Data: record.FromSample}}}, false},
		"a file, which gets no result": {Report{MustShow: true, Checked: []Checked{{File: "a.html", Started: true}}}, true},
		"no view":                      {Report{NoView: true}, false},
	} {
		if got := c.report.Passed(true); got != c.want || !c.report.Passed(false) {
			t.Errorf("%s: strict passes: %v, and plain: %v", name, got, c.report.Passed(false))
		}
	}
}

func TestEachCauseIsSaidOnce(t *testing.T) {
	skip := func(check, tool, called, help string) facts.Skip {
		return facts.Skip{Check: check, Tool: tool, Obstacle: diag.Obstacle{Reason: "the view writes: " + called, Help: help, Flags: []string{"--allow-call", called}}}
	}
	r := Report{Skipped: []facts.Skip{skip("race", "a", "save", ""), skip("contrast", "a", "save", ""), skip("race", "b", "it's", "describe it")}}
	var got []string
	for _, g := range r.gaps() {
		got = append(got, g.sentence(), g.nextStep())
	}
	if want := []string{"a, b: the view writes: save, it's", `describe it, or add --allow-call save --allow-call 'it'\''s'`}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFold(t *testing.T) {
	finding := func(tool, message string, line int) diag.Diagnostic {
		d := diag.Diagnostic{Rule: "any", Tool: tool, Message: message, Place: diag.Place{Line: line}}
		if line > 0 {
			d.File = "a.css"
		}
		return d
	}
	got := Fold([]diag.Diagnostic{finding("a", "x", 0), finding("b", "x", 0), finding("b", "y", 1), finding("c", "y", 2), finding("c", "x", 0)})
	if len(got) != 3 || !slices.Equal(got[0].Also, []string{"b", "c"}) || got[1].Also != nil {
		t.Errorf("got %+v", got)
	}
}
